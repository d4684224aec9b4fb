import { v7 } from 'uuid';
import { beforeEach, expect, test, vi } from 'vitest';
import { schedulePruning } from '../../src/server/features/pruning/prune.js';
import { useServer } from '../support/server.js';
import { labApi, quietly } from './lab/api.js';

const hooks = {};
const server = useServer({ api: labApi(hooks), env: quietly });
let owner, note, path;

beforeEach(async () => {
  hooks.job = undefined;
  owner = await server.tenant();
  note = await owner.create('/notes', { title: 'Private text' });
  path = `/notes/${note.id}`;
});

test("a record's stream opens with its version, follows it, and ends with it", async () => {
  const stream = await owner.events(`${path}/events`);
  await stream.until({ type: 'current', version: 1 });
  await owner.patch(
    path,
    { title: 'New' },
    { version: 1, headers: { 'x-correlation-id': 'edit-1' } },
  );
  await stream.until({ type: 'changed', version: 2 });
  await owner.post(`${path}/faults/targeted`);
  await stream.until({ type: 'refreshed', version: 2 });
  await owner.delete(path);
  await stream.ended;
  expect(stream.events.at(-1).type).toBe('gone');
  expect(stream.events.every((event) => 'version' in event && 'correlationId' in event)).toBe(true);
});

test('an event names the request that caused it', async () => {
  const stream = await owner.events('/sync/events');
  await owner.patch(
    path,
    { title: 'New' },
    { version: 1, headers: { 'x-correlation-id': 'edit-1' } },
  );
  await stream.until({
    type: 'changed',
    version: 2,
    correlationId: 'edit-1',
    data: { kind: 'notes', id: note.id, operation: 'editNote' },
  });
  stream.close();
});

test('an unshare ends the stream, and what follows reaches neither the former reader nor a stranger', async () => {
  const [reader, stranger, foreigner] = [
    await owner.colleague(),
    await owner.colleague('admin'),
    await server.tenant(),
  ];
  const scoped = await owner.device({ scope: { areaId: v7() } });
  await owner.patch(path, { areaId: v7() }, { version: 1 });
  await owner.put(`${path}/readers/${reader.userId}`);
  const settled = await owner.events('/sync/events');
  await owner.create('/cards', { text: '' });
  // Signals keep their order, so the card's is the last of the set-up. A stream's first event names
  // every replica, and does not count.
  const refreshed = () => settled.events.slice(1).flatMap(({ data }) => data.replicas ?? []);
  await expect.poll(refreshed, { timeout: 15_000, interval: 10 }).toContain('cards');

  const own = await reader.events(`${path}/events`);
  const [former, ...strangers] = await Promise.all(
    [reader, stranger, scoped, foreigner].map((user) => user.events('/sync/events')),
  );
  await owner.delete(`${path}/readers/${reader.userId}`);
  await own.ended;
  await former.until({ type: 'refresh', data: { replicas: ['notes'] } });
  await owner.patch(path, { title: 'Secret' }, { version: 2 });
  await settled.until({ version: 3 });
  await owner.create('/cards', { text: 'Private text' });
  await foreigner.create('/cards', { text: '' });
  // What a stream has not heard before its tenant's card, it never will.
  for (const stream of [former, ...strangers])
    await stream.until({ data: { replicas: ['cards'] } });

  expect(own.events.map(({ type, version }) => [type, version])).toEqual([
    ['current', 2],
    ['gone', 2],
  ]);
  expect(former.events.slice(1).map(({ type, version }) => [type, version])).toEqual([
    ['gone', 0],
    ['refresh', 0],
    ['refresh', 0],
  ]);
  expect(strangers.map(({ events }) => events.length)).toEqual([2, 2, 2]);
  expect(JSON.stringify(settled.events)).not.toMatch(/Secret|Private/);
  for (const stream of [settled, former, ...strangers]) stream.close();
});

test('plain SQL is signalled too', async () => {
  const stream = await owner.events(`${path}/events`);
  await server.sql(`update notes set title = 'By SQL' where id = $1`, note.id);
  await stream.until({ type: 'changed', version: 2 });
  stream.close();
});

test('a job is queued with its request or not at all, and runs again after a failure', async () => {
  hooks.job = vi.fn().mockRejectedValueOnce(new Error('on purpose'));
  const stream = await owner.events(`${path}/events`);
  expect((await owner.post(`${path}/faults/jobThenRefuse`)).status).toBe(422);
  await owner.post(`${path}/faults/job`, undefined, { headers: { 'x-correlation-id': 'asked' } });
  await stream.until({ type: 'changed', version: 2, correlationId: 'asked' });
  await expect.poll(() => server.sql('select from pawl.jobs')).toEqual([]);
  expect(hooks.job).toHaveBeenCalledTimes(2);
  stream.close();
});

test('pruning runs as a job', async () => {
  await owner.delete(path);
  await server.sql(`update pawl.past_rows set at = now() - interval '46 days'`);
  await server.sql(`update pawl.installation set pruned_at = now() - interval '7 hours'`);
  await schedulePruning(server.kernel.store.db);
  await expect
    .poll(() => server.sql('select from pawl.past_rows'), { timeout: 10_000 })
    .toEqual([]);
});
