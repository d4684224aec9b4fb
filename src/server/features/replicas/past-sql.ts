import { quoteText } from '../../db/database.js';
import { chainOf } from '../../model/audience.js';
import type { KindModel } from '../../model/kind-model.js';
import { asViewer } from '../../model/load.js';
import {
  anyDeparted,
  liesUnder,
  mayHaveShifted,
  ownShifts,
  wasVisible,
} from '../../schema/past-visibility.js';
import { inRanges, type Order } from './order.js';

/** Past this many, departures count as the viewer's without a look at each. */
export const mostDeparturesProbed = 1000;

const snapshotIn = (n: number) => `(select $${n}::pg_snapshot)`;

/**
 * A replica's queries about who saw what in earlier snapshots. Each takes the viewer as $1 to $4, and
 * gives its own parameters from $5.
 */
export function pastSql(kind: KindModel, { key, keyIn }: Order, narrowed: boolean) {
  const table = kind.table.sql;
  const saw = (id: string, snapshot: number) =>
    wasVisible(kind, id, snapshotIn(snapshot), narrowed);
  const span = { from: snapshotIn(5), to: snapshotIn(6), countsAll: '$7::boolean' };
  const shifts = chainOf(kind).flatMap((one) => ownShifts(one, span));
  const departures = `pawl.past_rows as departure
    where departure.tenant_id = $1::uuid and departure.source = ${quoteText(kind.name)} and departure.id > 0`;
  const isUnchanged = `pg_visible_in_snapshot(${table}.stamp, ${snapshotIn(5)})`;

  return {
    /** Whether a record has departed since the snapshot $5, and whether there may be shifts. */
    touched: `select ${anyDeparted(kind, snapshotIn(5))}, ${mayHaveShifted(kind, snapshotIn(5))}
      from ${asViewer} where $2::jsonb is null or true`,

    /** Whether the viewer saw, in the snapshot $8, a record that has departed in the ranges $5. */
    witnessed: `select exists (select from (
        select row_number() over () as n, key
        from (${inRanges('departure', 'id', 'departure.key', departures)}) as departures
      ) as probe where n > ${mostDeparturesProbed} or ${saw('probe.key::uuid', 8)}) from ${asViewer}`,

    /** Departures, each with the record's id if the viewer saw it in the snapshot $8 and not in $9. */
    departed: `select stamp, serial, case when ${saw('gone.key::uuid', 8)} and not ${saw('gone.key::uuid', 9)} then key end
      from ${asViewer}, (${inRanges('departure', 'id', 'departure.key', departures)}) as gone
      order by stamp, serial`,

    /** The shifts between the snapshots $5 and $6, as the keys of a JSON object. Null if there are none. */
    shifts:
      shifts.length > 0 &&
      `select (select jsonb_object_agg(key, true)::text from (${shifts.join(' union all ')}) as shift (key))
        from ${asViewer}`,

    /**
     * Up to $10 records past the ordinal $9 that lie under the shifts $8, and whether the viewer has gained
     * or lost each between the snapshots $5 and $6. $11 and $12 are the edges then. $7 is `unsure`.
     */
    shifted: `select walk.ordinal::float8, walk.id, case
        when was and (not now or $7::boolean and not inside) then 'lost'
        when now and inside and unchanged and (not was or $7::boolean) then 'gained' end
      from ${asViewer}, (
        select ${table}.ordinal, ${kind.table.field('id').select} as id, ${key} >= ${keyIn(12)} as inside, ${isUnchanged} as unchanged
        from ${table} where ${table}.tenant_id = $1::uuid and ${table}.ordinal > 0 and ${table}.ordinal > $9::bigint
          and pg_visible_in_snapshot(${table}.first_stamp, ${snapshotIn(5)})
          and ($7::boolean or ${key} >= ${keyIn(11)} or not ${isUnchanged})
          and ${liesUnder(kind, table, '(select $8::text::jsonb)')}
        order by ${table}.ordinal limit $10::int) as walk,
        lateral (select ${saw('walk.id', 5)} as was, ${saw('walk.id', 6)} as now offset 0) as seen
      order by walk.ordinal`,

    /** Those of the ids $6 that the viewer did not see in the snapshot $5. */
    unseen: `select sent.id from ${asViewer}, unnest($6::uuid[]) as sent (id) where not ${saw('sent.id', 5)}`,
  };
}
