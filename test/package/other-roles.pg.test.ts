import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { firstTenantId } from '../../src/server/app/first-owner.js';
import { labApi } from '../kernel/lab/api.js';
import { asAdministrator, connect, createDatabase } from '../support/database.js';
import { startServer } from '../support/server.js';
import { adoptingApi } from './adopting-api.js';

/** A database with the table `memos`, on which a login and a role without one have every grant. */
async function oldDatabase(setUp) {
  const database = await createDatabase();
  const [anon, jobs] = [`${database.name}_anon`, `${database.name}_jobs`];
  const folder = mkdtempSync(join(tmpdir(), 'pawl-adopt-'));
  const sql = connect(database.url);
  onTestFinished(async () => {
    await sql.end();
    await database.drop();
    await asAdministrator(`drop role ${anon}, ${jobs}`);
    rmSync(folder, { recursive: true });
  });
  await sql.unsafe(`create role ${anon}; create role ${jobs} login;
    alter default privileges grant all on tables to ${anon}, ${jobs};
    alter default privileges grant usage on schemas to ${anon};
    create table memos (id uuid primary key default gen_random_uuid(), title text not null);
    insert into memos (title) values ('one'), ('two'); ${setUp(anon)}`);
  const adopting = adoptingApi(folder, 'id');
  const start = async (api = adopting, use = () => {}) => {
    const server = await startServer({ api, database });
    await Promise.resolve(use(server)).finally(server.stop);
  };
  /** How many rows a statement reaches as `role`, even if it claims a tenant. */
  const reach = (role, statement, tenantId = firstTenantId) =>
    sql.begin(async (tx) => {
      await tx.unsafe(`set local role ${role}; set local pawl.tenant = '${tenantId}'`);
      return (await tx.unsafe(statement)).count;
    });
  return { sql, anon, jobs, start, reach };
}

const secured = 'alter table memos enable row level security;';
const statements = ['select from memos', `update memos set title = 'x'`, 'delete from memos'];

test('adoption leaves a table with row-level security and no policy closed', async () => {
  const { anon, jobs, start, reach } = await oldDatabase(() => secured);
  await start();
  for (const role of [anon, jobs])
    for (const statement of statements) expect(await reach(role, statement), statement).toBe(0);
  await expect(reach(anon, `insert into memos (title) values ('x')`)).rejects.toThrow(
    'row-level security',
  );
});

test("another role's own policy gives it what it gave before", async () => {
  const { anon, start, reach } = await oldDatabase(
    (anon) =>
      `${secured} create policy some_rows on memos for select to ${anon} using (title = 'one')`,
  );
  await start();
  expect(await reach(anon, 'select from memos')).toBe(1);
  expect(await reach(anon, 'delete from memos')).toBe(0);
});

test('the upgrade from 0.1.0 keeps the logins of old code, and shuts out other roles', async () => {
  const { sql, anon, jobs, start, reach } = await oldDatabase(() => secured);
  await start();
  await sql.unsafe(`drop policy old_code_access on memos; update pawl.installation set guards = '';
    alter policy pawl_tenant on memos using (tenant_id = (select pawl.tenant()) or (select pawl.is_outsider()))`);
  expect(await reach(anon, 'select from memos')).toBe(2);
  await start();
  expect(await reach(anon, 'select from memos')).toBe(0);
  expect(await reach(jobs, 'select from memos')).toBe(2);
});

test("a grant opens neither a module's table nor the kernel's to another role", async () => {
  const { anon, start, reach } = await oldDatabase(() => '');
  await start(labApi(), async (server) => {
    const owner = await server.tenant();
    await owner.create('/cards', { text: 'ours' });
    for (const table of ['cards', 'pawl.users', 'pawl.credentials', 'pawl.trail'])
      expect(await reach(anon, `select from ${table}`, owner.tenantId), table).toBe(0);
  });
});
