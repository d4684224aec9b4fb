import { type Queries, rowsOf } from '../../db/database.js';
import { noTimeLimit } from '../../db/session-settings.js';
import { begin, longTransaction } from '../../db/transaction.js';
import type { Tenancy } from '../../model/tenancy.js';
import { readTenantTables, scanning, type TenantTable } from './tenant-tables.js';

/** A table comes before those that its foreign keys point to. The kernel's come last, since triggers write to them. */
function inDeleteOrder(tables: readonly TenantTable[]): TenantTable[] {
  const [ordered, seen] = [[] as TenantTable[], new Set<TenantTable>()];
  function visit(table: TenantTable) {
    if (seen.has(table)) return;
    seen.add(table);
    for (const other of tables)
      if (other.parents.some(({ sql }) => sql === table.sql)) visit(other);
    ordered.push(table);
  }
  for (const table of tables.toSorted((a, b) => Number(a.isKernels) - Number(b.isKernels)))
    visit(table);
  return ordered;
}

/** Goes round until nothing is left, not even what the triggers have added. Gives the rows of the first round. */
async function deleteRows(tx: Queries, tenantId: string): Promise<number> {
  const tables = inDeleteOrder(await readTenantTables(tx));
  const counts: number[] = [];
  while (counts.at(-1) !== 0) {
    if (counts.length === 10)
      throw new Error("The tenant's rows keep coming back. Does a trigger add them?");
    const results = await tx.batch(
      tables.map(({ sql }) => ({
        text: `with gone as (delete from ${sql} where tenant_id = $1::uuid returning 1) select count(*)::float8 from gone`,
        values: [tenantId],
        once: true,
      })),
    );
    counts.push((results.flat(2) as number[]).reduce((sum, count) => sum + count, 0));
  }
  // Its id stays taken, so that an identity provider's token does not make it anew.
  await rowsOf(tx, {
    text: `insert into pawl.deleted_ids (tenant_id, id, relation) values ($1::uuid, $1::uuid, 'pawl.tenants')`,
    values: [tenantId],
  });
  return counts[0] as number;
}

/** Deletes every row of a tenant, those of switched-off modules too. Gives their number. */
export async function deleteTenant({ db }: Tenancy, tenantId: string): Promise<number> {
  const values = [tenantId];
  // First, and for all to see: its users and jobs must stop writing.
  await db.direct.batch([
    {
      text: 'update pawl.users set disabled = true where tenant_id = $1::uuid and not disabled',
      values,
    },
    { text: 'delete from pawl.jobs where tenant_id = $1::uuid', values },
  ]);
  const entering = {
    text: `select set_config('pawl.tenant', $1, true), set_config('pawl.tracked', 'on', true), set_config('lock_timeout', '0', true)`,
    values,
  };
  const opening = [begin, entering, noTimeLimit('transaction'), scanning];
  return longTransaction(db.direct, opening, (tx) => deleteRows(tx, tenantId));
}
