import { readFileSync } from 'node:fs';
import { contract } from 'pawl/contract';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { allOf, eventually, household, installation, laxContract } from './harness.js';

const server = useServer();

test('a client that has just opened is not online until the server has answered', async () => {
  const { restart, network } = await household(server);
  network.online = false;
  const { client, sync } = await restart();
  expect(client.status().state).toBe('syncing');
  await client.sync();
  expect(client.status().state).toBe('offline');
  network.online = true;
  await sync();
  expect(client.status().state).toBe('online');
});

test('a new tab beside an idle leader is online long before the next poll', async () => {
  const { client, clock, tab } = await household(server, { tabs: undefined });
  await eventually(() => expect(client.status()).toMatchObject({ state: 'online', leader: true }));
  const other = await tab({ tabs: () => ({ announce() {}, leave() {} }) });
  await clock.runUntil(() => expect(other.client.status().state).toBe('online'), 50);
  expect(other.client.status().leader).toBe(false);
  expect(clock.monotonic).toBeLessThan(4 * 60_000);
});

test('a sign-in that gets no answer names CORS as a possible cause', async () => {
  const { client, network } = installation(server);
  network.online = false;
  const { error } = await client.signIn({ email: 'owner@example.com', password: 'your-password' });
  expect(error.code).toBe('offline_unavailable');
  expect(error.detail).toContain('PAWL_CORS_ORIGINS');
});

test('the snippet of docs/offline.md submits a refused list and its dependents again', async () => {
  const { client, owner, sync } = await household(server, { contract: laxContract });
  const { id: listId } = await client.POST('/lists', { body: { name: '' } });
  const { id: itemId } = await client.POST('/items', { body: { listId, title: 'Milk' } });
  await client.PATCH('/items/{itemId}', { params: { path: { itemId } }, body: { title: 'Oats' } });
  await sync();
  expect(client.refused()).toHaveLength(3);

  const page = readFileSync('docs/offline.md', 'utf8');
  const [, source] = /```ts\n(async function resubmitDependents.*?)```/s.exec(page);
  const script = ts.transpile(source, { target: ts.ScriptTarget.ESNext });
  await new (async () => {}).constructor('pawl', 'contract', script)(client, contract);
  await sync();
  expect(client.refused()).toEqual([]);
  expect(await allOf(owner, '/items')).toMatchObject([{ id: itemId, listId, title: 'Oats' }]);
});
