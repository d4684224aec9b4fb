import {
  BTreeIndex,
  count,
  createCollection,
  createLiveQueryCollection,
  createTransaction,
  eq,
  sum,
} from '@tanstack/db';
import { replicaCollectionOptions } from 'pawl/tanstack';
import { expect, onTestFinished, test } from 'vitest';
import { useServer } from '../support/server.js';
import { hourMs, household } from './harness.js';

const server = useServer();

async function setUp() {
  const device = await household(server);
  const { client, add, sync } = device;
  await add(client, 'Milk', { points: 2 });
  await sync();
  // The collections must open the client by themselves.
  await client.close();
  const [items, lists] = ['items', 'lists'].map((name) =>
    createCollection(replicaCollectionOptions(client, name)),
  );
  items.createIndex((item) => item.listId, { indexType: BTreeIndex });
  lists.createIndex((list) => list.id, { indexType: BTreeIndex });
  const joined = createLiveQueryCollection((q) =>
    q
      .from({ item: items })
      .innerJoin({ list: lists }, ({ item, list }) => eq(item.listId, list.id))
      .orderBy(({ item }) => item.title)
      .select(({ item, list }) => ({ title: item.title, list: list.name })),
  );
  const totals = createLiveQueryCollection((q) =>
    q
      .from({ item: items })
      .groupBy(({ item }) => item.listId)
      .select(({ item }) => ({ id: item.listId, items: count(item.id), points: sum(item.points) })),
  );
  const collections = [joined, totals, items, lists];
  onTestFinished(async () => {
    for (const collection of collections) await collection.cleanup();
  });
  await Promise.all([joined.preload(), totals.preload()]);
  const shown = () => [
    ...joined.toArray.map(({ list, title }) => `${list}: ${title}`),
    ...totals.toArray.map(({ items, points }) => `${items} for ${points}`),
  ];
  return { ...device, items, collections, shown };
}

test('a join and an aggregate follow pending writes, a refusal and a refresh', async () => {
  const { client, owner, list, add, sync, shown, items } = await setUp();
  expect(shown()).toEqual(['Groceries: Milk', '1 for 2']);
  const [milk] = items.toArray;

  await add(client, 'Bread', { points: 3 });
  const onMilk = { params: { path: { itemId: milk.id } } };
  await client.PATCH('/items/{itemId}', { ...onMilk, body: { points: 10 } });
  expect(shown()).toEqual(['Groceries: Bread', 'Groceries: Milk', '2 for 13']);

  await owner.delete(`/items/${milk.id}`);
  await owner.patch(`/lists/${list.id}`, { name: 'Market' });
  await sync();
  expect(client.refused()).toHaveLength(1);
  expect(shown()).toEqual(['Market: Bread', '1 for 3']);
});

test.each([
  ['a sign-out', ({ client }) => client.signOut()],
  ['the offline limit', ({ client, clock }) => client.cancel('', clock.advance(25 * hourMs))],
])('%s empties the collections and their live queries, until a sign-in', async (_, lock) => {
  const device = await setUp();
  const { client, add, collections, shown, signIn, owner, sync } = device;
  await add(client, 'Bread', { points: 3 });
  await lock(device);
  expect(client.status().state).toBe('locked');
  expect(collections.map(({ toArray }) => toArray)).toEqual([[], [], [], []]);
  await signIn(owner);
  await sync();
  expect(shown()).toEqual(['Groceries: Bread', 'Groceries: Milk', '2 for 5']);
});

test('a write to the collection itself is refused, also in a transaction, so none can outlast a lock', async () => {
  const { client, items, collections } = await setUp();
  const [{ id }] = items.toArray;
  const rename = () => items.update(id, (item) => Object.assign(item, { title: 'Oat milk' }));
  expect(rename).toThrow();
  const transaction = createTransaction({ mutationFn: () => new Promise(() => {}) });
  expect(() => transaction.mutate(rename)).toThrow('Write through the offline client');
  await client.signOut();
  expect(collections.map(({ toArray }) => toArray)).toEqual([[], [], [], []]);
});
