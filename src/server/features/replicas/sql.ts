import { quoteText } from '../../db/database.js';
import type { FieldMap } from '../../db/table-map.js';
import type { KindModel } from '../../model/kind-model.js';
import { asViewer } from '../../model/load.js';

export type ReplicaSql = ReturnType<typeof replicaSql>;

/** A replica's queries. Each takes the viewer as $1 to $4, and gives its own parameters from $5. */
export function replicaSql(kind: KindModel, window: FieldMap | undefined) {
  const table = kind.table.sql;
  const id = kind.table.field('id').select;
  const visibleRows = `${asViewer}, ${table} where ${kind.visible} and ${table}.ordinal > 0`;
  const field = window && `${table}.${window.sql}`;
  const key = field ? `(${field}, ${table}.ordinal)` : `${table}.ordinal`;
  const keyColumns = `${field ? `${field}::text` : `''`}, ${table}.ordinal::float8`;
  const newestFirst = `order by ${field ? `${field} desc, ` : ''}${table}.ordinal desc`;

  /** The key in parameter `n`, which is JSON. */
  const keyIn = (n: number) => {
    const ordinal = `(select ($${n}::json ->> 1)::bigint)`;
    return window ? `((select ($${n}::json ->> 0)::${window.type}), ${ordinal})` : ordinal;
  };

  /** Up to $7 rows whose stamps lie in the ranges $5 and are visible in the snapshot $6. */
  const inRanges = (
    relation: string,
    serial: string,
    select: string,
    from: string,
    most = '$7::int',
  ) => `
    select found.* from json_to_recordset($5::json) as range (xid xid8, serial bigint, last xid8),
      lateral (
        select ${relation}.stamp, ${relation}.${serial}::float8 as serial, ${select} from ${from}
          and (${relation}.stamp, ${relation}.${serial}) > (range.xid, range.serial)
          and ${relation}.stamp <= range.last and pg_visible_in_snapshot(${relation}.stamp, (select $6::pg_snapshot))
        order by ${relation}.stamp, ${relation}.${serial} limit ${most}) as found
    order by found.stamp, found.serial limit ${most}`;

  const between = (select: string, more = '') => `
    select ${keyColumns}, ${select} from ${visibleRows}
      and ${key} >= ${keyIn(5)} and ${key} < ${keyIn(6)} ${more} ${newestFirst} limit $7::int`;

  const departures = `${asViewer}, pawl.departures
    where departures.tenant_id = $1::uuid and kind = ${quoteText(kind.name)}`;
  const witnessed = `${departures} and (audience is null or viewer.user_id = any(audience))
    and not exists (select from jsonb_each_text(scope) as was where was.value <> $2::jsonb ->> was.key)`;
  const hasAny = (from: string) => `exists (${inRanges('departures', 'id', 'true', from, '1')})`;
  const isNew = `not pg_visible_in_snapshot(${table}.first_stamp, (select $8::pg_snapshot))
    and ${key} >= ${keyIn(9)} as is_new`;

  return {
    /** The snapshot, and where the window begins for an age of $3 milliseconds. */
    open: `select pg_current_snapshot()::text, (extract(epoch from now()) * 1000)::float8,
      (select stamp::text from pawl.horizons where tenant_id = $1::uuid and kind = $2),
      (now() - $3::float8 * interval '1 ms')::${window?.type ?? 'timestamptz'}::text`,

    /** The keys of the last row that fits a limit of $6 and of the next, from the key $5 up. */
    lastToFit: `select field::text, ordinal::float8 from (
      select ${field ?? `''`} as field, ${table}.ordinal from ${visibleRows} and ${key} >= ${keyIn(5)}
      ${newestFirst} offset $6::int - 1 limit 2) as last`,

    /** Counts the rows from the key $5 up, to one past the limit $6. */
    count: `select count(*)::int from (
      select from ${visibleRows} and ${key} >= ${keyIn(5)} ${newestFirst} limit $6::int + 1) as held`,

    /** The key of the row that lies $6 rows above the key $5. */
    above: `select ${keyColumns} from ${visibleRows} and ${key} >= ${keyIn(5)}
      order by ${field ? `${field}, ` : ''}${table}.ordinal offset $6::int limit 1`,

    /** A `Tally` of the changes. New rows are those made since the snapshot $8, from the key $9 up. */
    tally: `select count(*)::int, count(*) filter (where is_new)::int, ${hasAny(witnessed)}, ${hasAny(departures)}
      from (${inRanges(table, 'ordinal', isNew, visibleRows)}) as changed`,

    /** Departures that the viewer witnessed: the record's id, unless it is visible (again). */
    departed: inRanges(
      'departures',
      'id',
      `case when (select true from ${table} where ${id} = record_id and ${kind.visible} limit 1)
        then null else record_id end`,
      witnessed,
    ),

    left: between(id),

    /** The record if it lies from the key $8 up, or else its id. */
    changed: inRanges(
      table,
      'ordinal',
      `case when ${key} >= ${keyIn(8)} then ${kind.json} else to_json(${id}) end`,
      visibleRows,
    ),

    /** Leaves out what changed from the snapshot $8 to $9, which the phase before has sent. */
    entered: between(
      kind.json,
      `and (pg_visible_in_snapshot(${table}.stamp, (select $8::pg_snapshot))
        or not pg_visible_in_snapshot(${table}.stamp, (select $9::pg_snapshot)))`,
    ),
  };
}
