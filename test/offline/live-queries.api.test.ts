import { householdEffects } from 'pawl/effects/household';
import { expect, test, vi } from 'vitest';
import { store } from '../lists/specimens/agreement.js';
import { specimensApi, specimensContract } from '../lists/specimens/api.js';
import { deviceOf, fromRest, tableOf } from '../lists/support.js';
import { useServer } from '../support/server.js';
import { holdAnswer, household, numbers, withFields } from './harness.js';

const server = useServer();
const specimens = useServer({ api: specimensApi });
const onItem = (itemId, body) => ({ params: { path: { itemId } }, body });
const titlesOf = ({ rows }) => rows.map(({ title }) => title);

test('with thousands of pending writes, each change runs only its own effect and tests only its own row', async () => {
  const createItem = vi.fn(householdEffects.createItem);
  const device = await household(server, { effects: { createItem } });
  const { client, add, owner, list, network } = device;
  const [edited, deleted] = await Promise.all(numbers(300).map((title) => add(client, title)));
  await device.sync();
  const other = (await device.tab()).client;
  // The writes are queued while a refresh with two rows is on its way.
  await owner.patch(`/items/${edited.id}`, { title: '7' });
  await owner.create('/items', { listId: list.id, title: '7' });
  const held = holdAnswer(network, ({ refresh }) => refresh);
  const syncing = client.sync();
  await held.reached;
  await client.PATCH('/items/{itemId}', onItem(deleted.id, { title: 'refused' }));
  await owner.delete(`/items/${deleted.id}`);
  const queued = await Promise.all(numbers(2000).map((title) => add(client, title)));
  await other.cancel('');
  const [tested, heard] = [new Set(), vi.fn()];
  for (const tab of [client, other])
    for (const title of numbers(20))
      tab.watch('items', { where: (row) => tested.add(row.id) && row.title === title }, heard);

  async function costOf(change) {
    tested.clear();
    for (const spy of [createItem, heard]) spy.mockClear();
    await change();
    await other.cancel('');
    return { effects: createItem.mock.calls.length, rows: tested.size };
  }

  expect(await costOf(() => add(client, '7'))).toEqual({ effects: 2, rows: 1 });
  expect(heard.mock.calls.map(([read]) => titlesOf(read).length)).toEqual([3, 3]);
  expect(await costOf(() => client.cancel(queued[7].mutationId))).toEqual({ effects: 0, rows: 0 });
  expect(heard.mock.calls.map(([read]) => titlesOf(read).length)).toEqual([2, 2]);

  network.online = false;
  expect(await costOf(() => Promise.all([held.release(), syncing]))).toEqual({
    effects: 0,
    rows: 2,
  });
  expect(other.query('items', { where: { title: '7' } }).rows).toHaveLength(4);

  // The server gets only the first write, and refuses it.
  network.online = true;
  network.fault = async (call, pass) => {
    if (call.mutations.length === 0) return undefined;
    if (client.refused().length > 0) throw new TypeError('fetch failed');
    return pass(withFields(call, { mutations: call.mutations.slice(0, 1) }));
  };
  expect(await costOf(() => client.sync())).toEqual({ effects: 0, rows: 1 });
  expect(other.status()).toMatchObject({ pending: 2000, refused: 1 });
});

test('a watch is not called for a change outside its result, and keeps its unchanged rows', async () => {
  const { client, add } = await household(server);
  for (const title of 'abc') await add(client, title);
  const seen = [];
  client.watch('items', { sort: 'title', limit: 2 }, (read) => seen.push(read));
  await add(client, 'd');
  await client.POST('/lists', { body: { name: 'Other' } });
  expect(seen).toHaveLength(1);
  await client.DELETE('/items/{itemId}', onItem(seen[0].rows[0].id));
  expect(seen.map(titlesOf)).toEqual([
    ['a', 'b'],
    ['b', 'c'],
  ]);
  expect(seen[1].rows[0]).toBe(seen[0].rows[1]);
});

test('a live query is right after hundreds of changes at once, and after more than are kept', async () => {
  const { client, add } = await household(server);
  const query = { sort: 'points', descending: true, limit: 2 };
  const [read, changes] = [client.liveQuery('items', query), client.changes('items')];
  expect([read().rows, changes()]).toEqual([[], undefined]);
  const [first] = await Promise.all(numbers(200).map((n) => add(client, n, { points: Number(n) })));
  expect([titlesOf(read()), changes().size]).toEqual([['199', '198'], 200]);
  await client.PATCH('/items/{itemId}', onItem(first.id, { points: 500 }));
  // Each delete of the list and each cancel changes all 200 rows.
  for (const _ of numbers(55)) {
    const path = { listId: client.query('lists').rows[0].id };
    const { mutationId } = await client.DELETE('/lists/{listId}', { params: { path } });
    await client.cancel(mutationId);
  }
  expect([titlesOf(read()), changes()]).toEqual([['0', '199'], undefined]);
});

test('a comparison that never says "equal", and a test that throws once, lose no row', async () => {
  const { client, add, errors } = await household(server);
  const items = await Promise.all(numbers(9).map((title) => add(client, title)));
  let throws = false;
  const where = () => {
    if (throws) throw new Error('Not now');
    return true;
  };
  let titles;
  const sort = (a, b) => (a.points > b.points ? 1 : -1);
  client.watch('items', { where, sort }, (read) => {
    titles = titlesOf(read).toSorted().join('');
  });
  await client.DELETE('/items/{itemId}', onItem(items[4].id));
  expect(titles).toBe('01235678');
  throws = true;
  await add(client, 'a');
  expect(errors.splice(0)[0].message).toBe('Not now');
  throws = false;
  await add(client, 'b');
  expect(titles).toBe('01235678ab');
});

test.each([
  [{ 'points.gte': 'many' }, '/points.gte must be a whole number.'],
  [{ q: 'x'.repeat(201) }, '/q must have at most 200 characters.'],
  [{ colour: 'red' }, '/colour is no filter, sort or search of this replica.'],
  [{ sort: '-notes' }, expect.stringContaining('/sort must be fields out of title')],
])('a bad parameter gives no rows and an error that names it: %#', async (query, detail) => {
  const { client, add } = await household(server);
  await add(client, 'Milk');
  expect(client.query('items', query)).toMatchObject({
    rows: [],
    error: { code: 'validation_failed', detail },
  });
});

test("a query has the rows and the order of another API's list", async () => {
  const user = await specimens.tenant();
  await store(specimens, user, [
    { name: 'Émile', urgency: 'high', price: '9.5', code: 'AB1' },
    { name: 'end', urgency: 'low', price: '10', code: 'AB1' },
    { name: 'Äpfel', urgency: 'medium', price: '100' },
    { name: 'apfel', urgency: 'low' },
  ]);
  const device = await deviceOf(specimens, user, tableOf(await specimensContract()));
  for (const query of [
    { sort: 'urgency' },
    { sort: '-price' },
    { sort: 'name', limit: 3 },
    { sort: '-urgency,name', 'price.gt': '9.50' },
    { sort: 'name', code: 'ab-1', q: 'E' },
  ]) {
    const { items } = await fromRest(user, '/specimens')(query);
    expect(items.length).toBeGreaterThan(1);
    expect(device.query('specimens', query).rows).toEqual(items);
  }
});
