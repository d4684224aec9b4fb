import type { FieldMap } from '../../db/table-map.js';
import type { KindModel } from '../../model/kind-model.js';

export type Order = ReturnType<typeof orderOf>;

/** SQL for a row's place in a replica: its window field, if there is one, and then its ordinal. */
export function orderOf({ table: { sql: table } }: KindModel, window: FieldMap | undefined) {
  const field = window && `${table}.${window.sql}`;
  return {
    field,
    type: window?.type,
    key: field ? `(${field}, ${table}.ordinal)` : `${table}.ordinal`,
    /** The key in parameter `n`, which is JSON. */
    keyIn(n: number) {
      const ordinal = `(select ($${n}::json ->> 1)::bigint)`;
      return window ? `((select ($${n}::json ->> 0)::${window.type}), ${ordinal})` : ordinal;
    },
  };
}

/** Up to $7 rows whose stamps lie in the ranges $5 and are visible in the snapshot $6. */
export const inRanges = (relation: string, serial: string, select: string, from: string) => `
  select found.* from json_to_recordset($5::json) as range (xid xid8, serial bigint, last xid8),
    lateral (
      select ${relation}.stamp, ${relation}.${serial}::float8 as serial, ${select} from ${from}
        and (${relation}.stamp, ${relation}.${serial}) > (range.xid, range.serial)
        and ${relation}.stamp <= range.last and pg_visible_in_snapshot(${relation}.stamp, (select $6::pg_snapshot))
      order by ${relation}.stamp, ${relation}.${serial} limit $7::int) as found
  order by found.stamp, found.serial limit $7::int`;
