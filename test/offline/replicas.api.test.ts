import { contract } from 'pawl/contract';
import { memoryStorage } from 'pawl/offline';
import { expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import {
  cleared,
  deviceOf,
  eventually,
  holdAnswer,
  household,
  installation,
  isItemsPage,
  numbers,
  rawStores,
  shownTitles,
  tamper,
  withFields,
} from './harness.js';

const server = useServer();
const onItem = (itemId) => ({ params: { path: { itemId } } });

/** Makes the server page by two rows. */
const smallPages = (call, pass) =>
  call.refresh && pass(withFields(call, { refresh: { ...call.refresh, limit: 2 } }));

test('queries filter, sort and say how fresh they are', async () => {
  const { client, owner, list, add, sync } = await household(server);
  await owner.create('/items', { listId: list.id, title: 'b', points: 2, notes: 'x' });
  await owner.create('/items', { listId: list.id, title: 'C', points: 10 });
  await sync();
  const before = client.query('items');
  expect(before).toMatchObject({ pending: false, truncated: false });
  expect(Math.abs(Date.parse(before.asOf) - Date.now())).toBeLessThan(30_000);
  expect(client.query('items')).toBe(before);
  expect(() => Object.assign(before.rows[0], { title: 'edited in place' })).toThrow(TypeError);

  const seen = [];
  const stop = client.watch('items', { sort: 'title' }, ({ rows }) => seen.push(rows.length));
  await add(client, 'a', { points: 2 });
  stop();
  const titles = (query) =>
    client
      .query('items', query)
      .rows.map(({ title }) => title)
      .join('');
  expect(seen).toEqual([2, 3]);
  expect(titles({ sort: 'title' })).toBe('abC');
  expect(titles({ sort: 'points', descending: true, limit: 1 })).toBe('C');
  expect(titles({ sort: 'notes', descending: true })).toBe('baC');
  expect(titles({ where: { points: 2, notes: undefined } })).toBe('ba');
  expect(titles({ where: (item) => client.isPending(item) })).toBe('a');
  expect(client.query('items').pending).toBe(true);
});

test('a refresh that changes no row gives a watch the new time and the same rows', async () => {
  const { client, add } = await household(server);
  await add(client, 'Milk');
  await client.sync();
  const seen = [];
  client.watch('items', { sort: 'title' }, (read) => seen.push(read));
  await client.sync();
  expect(seen.at(-1).asOf > seen[0].asOf).toBe(true);
  expect(seen.at(-1).rows).toBe(seen[0].rows);
});

test('GET answers from a replica offline, and any other read fails by name', async () => {
  const { client, network, list, add } = await household(server);
  const { id } = await add(client, 'Milk');
  expect((await client.GET('/me')).data.via).toBe('device');
  network.online = false;
  expect(await client.GET('/items/{itemId}', onItem(id))).toMatchObject({
    data: { id },
    pending: true,
  });
  const listed = (listId) => client.GET('/items', { params: { query: { listId } } });
  expect((await listed(list.id)).data).toMatchObject({ items: [{ id }], nextCursor: null });
  expect((await listed(id)).data.items).toEqual([]);
  await client.DELETE('/items/{itemId}', onItem(id));
  expect((await client.GET('/items/{itemId}', onItem(id))).error.code).toBe('not_found');
  for (const path of ['/me', '/rewards'])
    expect((await client.GET(path)).error.code).toBe('offline_unavailable');
});

test("a signal brings another's write, with no time passing", async () => {
  const { client, owner, list } = await household(server, { tabs: undefined });
  await owner.create('/items', { listId: list.id, title: 'Theirs' });
  await eventually(() => expect(shownTitles(client)).toEqual(['Theirs']));
});

const eventStream = { headers: { 'content-type': 'text/event-stream' } };

test.each([
  ['is buffered', () => new Response(new ReadableStream(), eventStream)],
  ['closes at once', () => new Response('', eventStream)],
])('when the stream %s, polling converges and reconnects back off', async (_, broken) => {
  const owner = await server.tenant();
  const { client, network, clock, signIn } = installation(server, {
    tabs: undefined,
    random: () => 1,
  });
  const openedMs = [];
  network.fault = ({ path }) =>
    path === '/sync/events' ? openedMs.push(clock.monotonic) && broken() : undefined;
  await signIn(owner);
  await eventually(() => expect(client.status().state).toBe('online'));
  await clock.runUntil(() => expect(openedMs).toHaveLength(6), 500);
  await owner.create('/lists', { name: 'Theirs' });
  await clock.runUntil(() => expect(client.query('lists').rows).toHaveLength(1), 500);
  expect(openedMs[5] - openedMs[4]).toBeGreaterThan(openedMs[1] - openedMs[0] + 6000);
});

test('the stream opens again as soon as a round gets through, and no answer may be cached', async () => {
  const owner = await server.tenant();
  const { client, network, clock, signIn, sync } = installation(server, { tabs: undefined });
  network.fault = ({ path }) => (path === '/sync/events' ? new Response('') : undefined);
  await signIn(owner);
  network.online = false;
  await clock.runUntil(() => expect(client.status().state).toBe('offline'));
  expect(await client.sync()).toBe(false);
  Object.assign(network, { online: true, fault: undefined });
  await sync();

  // The clock stands still, so neither a back-off nor a poll can end.
  await owner.create('/lists', { name: 'Theirs' });
  await eventually(() => expect(client.query('lists').rows).toHaveLength(1));
  expect(new Set(network.calls.map(({ request }) => request.cache))).toEqual(new Set(['no-store']));
});

test('a page that arrives after a later push and refresh takes nothing back', async () => {
  const { client, network, owner, add, sync, tab } = await household(server);
  const { id } = await add(client, 'Old');
  await sync();
  await owner.patch(`/items/${id}`, { notes: 'so that the late page has the row' });
  const held = holdAnswer(network, isItemsPage);
  const late = client.sync();
  await held.reached;
  await client.PATCH('/items/{itemId}', { ...onItem(id), body: { title: 'New' } });
  const seen = new Set();
  client.subscribe(() => seen.add(shownTitles(client).join()));
  await (await tab()).sync();
  held.release();
  await late;
  expect([...seen]).toEqual(['New']);
  expect(client.get('items', id)).toMatchObject({ data: { title: 'New' }, pending: false });
});

test('an applied write stays shown while its refresh fails, and while a paged one skips it', async () => {
  const { client, network, owner, list, add, sync } = await household(server);
  for (const title of numbers(4)) await owner.create('/items', { listId: list.id, title });
  const { id, verdict } = await add(client, 'Mine');
  const seen = new Set();
  client.subscribe(() => seen.add(client.get('items', id).data?.title));
  network.fault = (call, pass) =>
    isItemsPage(call) ? new Response('', { status: 502 }) : smallPages(call, pass);
  expect(await client.sync()).toBe(false);
  expect(await verdict).toEqual({ outcome: 'applied' });

  let pages = 0;
  network.fault = async (call, pass) => {
    if (isItemsPage(call) && ++pages === 1) await owner.patch(`/items/${id}`, { notes: 'again' });
    return smallPages(call, pass);
  };
  await sync();
  expect([...seen]).toEqual(['Mine']);
  expect(client.get('items', id)).toMatchObject({ data: { notes: 'again' }, pending: false });
});

test('a fill shows its progress, goes on after a failure, and is never shown in part', async () => {
  const { owner, list } = await household(server);
  for (const title of numbers(5)) await owner.create('/items', { listId: list.id, title });
  const { client, network, signIn, sync } = installation(server, { replicas: ['items'] });
  await signIn(owner);
  let pages = 0;
  network.fault = (call, pass) =>
    isItemsPage(call) && ++pages === 3 ? new Response('', { status: 502 }) : smallPages(call, pass);
  await client.sync();
  expect(client.status()).toMatchObject({ unfilled: 1, fetchedRows: 4 });
  expect(client.query('items')).toMatchObject({ rows: [], asOf: null });
  await sync();
  expect([shownTitles(client), pages]).toEqual([numbers(5), 5]);
});

test('a refresh rewrites only the chunks that changed, and another tab follows it', async () => {
  const [memory, written] = [memoryStorage(), []];
  const commit = (head, changes) => {
    written.push(...changes.filter(({ store, key }) => store === 'cache' && key));
    return memory.commit(head, changes);
  };
  const { client, owner, add, sync, tab, clock } = await household(server, {
    storage: { ...memory, commit },
  });
  const added = await Promise.all(numbers(1000).map((title) => add(client, title)));
  await sync();
  const other = await tab();
  await owner.patch(`/items/${added[300].id}`, { title: 'Changed' });
  await owner.delete(`/items/${added[301].id}`);
  written.length = 0;
  await sync();
  // One chunk, its ordinals, and the catalogue.
  expect(written).toHaveLength(3);
  const expected = numbers(1000).toSpliced(300, 2, 'Changed');
  await clock.runUntil(() => expect(shownTitles(other.client)).toEqual(expected));
  expect(shownTitles((await tab()).client)).toEqual(expected);
});

test('a reset replaces the replica', async () => {
  const { owner, list } = await household(server);
  const member = await owner.colleague();
  const { id } = await owner.create('/items', { listId: list.id, title: 'Gone' });
  const { client, sync } = await deviceOf(server, member);
  await owner.delete(`/items/${id}`);
  await owner.patch(`/users/${member.userId}`, { role: 'admin' });
  await sync();
  expect(shownTitles(client)).toEqual([]);
});

test('the server names the shapes that the generated table has, so no row needs a check', async () => {
  const owner = await server.tenant();
  for (const [name, { shape }] of Object.entries(contract.replicas))
    expect((await owner.get(`/sync/replicas/${name}`)).body.shape, name).toBe(shape);
});

test('a replica that the server does not serve stays unknown, and holds up no other', async () => {
  const { client } = await household(server, { replicas: ['lists', 'switchedOff'] });
  expect(client.status().state).toBe('online');
  expect([client.query('lists').rows.length, client.query('switchedOff').asOf]).toEqual([1, null]);
});

test.each(['the cache', 'one chunk'])(
  'without %s, a replica is unknown until it is refilled',
  async (lost) => {
    const { client, storage, add, sync, tab } = await household(server);
    await add(client, 'Milk');
    await sync();
    await client.close();
    const [key] = (await rawStores(storage)).cache.at(-2);
    await tamper(
      storage,
      lost === 'one chunk' ? [{ store: 'cache', from: key, to: key }] : cleared('cache'),
    );
    const next = await tab();
    expect(next.client.query('items')).toMatchObject({ rows: [], asOf: null });
    await next.sync();
    expect(shownTitles(next.client)).toEqual(['Milk']);
  },
);
