import { contract } from 'pawl/contract';
import { expect, test } from 'vitest';
import { openShop } from '../retail/shop.js';
import { useServer } from '../support/server.js';
import { createTrip, deviceOf } from './harness.js';

const server = useServer();

/** What only the server knows. The ledger of points has ids of the server's. */
const serversOwn = ['version', 'position', 'createdAt', 'updatedAt'];
const instants = ['completedAt', 'soldAt', 'returnedAt', 'madeAt'];
const replicas = Object.keys(contract.replicas).filter((name) => name !== 'pointEntries');

function viewOf(client, ignored) {
  const all = replicas.map((name) => [name, client.query(name, { sort: 'id' }).rows]);
  const comparable = (field, value) => {
    if (serversOwn.includes(field) || ignored.includes(field)) return undefined;
    return instants.includes(field) ? !!value : value;
  };
  return JSON.parse(JSON.stringify(Object.fromEntries(all), comparable));
}

/** Runs `script`, which makes each queueable operation on the given paths, and compares every local effect with the server's. */
async function agree(owner, paths, script) {
  const { client, network, sync } = await deviceOf(server, owner, { replicas });
  const made = new Set();
  async function check(operationId, params, body, ignored = []) {
    const { method, path, guarded, on } = contract.operations[operationId];
    const header = guarded && { 'If-Match': client.get(on[0], params[on[1]]).tag };
    network.online = false;
    await client.sync();
    const before = viewOf(client, ignored);
    const write = await client[method.toUpperCase()](path, {
      params: { path: params, header },
      body,
    });
    expect(write.error, operationId).toBeUndefined();
    const local = viewOf(client, ignored);
    expect(local, operationId).not.toEqual(before);
    network.online = true;
    await sync();
    expect(await write.verdict, operationId).toMatchObject({ outcome: 'applied' });
    expect(local, operationId).toEqual(viewOf(client, ignored));
    made.add(operationId);
    return write.id;
  }
  await script(check, client);
  const expected = Object.entries(contract.operations).filter(([, { path }]) => paths.test(path));
  expect([...made].sort()).toEqual(expected.map(([id]) => id).sort());
}

const [tripPaths, retailPaths] = [/^\/trips/, /^\/(customers|sales|cards)/];

test('trips', async () => {
  const owner = await server.tenant();
  const { id: tripId, stages } = await createTrip(owner);
  const first = { tripId, stageId: stages[0].id };
  const geometry = ['distance', 'elevation'];
  await agree(owner, tripPaths, async (check) => {
    await check('updateTrip', { tripId }, { title: 'Hills', startDate: '2030-05-01' });
    await check('updateStage', first, { label: 'Coast' });
    const inn = { name: 'Inn', point: { lat: 47.5, lon: -2.01 } };
    const accommodationId = await check('addManualAccommodation', first, inn, geometry);
    await check('chooseAccommodation', first, { accommodationId: null }, [
      'startPoint',
      'endPoint',
    ]);
    await check('chooseAccommodation', first, { accommodationId }, geometry);
    const rest = await check('addRestDay', first);
    const ends = { startPoint: { lat: 48.6, lon: -2 }, endPoint: { lat: 48.7, lon: -2.1 } };
    await check('addStage', { tripId }, { ...ends, label: 'Extra' });
    await check('moveStage', { tripId, stageId: rest }, { toIndex: 2 });
    await check('deleteStage', first);
  });
});

test('household', async () => {
  const owner = await server.tenant();
  const others = { test: (path) => !tripPaths.test(path) && !retailPaths.test(path) };
  await agree(owner, others, async (check) => {
    const listId = await check('createList', {}, { name: 'Chores' });
    await check('updateList', { listId }, { name: 'Jobs' });
    const itemId = await check('createItem', {}, { listId, title: 'Sweep', points: 5 });
    await check('updateItem', { itemId }, { notes: 'The yard too' });
    await check('setItemDeadline', { itemId }, { deadline: '2030-05-01T10:00:00.000Z' });
    await check('clearItemDeadline', { itemId });
    await check('assignItem', { itemId }, { assigneeId: owner.userId });
    await check('unassignItem', { itemId });
    await check('completeItem', { itemId });
    const rewardId = await check('createReward', {}, { title: 'Film', cost: 4 });
    await check('updateReward', { rewardId }, { cost: 3 });
    await check('claimReward', {}, { rewardId });
    await check('deleteReward', { rewardId });
    await check('uncompleteItem', { itemId });
    await check('deleteItem', { itemId });

    const series = {
      startDate: '2030-05-01',
      timeZone: 'Europe/Paris',
      rrule: 'FREQ=DAILY;COUNT=9',
    };
    const eventId = await check('createEvent', {}, { title: 'Swim', ...series });
    await check('updateEvent', { eventId }, { startTime: '10:00' });
    await check('cancelOccurrence', { eventId, date: '2030-05-02' });
    await check('splitSeries', { eventId, date: '2030-05-04' });
    await check('restoreOccurrence', { eventId, date: '2030-05-02' });
    await check('deleteEvent', { eventId });

    const mealId = await check('createMeal', {}, { name: 'Soup' });
    await check('updateMeal', { mealId }, { ingredients: [{ name: 'Leek', quantity: '2' }] });
    await check('shopForMeal', { mealId }, { listId, week: '2030-05-01' });
    for (const weekday of [1, 2]) await check('setWeeklyMeal', { weekday }, { mealId });
    await check('clearWeeklyMeal', { weekday: 1 });
    for (const date of ['2030-05-01', '2030-05-02'])
      await check('setMealOverride', { date }, { mealId });
    await check('clearMealOverride', { date: '2030-05-01' });
    await check('deleteMeal', { mealId });
    await check('deleteList', { listId });
  });
});

test('retail', async () => {
  const shop = await openShop(await server.tenant());
  const { legalEntityId } = shop;
  await agree(shop.owner, retailPaths, async (check) => {
    const customerId = await check('createCustomer', {}, { legalEntityId, name: 'A club' });
    await check('updateCustomer', { customerId }, { phone: '555 0100' });
    const saleId = await check('createSale', {}, shop.saleBody(3, { customerId }));
    const credit = shop.cardBody(100, { type: 'store_credit', customerId, code: 'abcd-efgh-1234' });
    const cardId = await check('createCard', {}, credit);
    await check('createReturn', { saleId }, shop.returnBody(1, 600, { cardId }));
    await check('topUpCard', { cardId }, { amount: 50 });
    await check('redeemCard', { cardId }, { amount: 200, branchId: shop.branch.id });
  });
});

test('an effect that crashes is reported, and its write still goes to the server', async () => {
  const effects = { createList: ({ body }) => body.missing.field };
  const { client, errors, sync } = await deviceOf(server, await server.tenant(), { effects });
  const { verdict } = await client.POST('/lists', { body: { name: 'Chores' } });
  await sync();
  expect(await verdict).toEqual({ outcome: 'applied' });
  expect(errors.splice(0)).toEqual([expect.any(TypeError)]);
});

test('an offline till refuses a balance above the card limit at once, unless its user may exceed it', async () => {
  const shop = await openShop(await server.tenant());
  await shop.owner.patch(`/legal-entities/${shop.legalEntityId}`, { cardLimit: 100 });
  const card = await shop.issue(100);
  async function codesFor(user) {
    const { client, network } = await deviceOf(server, user, {
      replicas: ['legalEntities', 'cards', 'cardEntries'],
    });
    network.online = false;
    await client.sync();
    const onCard = { params: { path: { cardId: card.id } }, body: { amount: 1 } };
    return [
      await client.POST('/cards', { body: shop.cardBody(100) }),
      await client.POST('/cards', { body: shop.cardBody(101) }),
      await client.POST('/cards/{cardId}/top-ups', onCard),
    ].map(({ error }) => error?.code);
  }
  const cashier = await shop.owner.colleague('cashier');
  expect(await codesFor(cashier)).toEqual([undefined, 'forbidden', 'forbidden']);
  expect(await codesFor(shop.owner)).toEqual([undefined, undefined, undefined]);
});

test('a child undoes only a completion that paid nobody else, on the server and on a device', async () => {
  const owner = await server.tenant();
  const [child, sibling] = [await owner.colleague('child'), await owner.colleague('child')];
  const { id: listId } = await owner.create('/lists', { name: 'Chores' });
  const [paid, free] = [
    await owner.create('/items', { listId, title: 'Dishes', points: 5 }),
    await owner.create('/items', { listId, title: 'Wave' }),
  ];
  for (const { id } of [paid, free]) await sibling.put(`/items/${id}/completion`);
  const undo = async (user, { id }) => (await user.delete(`/items/${id}/completion`)).status;

  const { client } = await deviceOf(server, child, { replicas: ['items'] });
  const { error } = await client.DELETE('/items/{itemId}/completion', {
    params: { path: { itemId: paid.id } },
  });
  expect(error.code).toBe('forbidden');
  expect([await undo(child, paid), await undo(child, free), await undo(sibling, paid)]).toEqual([
    403, 204, 204,
  ]);
});
