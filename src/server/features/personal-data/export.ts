import { withoutFields } from '../../../protocol/index.js';
import type { Secrets } from '../../contract/secrets.js';
import { arrayOf, type Queries, quoteName, quoteText, rowsOf } from '../../db/database.js';
import { maintenanceDeadlineMs } from '../../db/deadlines.js';
import { noTimeLimit } from '../../db/session-settings.js';
import type { Fields } from '../../db/table-map.js';
import { beginSnapshot } from '../../db/transaction.js';
import type { KindModel, StoredRecord } from '../../model/kind-model.js';
import { asViewer, viewerValues } from '../../model/load.js';
import { deletesRecord } from '../../model/references.js';
import { enter } from '../../model/tenancy.js';
import { type User, users } from '../identity/kinds.js';
import { patternsOf, readIdentifiers } from './identifiers.js';
import { mayMentionIn, type Person } from './redact-records.js';
import type { Request } from './removal.js';
import {
  asOwnLogin,
  inChunks,
  readPlainTables,
  scanning,
  type TenantTable,
} from './tenant-tables.js';

type Export = Request & { secrets: Secrets };

const line = (value: object) =>
  `${JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? String(inner) : inner))}\n`;

/** `untrailed` is how a kind marks what not everyone who sees a record may read. */
function withoutUntrailed({ untrailed, children }: KindModel, record: StoredRecord): Fields {
  const shown = (row: Fields, prefix: string) =>
    Object.fromEntries(
      Object.entries(row).filter(([key]) => key !== 'ordinal' && !untrailed.has(prefix + key)),
    );
  const own = shown(record, '');
  for (const { name } of children)
    own[name] = (record[name] as Fields[]).map((row) => shown(row, `${name}.`));
  return own;
}

type Found = [id: string, json: unknown, isOwn: boolean, mayShow: boolean];

/** A record that is private to others, or that only has the name in its text, is listed without its fields. */
async function* recordLines(
  tx: Queries,
  { store, actor, secrets }: Export,
  kind: KindModel,
  person: Person,
  ownIds: string[],
) {
  const id = kind.table.field('id').select;
  const owners = store.references
    .from(kind)
    .filter((reference) => reference.to === users.model && deletesRecord(reference))
    .map(({ field }) => `strpos(${field.select}::text, $5::uuid::text) > 0`);
  const created = `${id} in (select record_id from pawl.trail
    where tenant_id = $1::uuid and kind = ${quoteText(kind.name)} and user_id = $5::uuid and before is null)`;
  const chunks = inChunks<Found>(tx, {
    text: `select id, record, own, own or named and visible from (
        select ${id} as id, ${kind.json} as record, coalesce(${[created, ...owners].join(' or ')}, false) as own,
          coalesce(${kind.visible}, false) as visible, ${mayMentionIn(kind, '$7')} as mentions
        from ${asViewer}, ${kind.table.sql} where ${kind.table.sql}.tenant_id = $1::uuid offset 0
      ) as found, lateral (select record::text ~ $6 as named) as search where own or named or mentions`,
    values: [
      ...viewerValues(actor),
      person.id,
      person.ids.join('|'),
      patternsOf(person.identifiers),
    ],
  });
  for await (const rows of chunks) {
    const lines = rows.map(([id, json, isOwn, mayShow]) => {
      if (isOwn) ownIds.push(id);
      if (!mayShow) return line({ type: 'mention', kind: kind.name, id });
      return line({
        type: 'record',
        kind: kind.name,
        id,
        record: withoutFields(withoutUntrailed(kind, kind.decode(json)), secrets.ofKind(kind.name)),
      });
    });
    yield lines.join('');
  }
}

/** A child's field has a path as its name, such as `steps/<id>/pin`. */
function shownSide(side: Fields | null, secrets: readonly string[]) {
  if (!side || secrets.length === 0) return side;
  const shown = Object.entries(side).filter(
    ([path]) => !secrets.includes(path.split('/').at(-1) as string),
  );
  return withoutFields(Object.fromEntries(shown), secrets);
}

/** What the user did, and what others did that names them, except in private records. */
async function* trailLines(tx: Queries, { store, actor, secrets }: Export, person: Person) {
  const open = store.kinds
    .filter(({ audience, builtIn }) => builtIn || !audience)
    .map(({ name }) => quoteText(name));
  const chunks = inChunks<{ kind: string; before: Fields | null; after: Fields | null }>(tx, {
    text: `select 'trail' as type, kind, record_id as "recordId", operation, user_id as "userId", device_id as "deviceId",
        to_json(at) as at, to_json(made_at) as "madeAt", before, after
      from pawl.trail where tenant_id = $1::uuid and (user_id = $2::uuid or kind in (${open}) and trail::text ~ $3) order by id`,
    values: [actor.tenantId, person.id, person.ids.join('|')],
    named: true,
  });
  for await (const rows of chunks) {
    const lines = rows.map(({ before, after, ...entry }) => {
      const names = secrets.ofKind(entry.kind);
      return line({ ...entry, before: shownSide(before, names), after: shownSide(after, names) });
    });
    yield lines.join('');
  }
}

/** A plain table declares nothing, so only a name can tell a secret. */
const looksSecret = /secret|token|password|hash|key$/i;

/** The rows that hold the user's or a device's id, or that belong to one of the user's own records. */
async function* rowLines(
  tx: Queries,
  { actor, secrets }: Export,
  table: TenantTable,
  person: Person,
  ownIds: (sql: string) => string[],
) {
  const belongs = table.parents.map(
    ({ column }, at) => `or own.${quoteName(column)}::text = any($${at + 3}::text[])`,
  );
  const chunks = inChunks<[string]>(tx, {
    text: `select to_json(own)::text from ${table.sql} as own where tenant_id = $1::uuid and (own::text ~ $2 ${belongs.join(' ')})`,
    values: [
      actor.tenantId,
      person.ids.join('|'),
      ...table.parents.map(({ sql }) => arrayOf(ownIds(sql))),
    ],
  });
  const writeOnly = secrets.ofBody(undefined);
  const parse = (text: string) =>
    JSON.parse(text, (key, value) =>
      looksSecret.test(key) ||
      writeOnly.includes(key.replace(/_(.)/g, (_, next) => next.toUpperCase())) ||
      writeOnly.includes(key)
        ? undefined
        : value,
    );
  for await (const rows of chunks)
    yield rows.map(([text]) => line({ type: 'row', table: table.name, row: parse(text) })).join('');
}

/** The trail has its own lines. The kernel's other tables only keep replicas right. */
const isExported = ({ isKernels, name }: TenantTable) =>
  !isKernels || /^pawl\.(outcomes|spends|jobs)$/.test(name);

async function* allLines(tx: Queries, request: Export, user: User) {
  const { store } = request;
  const deviceIds = await rowsOf<[string]>(tx, {
    text: 'select id from pawl.devices where user_id = $1::uuid',
    values: [user.id],
  });
  const identifiers = (await readIdentifiers(tx, users.model, user.id, user)).filter(
    (one) => one.isDistinctive,
  );
  const person = { id: user.id, ids: [user.id, ...deviceIds.flat()], identifiers };
  const own = new Map(store.kinds.map((kind) => [kind, [] as string[]]));
  for (const [kind, ids] of own) yield* recordLines(tx, request, kind, person, ids);
  yield* trailLines(tx, request, person);

  await tx.batch([asOwnLogin]);
  const { all, plain } = await readPlainTables(tx, request.modules);
  const ownIds = (sql: string) => {
    const parent = all.find((table) => table.sql === sql)?.declared;
    return [...own].find(([kind]) => kind.table === parent)?.[1] ?? [];
  };
  for (const table of plain.filter(isExported)) yield* rowLines(tx, request, table, person, ownIds);
  yield line({ type: 'end' });
}

/** All that is stored by or about a user, as lines of JSON, from one snapshot. It holds a connection until it has been read. */
export async function* exportUser(request: Export, user: User) {
  const { store, actor } = request;
  const connection = await store.poolOf(actor.tenantId).reserve(maintenanceDeadlineMs);
  try {
    await connection.batch([
      beginSnapshot,
      enter(store, actor),
      noTimeLimit('transaction'),
      scanning,
    ]);
    yield* allLines(connection, request, user);
  } finally {
    // It fails only on a lost connection, which rolls back by itself.
    await connection.batch([{ text: 'rollback' }]).catch(() => {});
    connection.release();
  }
}
