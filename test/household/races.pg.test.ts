import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { connect } from '../support/database.js';
import { useServer } from '../support/server.js';
import { household, itemsAt, pointsOf } from './household.js';

const server = useServer();
const second = useServer(() => ({ database: server.database }));

/** Makes `count` calls at once, through both servers in turn. */
const race = (caller, count, call) =>
  Promise.all(Array.from({ length: count }, (_, i) => call(caller.on(i % 2 ? second : server), i)));

const statuses = (responses) => responses.map(({ status }) => status).sort();

async function withPoints(points) {
  const { owner, addItem } = await household(server);
  await owner.put(`/items/${(await addItem({ points })).id}/completion`);
  return { owner, rewardId: (await owner.create('/rewards', { title: 'Cake', cost: 10 })).id };
}

test('racing claims never overspend', async () => {
  const { owner, rewardId } = await withPoints(55);
  const answers = await race(owner, 40, (caller) => caller.post('/claims', { id: v7(), rewardId }));
  expect(statuses(answers)).toEqual([...Array(5).fill(201), ...Array(35).fill(422)]);
  expect(await pointsOf(owner)).toBe(5);
  expect(await itemsAt(owner, '/claims')).toHaveLength(5);
});

test('racing repeats of a claim charge once', async () => {
  const { owner, rewardId } = await withPoints(55);
  const body = { id: v7(), rewardId };
  const answers = await race(owner, 20, (caller) => caller.post('/claims', body));
  expect(statuses(answers)).toEqual([201, ...Array(19).fill(409)]);
  expect(await pointsOf(owner)).toBe(45);
});

test('racing completions pay each item once, into a balance that did not exist', async () => {
  const { owner, addItem } = await household(server);
  const chores = await Promise.all(Array.from({ length: 5 }, () => addItem({ points: 3 })));
  const answers = await race(owner, 30, (caller, i) =>
    caller.put(`/items/${chores[i % 5].id}/completion`),
  );
  expect(statuses(answers)).toEqual(Array(30).fill(200));
  expect(await pointsOf(owner)).toBe(15);
});

test('racing overrides, splits and shopping leave one of each record', async () => {
  const { owner, list } = await household(server);
  const ingredients = [{ name: 'Rice' }, { name: 'Peas' }];
  const meal = await owner.create('/meals', { name: 'Risotto', ingredients });
  const series = { title: 'Gym', startDate: '2027-01-04', timeZone: 'UTC', rrule: 'FREQ=DAILY' };
  const event = await owner.create('/events', series);
  const answers = [
    await race(owner, 10, (c) => c.put('/meal-plan/dates/2027-01-06', { mealId: meal.id })),
    await race(owner, 10, (c) => c.put(`/events/${event.id}/occurrences/2027-01-06/split`)),
    await race(owner, 10, (c) =>
      c.post(`/meals/${meal.id}/shopping`, { listId: list.id, week: '2027-01-06' }),
    ),
  ];
  expect(statuses(answers.flat())).toEqual(Array(30).fill(200));
  expect(await itemsAt(owner, '/meal-overrides')).toHaveLength(1);
  expect(await itemsAt(owner, '/events')).toHaveLength(2);
  expect(await itemsAt(owner, '/items')).toHaveLength(2);
});

test('an item that is added while its list is deleted is not left behind', async () => {
  const { owner, list } = await household(server);
  const answers = await race(owner, 40, (caller, i) =>
    i === 15
      ? caller.delete(`/lists/${list.id}`)
      : caller.post('/items', { listId: list.id, title: 'Dust' }),
  );
  expect(answers[15].status).toBe(204);
  expect(await itemsAt(owner, '/items')).toEqual([]);
});

test('a delete of a list and pushes that hold its items all settle', async () => {
  const { owner, list, addItem } = await household(server);
  const body = { listId: list.id, title: 'Mop' };
  const edits = async () => {
    const [device, { id }] = [await owner.on(second).device(), await addItem()];
    const patch = { operationId: 'updateItem', params: { itemId: id }, body };
    return () => device.push(patch, { operationId: 'createItem', body });
  };
  const pushes = await Promise.all(Array.from({ length: 8 }, edits));
  const [deleted] = await Promise.all([
    owner.delete(`/lists/${list.id}`),
    ...pushes.map((push) => push()),
  ]);
  expect(deleted.status).toBe(204);
  expect(await itemsAt(owner, '/items')).toEqual([]);
});

test('a delete of a list gives way to a write that holds an item and needs the list', async () => {
  const { owner, list, addItem } = await household(server);
  const item = await addItem();
  const sql = connect(server.database.url);
  let deleting;
  await sql
    .begin(async (tx) => {
      await tx`select from items where id = ${item.id} for update`;
      // The delete never waits for the item, so it is no waiter. But `xmax` names the last
      // transaction that locked the list, even after a rollback.
      const locker = async () => (await tx`select xmax::text from lists where id = ${list.id}`)[0];
      const before = await locker();
      deleting = owner.delete(`/lists/${list.id}`);
      await expect.poll(locker, { timeout: 15_000, interval: 10 }).not.toEqual(before);
      // Shorter than the second after which PostgreSQL would break a deadlock.
      await tx`set local lock_timeout = '700ms'`;
      await tx`select from lists where id = ${list.id} for share`;
    })
    .finally(() => sql.end());
  expect((await deleting).status).toBe(204);
  expect(await itemsAt(owner, '/items')).toEqual([]);
});

test('a list of 50,000 items is deleted whole', { timeout: 120_000 }, async () => {
  const { owner, list } = await household(server);
  await server.sql(
    `insert into items (id, tenant_id, list_id, title, points)
      select gen_random_uuid(), $1::uuid, $2::uuid, 'Dust', 0 from generate_series(1, 50000)`,
    owner.tenantId,
    list.id,
  );
  expect((await owner.delete(`/lists/${list.id}`)).status).toBe(204);
  expect(await itemsAt(owner, '/items')).toEqual([]);
});
