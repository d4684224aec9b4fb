import type { components } from '../../../protocol/generated/kernel.js';
import { withoutFields } from '../../../protocol/index.js';
import type { Operation } from '../../contract/operations.js';
import type { Secrets } from '../../contract/secrets.js';
import { quoteText } from '../../db/database.js';
import { rowJson } from '../../db/row-json.js';
import { mapTable } from '../../db/table-map.js';
import type { Actor } from '../../model/actor.js';
import type { KindModel } from '../../model/kind-model.js';
import { asViewer, viewerValues } from '../../model/load.js';
import { bindListTable } from '../lists/list-table.js';
import { type PageSource, readPage } from '../lists/page.js';
import { trail } from './tables.js';

type Entry = components['schemas']['TrailEntry'];
type Row = Omit<typeof trail.$inferSelect, 'tenantId' | 'digest' | 'scope'>;

const json = rowJson<Row>(
  mapTable(trail).fields.filter(({ key }) => !['tenantId', 'digest', 'scope'].includes(key)),
);

function present({ id, before, after, ...row }: Row, secrets: readonly string[]): Entry {
  // A child's field has a path, as in `lines/<id>/text`.
  const shown = (side: Row['before'], field: string) =>
    secrets.includes(field.slice(field.lastIndexOf('/') + 1))
      ? null
      : withoutFields(side?.[field] ?? null, secrets);
  const fields = new Set([...Object.keys(before ?? {}), ...Object.keys(after ?? {})]);
  return {
    action: !before ? 'created' : after ? 'updated' : 'deleted',
    ...row,
    madeAt: row.madeAt ?? row.at,
    changes: [...fields].map((field) => ({
      field,
      from: shown(before, field),
      to: shown(after, field),
    })),
  };
}

/** A call of one of the operations that list the trail. */
export interface TrailRequest {
  pages: PageSource;
  operation: Operation;
  secrets: Secrets;
  actor: Actor;
  query: object;
}

function page(
  { pages, operation, secrets, actor, query }: TrailRequest,
  from: string,
  values: unknown[],
) {
  const table = bindListTable(operation, trail.id);
  const rows = {
    from,
    values,
    narrowed: false,
    json: json.select,
    decode: json.decode,
    serialize: (found: readonly unknown[]) =>
      JSON.stringify(found.map(json.decode).map((row) => present(row, secrets.ofKind(row.kind)))),
    newestFirst: true,
  };
  return readPage(pages, actor, table, rows, table.readQuery(query));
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
export const trailOf = (request: TrailRequest, { kind, id }: { kind: KindModel; id: string }) =>
  page(request, `pawl.trail where record_id = $1::uuid and kind = $2 and ${madeInScope}`, [
    id,
    kind.name,
    JSON.stringify(
      request.actor.scope ?? {},
      kind.scope.map(({ key }) => key),
    ),
  ]);

/** An admin is a stranger to a private record too, and sees of it only what they did themselves. */
function auditable({ name, table, audience, visible, builtIn }: KindModel): string {
  const isPrivate = audience && !builtIn;
  const sees = `trail.user_id = viewer.user_id or (select true from ${table.sql} where ${table.field('id').select} = trail.record_id and ${visible} limit 1)`;
  return `when ${quoteText(name)} then ${isPrivate ? sees : 'true'}`;
}

export const auditLog = (request: TrailRequest, kinds: readonly KindModel[]) =>
  page(
    request,
    `${asViewer}, pawl.trail where trail.tenant_id = $1::uuid and $2::jsonb is null
      and case trail.kind ${kinds.map(auditable).join(' ')} end`,
    viewerValues(request.actor),
  );
