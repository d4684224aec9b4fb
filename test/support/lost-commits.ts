import { allLost, beginEpoch } from '../../src/server/schema/epoch.js';
import { withSchemaLock } from '../../src/server/schema/migrate.js';

/** Begins an epoch as after lost commits: all cursors reset, and the floor of versions is lifted. */
export const beginEpochAfterLoss = ({ kernel: { store, lineage } }, before = () => {}) =>
  withSchemaLock(store.db, async (tx) => {
    await before(tx);
    await beginEpoch(tx, lineage.probes, allLost);
  });

const tenantTables = `select attrelid::regclass::text as name,
    (select string_agg(quote_ident(attname), ',') from pg_attribute own
      where own.attrelid = class.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns
  from pg_attribute join pg_class class on class.oid = attrelid
  where attname = 'tenant_id' and relkind = 'r'`;

/**
 * Copies a tenant's rows, as a standby does that then stops replaying. Returns the function that
 * fails over to it: all that the tenant has committed since is lost. It may be called again.
 */
export async function laggingStandby(server, tenantId) {
  const tables = await server.sql(tenantTables);
  const own = 'where tenant_id = $1::uuid';
  const reads = tables.map(({ name }) => `(select json_agg(t)::text from ${name} t ${own})`);
  const [{ copies }] = await server.sql(`select json_build_array(${reads}) as copies`, tenantId);
  const statements = tables.flatMap(({ name, columns }, index) => [
    { text: `delete from ${name} ${own}`, values: [tenantId] },
    {
      text: `insert into ${name} (${columns}) overriding system value
        select ${columns} from json_populate_recordset(null::${name}, $1::text::json)`,
      values: [copies[index]],
    },
  ]);
  return () =>
    beginEpochAfterLoss(server, async (tx) => {
      // No trigger may see the rows go back.
      const role = (name) => ({ text: `set local session_replication_role = ${name}` });
      const all = [role('replica'), ...statements, role('origin')];
      await tx.batch(all.map((statement) => ({ ...statement, once: true })));
    });
}
