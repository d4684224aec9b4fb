import { defineJob, runJob } from 'pawl/server';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../../scripts/support/cluster.js';
import { postgresPrograms } from '../../scripts/support/programs.js';
import { startOwn, withListSteps } from './holdable.js';

const soon = { timeout: 30_000 };

test('two servers answer 503 while PostgreSQL is down, then resume events, jobs and revokes', async ({
  skip,
}) => {
  skip(!postgresPrograms(), 'install PostgreSQL: this crashes its own');
  const cluster = await startCluster();
  onTestFinished(cluster.stop);
  const [job, ran] = [defineJob('test.note'), []];
  let mayRun = false;
  const api = withListSteps(
    {
      apply({ body: { name } }, blank, { enqueue }) {
        enqueue(job, name);
        return { ...blank, name };
      },
    },
    [runJob(job, async (name) => void (mayRun ? ran.push(name) : expect.unreachable()))],
  );
  const options = {
    api,
    database: { env: { DATABASE_URL: cluster.url } },
    env: { PAWL_LOG_LEVEL: 'silent' },
  };
  const [one, two] = [await startOwn(options), await startOwn(options)];
  const owner = await one.tenant();
  const device = (await owner.device()).on(two);
  await owner.create('/lists', { name: 'Before' });
  const { cursor } = await device.replica('lists').page();
  // Flushes the log. A cursor that has seen more of it than a crash leaves must reset.
  await one.sql('checkpoint');
  const before = await device.events('/sync/events');

  cluster.crash();
  mayRun = true;
  const answers = await Promise.all([
    owner.get('/health'),
    owner.get('/lists'),
    owner.post('/lists', { name: 'During' }),
    owner.post('/sessions', { email: 'owner@example.com', password: 'any-password-at-all' }),
    device.post('/sync/push', { mutations: [] }),
    device.get('/sync/replicas/lists'),
  ]).finally(cluster.start);
  expect(answers.map(({ status, headers }) => [status, headers['retry-after']])).toEqual(
    Array(6).fill([503, '1']),
  );

  // A stream may have missed signals, so it ends and its client catches up.
  await before.ended;
  for (const caller of [owner, device])
    await expect.poll(async () => (await caller.get('/health')).status, soon).toBe(200);
  // Until the server listens again, which ends its streams once more.
  let after;
  await expect
    .poll(async () => {
      after = await device.events('/sync/events');
      await owner.create('/lists', { name: 'After' });
      const heard = after.until({ type: 'refresh', correlationId: '' }).catch(() => {});
      return Promise.race([heard, after.ended]);
    }, soon)
    .toBeDefined();
  await expect.poll(() => [...new Set(ran)].sort(), soon).toEqual(['After', 'Before']);
  const page = (await device.get(`/sync/replicas/lists?cursor=${cursor}`)).body;
  expect([page.reset, page.rows[0].name]).toEqual([false, 'After']);

  await owner.post(`/devices/${device.deviceId}/revoke`);
  expect((await device.get('/me')).body.code).toBe('device_revoked');
  await after.ended;
}, 120_000);
