import { existsSync } from 'node:fs';
import { contract } from 'pawl/contract';
import { defineJob, defineModule, runJob, users } from 'pawl/server';
import { startTestServer } from 'pawl/testing';
import { afterAll, beforeAll, expect, inject, test, vi } from 'vitest';
import { shippedApi } from '../../src/api.js';
import { connect, engine } from '../support/database.js';

const job = defineJob('test.call');
const run = vi.fn();
const databaseUrl = inject('postgresUrl') ?? '';
let server, settings;

function api(env) {
  settings = env;
  const shipped = shippedApi(env);
  const modules = shipped.modules.map((module, index) =>
    index ? module : defineModule({ ...module, jobs: [...(module.jobs ?? []), runJob(job, run)] }),
  );
  return { ...shipped, modules };
}

beforeAll(async () => {
  vi.stubEnv('DATABASE_URL', 'this must not be used');
  const setUpSql = ['create table old_app (id int)'];
  server = await startTestServer(api, contract, { databaseUrl, setUpSql }).finally(
    vi.unstubAllEnvs,
  );
});
afterAll(() => server.close());

test('each tenant starts empty, and its users have their roles', async () => {
  const [first, second] = [await server.addTenant(), await server.addTenant()];
  await first.owner.POST('/lists', { body: { name: 'Ours' } });
  expect((await second.owner.GET('/lists')).data.items).toEqual([]);
  const [member, admin] = [await first.addUser(), await first.addUser('admin')];
  expect((await member.GET('/me')).data.user).toMatchObject({ id: member.id, role: 'member' });
  expect((await admin.GET('/me')).data).toMatchObject({
    user: { role: 'admin' },
    tenant: { id: first.id },
  });
  await expect(first.addUser('admn')).rejects.toThrow('no role "admn"');
});

test('a device that is offline neither sends nor hears, and catches up when it is back', async () => {
  const { owner } = await server.addTenant();
  const [device, witness] = [await owner.addDevice(), await owner.addDevice()];
  const names = (client) => client.query('lists', { sort: 'name' }).rows.map(({ name }) => name);
  device.goOffline();
  await device.POST('/lists', { body: { name: 'Queued' } });
  await owner.POST('/lists', { body: { name: 'Direct' } });
  await expect.poll(() => names(witness), { timeout: 10_000 }).toEqual(['Direct']);
  expect(await device.sync()).toBe(false);
  expect(device.status()).toMatchObject({ state: 'offline', pending: 1 });
  expect(names(device)).toEqual(['Queued']);

  await device.goOnline();
  expect(names(device)).toEqual(['Direct', 'Queued']);
  expect((await owner.GET('/lists')).data.items).toHaveLength(2);
});

test("waitForJobs waits for a tenant's due jobs, and names one that fails", async () => {
  const { owner, context, waitForJobs } = await server.addTenant();
  const enqueue = (options) =>
    context.write({
      name: 'enqueue',
      locks: users.byId(owner.id),
      apply: (_, unit) => unit.enqueue(job, {}, options),
    });
  await enqueue({ runAt: '2999-01-01T00:00:00Z' });
  await enqueue();
  await waitForJobs();
  expect(run).toHaveBeenCalledOnce();

  run.mockRejectedValue(new Error('The hook is down.'));
  await enqueue();
  await expect
    .poll(() => waitForJobs({ timeoutMs: 50 }).catch(String), { timeout: 10_000 })
    .toMatch(/test\.call.*has failed/);
});

test('the database is its own, is set up first, and is gone after close', async () => {
  const [rows] = await server.app.pawl.store.db.batch([
    { text: 'select count(*)::int from old_app' },
  ]);
  expect(rows[0]).toEqual([0]);
  async function exists() {
    if (engine === 'embedded') return existsSync(settings.PAWL_DATA_DIR);
    const sql = connect(databaseUrl);
    const name = new URL(settings.DATABASE_URL).searchParams.get('dbname');
    const found = await sql`select from pg_database where datname = ${name}`.finally(sql.end);
    return found.length > 0;
  }
  expect(await exists()).toBe(true);
  await server.close();
  expect(await exists()).toBe(false);
});
