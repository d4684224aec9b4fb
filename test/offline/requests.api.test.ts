import { contract } from 'pawl/contract';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useServer } from '../support/server.js';
import {
  eventually,
  household,
  installation,
  numbers,
  rawStores,
  shownTitles,
  withFields,
} from './harness.js';

const server = useServer({ env: { PAWL_LOG_LEVEL: 'silent' } });
const replicas = Object.keys(contract.replicas);

async function requestsOf({ network }, work) {
  const before = network.calls.length;
  await work();
  return network.calls.length - before;
}

test('a sync of every replica is one request, and two with a write', async () => {
  const device = await household(server, { replicas });
  const { client, add, sync } = device;
  expect(replicas.length).toBeGreaterThan(20);
  expect(await requestsOf(device, sync)).toBe(1);
  const { id } = await add(client, 'Milk');
  expect(await requestsOf(device, sync)).toBe(2);
  expect(client.get('items', id)).toMatchObject({ data: { title: 'Milk' }, pending: false });
});

test("a leader's write comes back in the answer to its push", async () => {
  const { client, network, add } = await household(server, { replicas, tabs: undefined });
  await eventually(() => expect(client.status().state).toBe('online'));
  // No request after the push is ever answered.
  network.fault = (call) =>
    network.pushes().some((push) => push !== call) ? new Promise(() => {}) : undefined;
  const { id } = await add(client, 'Milk');
  await eventually(() => expect(client.get('items', id).pending).toBe(false));
});

test("a cache's copy of an earlier answer is not trusted, and not asked for in a loop", async () => {
  const device = await household(server);
  const { client, network, owner, list } = device;
  for (const title of numbers(5)) await owner.create('/items', { listId: list.id, title });
  let copy;
  network.fault = async (call, pass) => {
    copy ??= await (
      await pass(withFields(call, { refresh: { ...call.refresh, limit: 2 } }))
    ).text();
    return new Response(copy);
  };
  expect(await requestsOf(device, () => client.sync())).toBe(2);
  expect([client.status().state, shownTitles(client)]).toEqual(['offline', []]);
  network.fault = undefined;
  await device.sync();
  expect(shownTitles(client)).toEqual(numbers(5));
});

test('a first fill goes on after a restart, and leaves no chunk behind', async () => {
  const { owner, list } = await household(server);
  for (const title of numbers(7)) await owner.create('/items', { listId: list.id, title });
  const first = installation(server, { replicas: ['items'] });
  await first.signIn(owner);
  let rowsSent = 0;
  const pagesOfTwo = (most) => async (call, pass) => {
    if (rowsSent >= most) throw new TypeError('fetch failed');
    const answer = await (
      await pass(withFields(call, { refresh: { ...call.refresh, limit: 2 } }))
    ).json();
    rowsSent += answer.replicas.items.rows.length;
    return Response.json(answer);
  };
  first.network.fault = pagesOfTwo(4);
  await first.client.sync();
  const { client, network, storage, sync } = await first.restart();
  expect(client.query('items')).toMatchObject({ rows: [], asOf: null });
  network.fault = pagesOfTwo(Infinity);
  await sync();
  expect([shownTitles(client), rowsSent]).toEqual([numbers(7), 7]);
  expect((await rawStores(storage)).cache).toHaveLength(3);
});

test('a page size that a hang has halved grows back', async () => {
  const { client, network, clock, sync } = await household(server, { replicas });
  const before = network.calls.length;
  network.fault = () => new Promise(() => {});
  const hung = client.sync();
  await eventually(() => expect(network.calls).toHaveLength(before + 1));
  clock.advance(30_000);
  expect(await hung).toBe(false);
  network.fault = undefined;
  for (const _ of [1, 2]) await sync();
  expect(network.calls.slice(before).map(({ refresh }) => refresh.limit)).toEqual([
    5000, 2500, 5000,
  ]);
});

test('a push size that a 413 has halved grows back', async () => {
  const { client, network, add, sync } = await household(server);
  const addMany = () => Promise.all(numbers(100).map((title) => add(client, title)));
  network.fault = ({ text }) =>
    text.length > 8000 ? new Response('', { status: 413 }) : undefined;
  await addMany();
  await sync();
  network.fault = undefined;
  await addMany();
  await sync();
  expect(network.pushes().at(-1).mutations).toHaveLength(100);
});

test('a replica that the server cannot read holds up neither the others nor an outcome', async () => {
  const { client, owner, add } = await household(server);
  await owner.create('/lists', { name: 'Broken' });
  const { operation } = server.kernel.replicas.get('lists');
  const spy = vi.spyOn(operation, 'serializeRows').mockImplementation(() => {
    throw new Error('on purpose');
  });
  onTestFinished(() => spy.mockRestore());
  const { id, verdict } = await add(client, 'Milk');
  expect(await client.sync()).toBe(false);
  expect(await verdict).toEqual({ outcome: 'applied' });
  expect(client.get('items', id).pending).toBe(false);
  expect(client.status()).toMatchObject({ state: 'online', problem: { code: 'internal_error' } });
});

test("a disabled user's device gets no page with its push", async () => {
  const owner = await server.tenant();
  const member = await owner.colleague();
  const device = await member.device();
  const more = { backlog: 1, refresh: { cursors: { lists: '' }, limit: 10 } };
  expect((await device.send([], more)).body.replicas.lists.rows).toEqual([]);
  await owner.patch(`/users/${member.userId}`, { disabled: true });
  expect((await device.send([], more)).body).not.toHaveProperty('replicas');
});
