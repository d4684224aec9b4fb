import type { components } from '../../../protocol/generated/kernel.js';
import { quoteText } from '../../db/database.js';
import { rowJson } from '../../db/row-json.js';
import { mapTable } from '../../db/table-map.js';
import type { Actor } from '../../model/actor.js';
import type { KindModel } from '../../model/kind-model.js';
import { asViewer, viewerValues } from '../../model/load.js';
import { rowsAs, type Tenancy } from '../../model/tenancy.js';
import { readPage } from '../lists/page.js';
import { inIndexOrder, type PageQuery } from '../lists/paging.js';
import { trail } from './tables.js';

type Entry = components['schemas']['TrailEntry'];
type Row = Omit<typeof trail.$inferSelect, 'tenantId' | 'digest' | 'scope'>;

const json = rowJson<Row>(
  mapTable(trail).fields.filter(({ key }) => !['tenantId', 'digest', 'scope'].includes(key)),
);

function present({ id, before, after, ...row }: Row): Entry {
  const fields = new Set([...Object.keys(before ?? {}), ...Object.keys(after ?? {})]);
  return {
    action: !before ? 'created' : after ? 'updated' : 'deleted',
    ...row,
    madeAt: row.madeAt ?? row.at,
    changes: [...fields].map((field) => ({
      field,
      from: before?.[field] ?? null,
      to: after?.[field] ?? null,
    })),
  };
}

function page(
  tenancy: Tenancy,
  actor: Actor,
  query: PageQuery,
  where: { text: string; values: unknown[] },
) {
  const [before, limit] = [where.values.length + 1, where.values.length + 2];
  return readPage(query, {
    newestFirst: true,
    fetch: (after, most) =>
      rowsAs(tenancy, actor, inIndexOrder, {
        text: `select ${json.select} from ${where.text}
          and trail.id < $${before}::bigint order by trail.id desc limit $${limit}::int`,
        values: [...where.values, after, most],
      }),
    keyOf: (row) => json.decode(row).id,
    serialize: (rows) => JSON.stringify(rows.map((row) => present(json.decode(row)))),
  });
}

/**
 * Holds for the entries that were made while the record was within the scope $3. An entry of release
 * 0.1.0 has no scope, so it is left out if it or a later one shows the record in another.
 */
const madeInScope = `not exists (select from jsonb_each_text($3::jsonb) as own where case
  when trail.scope is not null then trail.scope ->> own.key <> own.value
  else exists (select from pawl.trail as later where later.record_id = $1::uuid and later.kind = $2
    and later.id >= trail.id and concat(later.before, later.after) ~ format('"%s":"(?!%s)', own.key, own.value)) end)`;

/** One record's mutations, newest first. The caller has checked that the actor sees the record. */
export const trailOf = (
  tenancy: Tenancy,
  actor: Actor,
  { kind, id }: { kind: KindModel; id: string },
  query: PageQuery,
) =>
  page(tenancy, actor, query, {
    text: `pawl.trail where record_id = $1::uuid and kind = $2 and ${madeInScope}`,
    values: [
      id,
      kind.name,
      JSON.stringify(
        actor.scope ?? {},
        kind.scope.map(({ key }) => key),
      ),
    ],
  });

/** An admin is a stranger to a private record too, and sees of it only what they did themselves. */
function auditable({ name, table, audience, visible, builtIn }: KindModel): string {
  const isPrivate = audience && !builtIn;
  const sees = `trail.user_id = viewer.user_id or (select true from ${table.sql} where ${table.field('id').select} = trail.record_id and ${visible} limit 1)`;
  return `when ${quoteText(name)} then ${isPrivate ? sees : 'true'}`;
}

export const auditLog = (
  tenancy: Tenancy,
  actor: Actor,
  kinds: readonly KindModel[],
  { recordId, ...query }: PageQuery & { recordId?: string },
) =>
  page(tenancy, actor, query, {
    text: `${asViewer}, pawl.trail where trail.tenant_id = $1::uuid and $2::jsonb is null
      ${recordId ? 'and trail.record_id = $5::uuid' : ''}
      and case trail.kind ${kinds.map(auditable).join(' ')} end`,
    values: [...viewerValues(actor), ...(recordId ? [recordId] : [])],
  });
