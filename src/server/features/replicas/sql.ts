import type { KindModel } from '../../model/kind-model.js';
import { asViewer } from '../../model/load.js';
import { anyDeparted, mayHaveShifted, narrowingMarks } from '../../schema/past-visibility.js';
import { inRanges, type Order } from './order.js';

/** A replica's queries. Each takes the viewer as $1 to $4, and gives its own parameters from $5. */
export function replicaSql(kind: KindModel, { field, type, key, keyIn }: Order, narrowed: boolean) {
  const table = kind.table.sql;
  const id = kind.table.field('id').select;
  const held = `${kind.visible} ${narrowed ? `and ${narrowingMarks.present}` : ''}`;
  const visibleRows = `${asViewer}, ${table} where ${held} and ${table}.ordinal > 0`;
  const keyColumns = `${field ? `${field}::text` : `''`}, ${table}.ordinal::float8`;
  const newestFirst = `order by ${field ? `${field} desc, ` : ''}${table}.ordinal desc`;

  const between = (select: string, more = '') => `
    select ${keyColumns}, ${select} from ${visibleRows}
      and ${key} >= ${keyIn(5)} and ${key} < ${keyIn(6)} ${more} ${newestFirst} limit $7::int`;

  const since = '(select $8::pg_snapshot)';
  const isNew = `not pg_visible_in_snapshot(${table}.first_stamp, ${since})
    and ${key} >= ${keyIn(9)} as is_new`;

  return {
    /** The snapshot, the horizon of the sources $2, and where the window begins for an age of $3 milliseconds. */
    open: `select pg_current_snapshot()::text, (extract(epoch from now()) * 1000)::float8,
      (select max(stamp)::text from pawl.horizons
        where tenant_id = $1::uuid and kind = any(array(select json_array_elements_text($2::json)))),
      (now() - $3::float8 * interval '1 ms')::${type ?? 'timestamptz'}::text`,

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
    tally: `select count(*)::int, count(*) filter (where is_new)::int, ${anyDeparted(kind, since)}, ${mayHaveShifted(kind, since)}
      from (${inRanges(table, 'ordinal', isNew, visibleRows)}) as changed`,

    /** The records with the ids $5. */
    byIds: `select wanted.id, found.* from ${asViewer}, unnest($5::uuid[]) as wanted (id),
      lateral (select ${kind.json} from ${table} where ${id} = wanted.id and ${held} limit 1) as found`,

    left: between(id),

    /** The record if it lies from the key $8 up, or else its id. */
    changed: inRanges(
      table,
      'ordinal',
      `case when ${key} >= ${keyIn(8)} then ${kind.json} else to_json(${id}) end`,
      visibleRows,
    ),

    /** Leaves out what changed from the snapshot $8 to $9, which the phase before has sent, and what was made since. */
    entered: between(
      kind.json,
      `and pg_visible_in_snapshot(${table}.first_stamp, (select $9::pg_snapshot))
      and (pg_visible_in_snapshot(${table}.stamp, ${since})
        or not pg_visible_in_snapshot(${table}.stamp, (select $9::pg_snapshot)))`,
    ),
  };
}
