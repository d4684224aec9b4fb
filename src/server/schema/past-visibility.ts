import { quoteText } from '../db/database.js';
import { aliased, aliasOf } from '../db/sql-text.js';
import type { FieldMap, TableMap } from '../db/table-map.js';
import { chainOf, type Join } from '../model/audience.js';
import { conditionsBesideRule, type KindModel } from '../model/kind-model.js';
import { decidingFields, imageOf, loggedFieldsOf, sourceOf } from './past-rows.js';

/*
 * SQL that asks a visibility rule about the past: it runs the rule on today's rows with the logged
 * changes undone. It takes `viewer`, $1 and $2 as a kind's `visible` does. Run it without the scope's
 * row-level security, which would hide the rows that have left the scope.
 */

/** Stand for the condition by which a list narrows its replica. Each request puts in its own. */
export const narrowingMarks = { present: '/* narrowing */', past: '/* past narrowing */' };

const isUnseen = (stamp: string, snapshot: string) =>
  `${stamp} >= pg_snapshot_xmin(${snapshot}) and not pg_visible_in_snapshot(${stamp}, ${snapshot})`;

const existedAt = (row: string, snapshot: string) =>
  `pg_visible_in_snapshot(${row}.first_stamp, ${snapshot})`;

/** The past rows of a source that were logged since the snapshot, as `past`. */
const since = (source: string, snapshot: string, key?: string) =>
  `pawl.past_rows as past where past.tenant_id = $1::uuid and past.source = ${quoteText(source)}
    and ${key ? `past.key = ${key}::text` : 'past.id > 0'} and ${isUnseen('past.stamp', snapshot)}`;

const rowFrom = (table: TableMap, image: string) =>
  `jsonb_populate_record(null::${table.sql}, ${image})`;

/** The record's row as it was: the first that was logged since, or else today's. */
function recordAt({ name, table }: KindModel, id: string, snapshot: string) {
  const first = `(select past.image from ${since(name, snapshot, id)} order by past.id limit 1)`;
  return `(select ${first} as image offset 0) as logged, lateral (
    select * from ${rowFrom(table, 'logged.image')} where logged.image is not null
    union all select * from ${table.sql} as today
    where logged.image is null and today.${table.field('id').sql} = ${id} and today.tenant_id = $1::uuid
  ) as ${aliasOf(table)}`;
}

/** A record's joined rows as they were: today's, less those that came since, and with those that went. */
function joinedAt(kind: KindModel, join: Join, snapshot: string) {
  const { table, theirs, ours } = join;
  const [key, fields] = [`${aliasOf(kind.table)}.${ours.sql}`, loggedFieldsOf(join)];
  const net = (
    sign: string,
  ) => `select (select ${imageOf('was', fields)} from ${rowFrom(table, 'past.image')} as was)
    from ${since(sourceOf(kind, join), snapshot, key)}
    group by 1 having sum(case when past.added then 1 else -1 end) ${sign} 0`;
  return `select * from ${table.sql} as today where today.${theirs.sql} = ${key} and today.tenant_id = $1::uuid
      and ${imageOf('today', fields)} <> all (array(${net('>')}))
    union all select was.* from (${net('<')}) as gone (image), ${rowFrom(table, 'gone.image')} as was`;
}

function ruleAt(kind: KindModel, snapshot: string): string {
  if (!kind.audience) return 'true';
  const { ownRule, joins, parents } = kind.audience;
  const tables = [...Map.groupBy(joins, (join) => join.table)].map(([table, own]) => {
    const rows = own.map((join) => joinedAt(kind, join, snapshot));
    return `${aliasOf(table)} as not materialized (${rows.join(' union all ')})`;
  });
  const asked = parents.map(({ kind: parent, ours }, n) => {
    const id = `${aliasOf(kind.table)}.${ours.sql}`;
    return `${wasVisible(parent, id, snapshot)} as sees_${n}`;
  });
  const rule = aliased(ownRule, [kind.table, ...joins.map((join) => join.table)]);
  // The parents are asked outside the WITH, whose names would hide the tables from their rules.
  return `(select (${tables.length > 0 ? `with ${tables}` : ''} select ${rule}) from (select ${asked}) as parents)`;
}

/** Whether the record with this id existed in the snapshot, and the viewer saw it. */
export function wasVisible(kind: KindModel, id: string, snapshot: string, narrowed = false) {
  const row = aliasOf(kind.table);
  const conditions = [
    existedAt(row, snapshot),
    ...conditionsBesideRule(kind, row),
    `(viewer.role = 'system' or ${ruleAt(kind, snapshot)})`,
    ...(narrowed ? [narrowingMarks.past] : []),
  ];
  return `exists (select from ${recordAt(kind, id, snapshot)} where ${conditions.join(' and ')} offset 0)`;
}

/** Two snapshots, and whether to count only what has changed for the viewer between them. */
export interface Span {
  from: string;
  to: string;
  /** SQL. If it is true, all that was touched counts. */
  countsAll: string;
}

/** Bounds the work of one statement. All that was touched beyond this counts as a shift, which is safe. */
const mostTested = 2000;

const counts = (span: Span, n: string) => `${span.countsAll} or ${n} > ${mostTested}`;

const flipped = (kind: KindModel, id: string, { from, to }: Span) =>
  `${wasVisible(kind, id, from)} <> ${wasVisible(kind, id, to)}`;

/** The records from before the snapshot whose `field` has this value, as `member`. */
const membersOf = ({ table }: KindModel, field: FieldMap, value: string, snapshot: string) =>
  `${table.sql} as member where member.${field.sql} = ${value} and member.tenant_id = $1::uuid
    and ${existedAt('member', snapshot)}`;

/** The values of `ours` whose joined rows have changed, so that the viewer has gained or lost a record. */
function shiftedKeys(kind: KindModel, join: Join, span: Span): string {
  const { ours, user } = join;
  const id = `member.${kind.table.field('id').sql}`;
  const concernsViewer = user
    ? `past.image ->> ${quoteText(user.name)} = viewer.user_id::text`
    : 'true';
  // Records that agree in all that decides are seen by the same users, so one answers for the rest.
  const samples = `select min(${id}::text)::uuid as id
    from ${membersOf(kind, ours, `touched.key::${ours.type}`, span.from)}
      and not exists (select from ${since(kind.name, span.from, id)} offset 0)
    group by ${imageOf('member', decidingFields(kind))}`;
  return `select key from (
      select key, row_number() over () as n from (
        select past.key from ${since(sourceOf(kind, join), span.from)} and ${concernsViewer} offset 0
      ) as logged group by key
    ) as touched
    where ${counts(span, 'touched.n')} or exists (select from (${samples} offset 0) as sample where ${flipped(kind, 'sample.id', span)})`;
}

const createdSince = ({ table }: KindModel, snapshot: string) =>
  `select created.${table.field('id').sql} from ${table.sql} as created
    where created.tenant_id = $1::uuid and created.ordinal > 0
      and created.stamp >= pg_snapshot_xmin(${snapshot}) and not ${existedAt('created', snapshot)}`;

/** The ids of parents that the viewer has gained or lost by a change of their own row, and that older records name. */
function shiftedParents(kind: KindModel, parent: KindModel, ours: FieldMap, span: Span): string {
  const touched = `select past.key::uuid from ${since(parent.name, span.from)}
    union ${createdSince(parent, span.from)}`;
  return `select id::text from (
      select id, row_number() over () as n from (${touched}) as touched (id)
      where exists (select from ${membersOf(kind, ours, 'touched.id', span.from)} offset 0)
    ) as named where ${counts(span, 'named.n')} or ${flipped(parent, 'named.id', span)}`;
}

/** Selects the shifts of the kind's own rule. A shift is a key or an id under which the viewer has gained or lost records. */
export const ownShifts = (kind: KindModel, span: Span): string[] => [
  ...(kind.audience?.joins ?? []).map((join) => shiftedKeys(kind, join, span)),
  ...(kind.audience?.parents ?? []).map(({ kind: parent, ours }) =>
    shiftedParents(kind, parent, ours, span),
  ),
];

/** Whether the row lies under one of `shifts`, a jsonb object with them as its keys. */
export function liesUnder(kind: KindModel, row: string, shifts: string, depth = 1): string {
  const { joins = [], parents = [] } = kind.audience ?? {};
  const direct = [...joins, ...parents].map(({ ours }) => `${shifts} ? ${row}.${ours.sql}::text`);
  const above = `above_${depth}`;
  const further = parents
    .filter(({ kind: { audience } }) => audience?.joins.length || audience?.parents.length)
    .map(
      ({ kind: parent, ours }) => `exists (select from ${parent.table.sql} as ${above}
        where ${above}.${parent.table.field('id').sql} = ${row}.${ours.sql} and ${above}.tenant_id = $1::uuid
          and ${liesUnder(parent, above, shifts, depth + 1)} offset 0)`,
    );
  return `(${[...direct, ...further].join(' or ') || `${shifts} is null`})`;
}

/** The sources of all past rows that bear on the kind, its own first. */
export const sourcesOf = (kind: KindModel) =>
  chainOf(kind).flatMap((one) => [
    one.name,
    ...(one.audience?.joins ?? []).map((join) => sourceOf(one, join)),
  ]);

/** A cheap test that is false if there can be no shift since the snapshot. */
export function mayHaveShifted(kind: KindModel, snapshot: string): string {
  const tests = [
    ...sourcesOf(kind)
      .slice(1)
      .map((source) => `select from ${since(source, snapshot)}`),
    ...chainOf(kind)
      .slice(1)
      .map((parent) => createdSince(parent, snapshot)),
  ];
  return `(${tests.map((test) => `exists (${test})`).join(' or ') || 'false'})`;
}

/** Whether any record of the kind was deleted or moved since the snapshot. */
export const anyDeparted = (kind: KindModel, snapshot: string) =>
  `exists (select from ${since(kind.name, snapshot)})`;
