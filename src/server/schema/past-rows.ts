import { quoteName, quoteText } from '../db/database.js';
import type { FieldMap, TableMap } from '../db/table-map.js';
import { chainOf, type Join } from '../model/audience.js';
import type { KindModel } from '../model/kind-model.js';
import { afterDeletes, differs, signal, trigger } from './triggers.js';

/*
 * Triggers log the old values of all that decides who sees a record, in `pawl.past_rows`. A write logs
 * only its own rows, however many records depend on them. `past-visibility.ts` reads the log.
 */

/** The kinds that have a replica, each with the columns by which its list narrows it. */
export type Replicated = ReadonlyMap<KindModel, readonly FieldMap[]>;

/** The kinds whose past rows are logged. */
export const loggedKinds = (replicated: Replicated) =>
  new Set([...replicated.keys()].flatMap(chainOf));

/** A past row's `source` is the name of its kind, or this for a joined table. */
export const sourceOf = (kind: KindModel, join: Join) =>
  `${kind.name} ${kind.audience?.joins.indexOf(join)}`;

/** The columns of a row as JSON, by their names. */
export const imageOf = (row: string, fields: readonly FieldMap[]) =>
  `jsonb_build_object(${[...new Set(fields)].map(({ name, sql }) => `${quoteText(name)}, ${row}.${sql}`)})`;

/** The kind's own columns that decide who sees a record. */
export const decidingFields = (kind: KindModel, narrowing: readonly FieldMap[] = []) => [
  ...new Set([...kind.scope, ...(kind.audience?.fields ?? []), ...narrowing]),
];

/** Enough columns to tell any two rows apart, as well as those that the rule reads. */
export function loggedFieldsOf({ table, theirs, fields }: Join): FieldMap[] {
  const id = table.fields.find(({ key }) => key === 'id');
  return id ? [id, theirs, ...fields] : table.fields;
}

const log = 'insert into pawl.past_rows (tenant_id, source, key, image, added)';

/** Logs a record as it is in `row`. */
export function logRecord(kind: KindModel, replicated: Replicated, row: string, from = ''): string {
  const [id, firstStamp] = [kind.table.field('id'), kind.table.field('firstStamp')];
  const image = imageOf(row, [firstStamp, ...decidingFields(kind, replicated.get(kind))]);
  return `${log} select ${row}.tenant_id, ${quoteText(kind.name)}, ${row}.${id.sql}::text, ${image}, false ${from};`;
}

function loggingRecords(kind: KindModel, replicated: Replicated): string[] {
  const { table } = kind;
  const movable = decidingFields(kind, replicated.get(kind)).filter(
    ({ key }) => key !== 'id' && key !== 'tenantId',
  );
  const body = `${logRecord(kind, replicated, 'old')} return null;`;
  const moves = { on: 'after update', each: `for each row when (${differs(movable)})`, body };
  return [
    ...afterDeletes(table, 'depart', logRecord(kind, replicated, 'gone', 'from gone')),
    // A record that is deleted and made again in one batch takes a new place among the newest.
    ...trigger(table, 'renumber', { on: 'after update of ordinal', body }),
    ...(movable.length > 0 ? trigger(table, 'move', moves) : []),
  ];
}

function loggingJoin(kind: KindModel, join: Join): string[] {
  const [source, fields] = [sourceOf(kind, join), loggedFieldsOf(join)];
  const side = (row: string, added: boolean) => `if ${row}.${join.theirs.sql} is not null then
    ${log} values (${row}.tenant_id, ${quoteText(source)}, ${row}.${join.theirs.sql}::text, ${imageOf(row, fields)}, ${added}); end if;`;
  // A change of a child is announced as one of its record.
  const isChild = kind.children.some((child) => child.table === join.table);
  const change = `'kind', ${quoteText(kind.name)}, 'leftIn', pg_current_xact_id()::text`;
  return [
    ...trigger(join.table, `share_${source}`, {
      on: 'after insert or update or delete',
      body: `if tg_op <> 'UPDATE' or ${differs(fields)} then ${side('old', false)} ${side('new', true)}
        ${isChild ? '' : `${signal('coalesce(new.tenant_id, old.tenant_id)', change)};`} end if; return null;`,
    }),
    // It names no rows, so every cursor resets.
    ...trigger(join.table, `empty_${source}`, {
      on: 'after truncate',
      each: 'for each statement',
      body: `insert into pawl.horizons (tenant_id, kind, stamp)
        select id, ${quoteText(source)}, pg_current_xact_id() from pawl.tenants
        on conflict (tenant_id, kind) do update set stamp = excluded.stamp; return null;`,
    }),
  ];
}

/** Adds an index by the column, unless the team has one. */
const indexing = (table: TableMap, { name, sql }: FieldMap) => `do $do$ begin
  if not exists (select from pg_index join pg_attribute on attrelid = indrelid and attnum = indkey[0]
    where indrelid = ${quoteText(table.sql)}::regclass and attname = ${quoteText(name)} and indpred is null)
  then create index ${quoteName(`pawl_${name}_${table.name}`)} on ${table.sql} (${sql}, tenant_id); end if; end $do$`;

/** A rule looks its related rows up in both directions. */
function indexesOf({ table, audience }: KindModel): string[] {
  const { joins = [], parents = [] } = audience ?? {};
  const columns: [TableMap, FieldMap][] = [
    ...[...joins, ...parents].map(({ ours }): [TableMap, FieldMap] => [table, ours]),
    ...joins.map(({ table, theirs, user }): [TableMap, FieldMap] => [
      table,
      theirs.key === 'tenantId' ? (user ?? theirs) : theirs,
    ]),
  ];
  return columns.filter(([, { key }]) => key !== 'tenantId').map((column) => indexing(...column));
}

export const pastRowStatements = (kinds: readonly KindModel[], replicated: Replicated) => [
  ...kinds.flatMap(indexesOf),
  ...[...loggedKinds(replicated)].flatMap((kind) => [
    ...loggingRecords(kind, replicated),
    ...(kind.audience?.joins ?? []).flatMap((join) => loggingJoin(kind, join)),
  ]),
];
