import { randomBytes } from 'node:crypto';
import postgres from 'postgres';
import { startCluster } from '../../scripts/support/cluster.js';

async function dropDatabases(url, prefix) {
  const sql = postgres(url, { max: 1 });
  const left = await sql`select datname from pg_database where starts_with(datname, ${prefix})`;
  for (const { datname } of left) await sql`drop database ${sql(datname)} with (force)`;
  await sql.end();
}

export default async function setUp(project) {
  const url = process.env.DATABASE_URL;
  // A test that crashes PostgreSQL starts a cluster of its own, so this one need not be durable.
  const cluster = url
    ? undefined
    : await startCluster({ max_connections: 300, fsync: 'off', full_page_writes: 'off' });
  const prefix = `pawl_test_${randomBytes(4).toString('hex')}_`;
  project.provide('postgresUrl', url || cluster.url);
  project.provide('databasePrefix', prefix);
  return () => (url ? dropDatabases(url, prefix) : cluster.stop());
}
