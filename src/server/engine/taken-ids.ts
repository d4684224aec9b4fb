import { arrayOf, type Statement } from '../db/database.js';
import { anyInRange, idSet, wantedIds } from '../db/id-sets.js';
import type { TableMap } from '../db/table-map.js';

const deleted = 'pawl.deleted_ids where tenant_id = $1::uuid and relation = $2';
const wasDeleted = `${anyInRange(3, deleted)} and (select true from ${deleted} and id = wanted.id limit 1)`;

const values = (table: TableMap, tenantId: string, ids: readonly string[]) => [
  tenantId,
  table.name,
  ...idSet(ids),
];

/** Which of `ids` a row of the table has or once had, whoever may see it. */
export const findTakenIds = (
  table: TableMap,
  tenantId: string,
  ids: readonly string[],
  taken: (id: string) => void,
): Statement => ({
  text: `select id from ${wantedIds(3)} where coalesce(
    (select true from ${table.sql} as live where live.${table.field('id').sql} = wanted.id and live.tenant_id = $1::uuid limit 1),
    ${wasDeleted})`,
  values: values(table, tenantId, ids),
  read(rows: [string][]) {
    for (const [id] of rows) taken(id);
  },
});

/**
 * Fails like a duplicate key if one of `ids` was deleted. It runs after the insert, because a
 * missing row cannot be locked: another transaction may have created and deleted it since the load.
 */
export const refuseDeletedIds = (
  table: TableMap,
  tenantId: string,
  ids: readonly string[],
): Statement => ({
  text: `select pawl.refuse_taken_id() from ${wantedIds(3)} where ${wasDeleted}`,
  values: values(table, tenantId, ids),
});

/** For a row that was created and deleted within one batch, and so never reached its table. */
export const rememberDeletedIds = (
  table: TableMap,
  tenantId: string,
  ids: readonly string[],
): Statement => ({
  text: `insert into pawl.deleted_ids (tenant_id, id, relation)
    select $1::uuid, unnest($2::uuid[]), $3 on conflict do nothing`,
  values: [tenantId, arrayOf(ids), table.name],
});
