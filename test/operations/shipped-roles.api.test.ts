import { v7 } from 'uuid';
import { beforeAll, describe, expect, test } from 'vitest';
import { examplesIn } from '../../scripts/support/examples.js';
import { installation } from '../offline/harness.js';
import { itemsOf, openShop, verdictsOf } from '../retail/shop.js';
import { named, operations, runExample } from '../support/examples.js';
import { useServer } from '../support/server.js';

const server = useServer();
const privateOperations = operations.filter(({ tags }) => /Household|Trips/.test(tags.join()));
const privateReplicas = privateOperations.flatMap(({ replica }) => replica?.of ?? []);
const newTrip = named('createTrip').body.example;
const codeOf = async (response) => (await response).body.code;

let owner, shop;

beforeAll(async () => {
  owner = await server.tenant();
  await owner.post('/sample-data');
  shop = await openShop(owner);
});

describe.each([
  [
    'a cashier',
    async (user) => {
      await owner.patch(`/users/${user.userId}`, { role: 'cashier' });
      return user.device();
    },
  ],
  ["a member's till", (user) => user.device({ scope: { legalEntityId: shop.legalEntityId } })],
])('%s', (_, enrol) => {
  let till, trip;

  beforeAll(async () => {
    const user = await owner.colleague();
    trip = await user.create('/trips', { ...newTrip, id: v7() });
    await user.put(`/trips/${trip.id}/members/${owner.userId}`, { role: 'editor' });
    till = await enrol(user);
  });

  test('works the till', async () => {
    const card = await till.create('/cards', shop.cardBody(1000));
    await till.create(`/cards/${card.id}/redemptions`, { amount: 600 });
    const results = await till.push({ operationId: 'createSale', body: shop.saleBody() });
    expect(verdictsOf(results)).toEqual(['applied']);
    const products = till.replica('products');
    await products.refresh();
    expect(products.rows.has(shop.product.id)).toBe(true);
  });

  test('can call or push no operation of the household or of trips', async () => {
    expect(privateOperations.length).toBeGreaterThan(60);
    for (const operation of privateOperations)
      expect((await runExample(till, operation, v7())).status, operation.id).toBe(403);
    const results = await till.push(
      ...privateOperations
        .filter(({ offline }) => offline)
        .map((operation) => ({
          operationId: operation.id,
          params: examplesIn(operation, 'path'),
          body: operation.body?.example,
          version: operation.guarded ? 1 : undefined,
        })),
    );
    expect(new Set(verdictsOf(results))).toEqual(new Set(['forbidden']));
  });

  test('reads none of their replicas or trails, and no other user', async () => {
    for (const name of privateReplicas)
      expect(await codeOf(till.get(`/sync/replicas/${name}`)), name).toBe('forbidden');
    const [list] = await itemsOf(owner, '/lists');
    for (const path of [`/trail/lists/${list.id}`, `/trail/trips/${trip.id}`])
      expect([(await owner.get(path)).status, (await till.get(path)).status]).toEqual([200, 404]);
    const users = till.replica('users');
    await users.refresh();
    expect([...users.rows.keys()]).toEqual([till.userId]);
  });

  test('hears no event of them', async () => {
    const stream = await till.events('/sync/events');
    await stream.until({ type: 'refresh' });
    await owner.create('/lists', { name: 'Presents' });
    const edit = await owner.patch(`/trips/${trip.id}`, { title: 'Secret' }, { version: 1 });
    expect(edit.status).toBe(200);
    await shop.sell();
    await stream.until({ data: { replicas: ['sales'] } });
    stream.close();
    const kinds = stream.events.flatMap(({ data }) => data.replicas ?? data.kind);
    expect(kinds.filter((kind) => privateReplicas.includes(kind))).toEqual([]);
  });
});

test("a device drops its rows when its user's role changes, and gets them back", async () => {
  const user = await owner.colleague();
  const replicas = ['lists', 'products', 'users'];
  const device = installation(server, { replicas, tabs: undefined });
  const holds = (expected) =>
    device.clock.runUntil(() => {
      expect(replicas.map((name) => device.client.query(name).rows.length > 1)).toEqual(expected);
      expect(device.client.status()).toMatchObject({ state: 'online', unfilled: 0 });
    });
  await owner.create('/lists', { name: 'Chores' });
  await device.signIn(user);
  await holds([true, true, true]);
  await owner.patch(`/users/${user.userId}`, { role: 'cashier' });
  await holds([false, true, false]);
  expect(device.client.query('lists')).toMatchObject({ rows: [], asOf: null });
  await device.sync();
  await owner.patch(`/users/${user.userId}`, { role: 'child' });
  await holds([true, false, true]);
});

test('a child earns and spends points, but sets neither points nor costs', async () => {
  const child = await owner.colleague('child');
  const { id: listId } = await child.create('/lists', { name: 'Mine' });
  const own = await child.create('/items', { listId, title: 'Free', points: 0 });
  const chore = await owner.create('/items', { listId, title: 'Dishes', points: 5 });
  const reward = await owner.create('/rewards', { title: 'Film', cost: 5 });
  const tries = await Promise.all([
    child.post('/items', { listId, title: 'Breathe', points: 100 }),
    child.patch(`/items/${own.id}`, { points: 100 }),
    child.patch(`/items/${chore.id}`, { points: 0 }),
    child.post('/rewards', { title: 'Pony', cost: 1 }),
    child.patch(`/rewards/${reward.id}`, { cost: 1 }),
    child.delete(`/rewards/${reward.id}`),
    child.post('/cards', shop.cardBody(100)),
  ]);
  expect(tries.map(({ status }) => status)).toEqual(tries.map(() => 403));

  const results = await (await child.device()).push(
    { operationId: 'updateItem', params: { itemId: chore.id }, body: { points: 100 } },
    { operationId: 'updateReward', params: { rewardId: reward.id }, body: { cost: 1 } },
    { operationId: 'updateItem', params: { itemId: chore.id }, body: { notes: 'Ok', points: 5 } },
    { operationId: 'completeItem', params: { itemId: chore.id } },
    { operationId: 'claimReward', body: { id: v7(), rewardId: reward.id } },
  );
  expect(verdictsOf(results)).toEqual(['forbidden', 'forbidden', 'applied', 'applied', 'applied']);
  expect((await child.get(`/point-balances/${child.userId}`)).body.points).toBe(0);
});

describe("a legal entity's card limit", () => {
  test('binds a member on an issue, on top-ups that add up, and on a refund', async () => {
    const member = await owner.colleague();
    expect((await member.post('/cards', shop.cardBody(100_000_000_000))).body.detail).toBe(
      'A balance above the card limit of 50000 minor units needs the permission cards:exceed-limit.',
    );
    const card = await member.create('/cards', shop.cardBody(49_000, { type: 'store_credit' }));
    const topUps = `/cards/${card.id}/top-ups`;
    await member.create(topUps, { amount: 1000 });
    expect(await codeOf(member.post(topUps, { amount: 1 }))).toBe('forbidden');
    const returns = `/sales/${(await shop.sell()).id}/returns`;
    expect(await codeOf(member.post(returns, shop.returnBody(1, 600, { cardId: card.id })))).toBe(
      'forbidden',
    );
    await member.create(returns, shop.returnBody(1, 600));
    const results = await (await member.device()).push({
      operationId: 'topUpCard',
      params: { cardId: card.id },
      body: { id: v7(), amount: 1 },
      offline: true,
    });
    expect(verdictsOf(results)).toEqual(['forbidden']);
    expect(await shop.balanceOf(card)).toBe(50_000);

    await owner.create(topUps, { amount: 10_000 });
    await member.create(`/cards/${card.id}/redemptions`, { amount: 1 });
  });

  test('is changed by an admin only', async () => {
    const [member, other] = [await owner.colleague(), await openShop(owner)];
    const path = `/legal-entities/${other.legalEntityId}`;
    expect(await codeOf(member.patch(path, { cardLimit: 100_000 }))).toBe('forbidden');
    await owner.patch(path, { cardLimit: 100_000 });
    await member.create('/cards', other.cardBody(100_000));
    expect(await codeOf(member.post('/cards', shop.cardBody(100_000)))).toBe('forbidden');
  });
});
