import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { household, itemsAt, pointsOf } from './household.js';

const server = useServer();

async function withChore(points = 10) {
  const home = await household(server);
  const path = `/items/${(await home.addItem({ points })).id}`;
  const reward = await home.owner.create('/rewards', { title: 'Cake', cost: 10 });
  return { ...home, path, completion: `${path}/completion`, rewardId: reward.id };
}

describe('completing', () => {
  test('pays one user once, and un-completing takes it back once', async () => {
    const { owner, completion } = await withChore();
    const other = await owner.colleague();
    const first = await owner.put(completion);
    expect(first.body).toMatchObject({ earnedBy: owner.userId, earnedPoints: 10 });
    expect((await other.put(completion)).body).toEqual(first.body);
    expect([await pointsOf(owner), await pointsOf(other)]).toEqual([10, 0]);
    await other.delete(completion);
    await other.delete(completion);
    expect([await pointsOf(owner), await pointsOf(other)]).toEqual([0, 0]);
    expect(await itemsAt(owner, '/point-entries')).toMatchObject([
      { points: -10, reason: 'uncompleted' },
      { points: 10, reason: 'completed', sourceId: first.body.id },
    ]);
  });

  test('pays the assignee, and takes back what was paid whatever was edited since', async () => {
    const { owner, path, completion } = await withChore();
    const child = await owner.colleague();
    await owner.put(`${path}/assignee`, { assigneeId: child.userId });
    await owner.put(completion);
    await owner.patch(path, { points: 1, assigneeId: owner.userId });
    expect([await pointsOf(owner), await pointsOf(child)]).toEqual([0, 10]);
    await owner.delete(completion);
    expect([await pointsOf(owner), await pointsOf(child)]).toEqual([0, 0]);
  });

  test('again after a claim only settles the debt', async () => {
    const { owner, completion, rewardId } = await withChore();
    await owner.put(completion);
    await owner.create('/claims', { rewardId });
    await owner.delete(completion);
    expect(await pointsOf(owner)).toBe(-10);
    await owner.put(completion);
    expect(await pointsOf(owner)).toBe(0);
    expect((await owner.post('/claims', { rewardId })).body.code).toBe('insufficient_points');
  });

  test('stays paid when the item or its list is deleted', async () => {
    const { owner, list, path, completion, addItem } = await withChore();
    await owner.put(completion);
    await owner.put(`/items/${(await addItem({ points: 3 })).id}/completion`);
    await owner.delete(path);
    await owner.delete(`/lists/${list.id}`);
    expect((await owner.delete(completion)).status).toBe(404);
    expect(await pointsOf(owner)).toBe(13);
  });

  test('an item without points writes no ledger row', async () => {
    const { owner, completion } = await withChore(0);
    expect((await owner.put(completion)).body.completedAt).not.toBeNull();
    await owner.delete(completion);
    expect(await itemsAt(owner, '/point-entries')).toEqual([]);
  });

  test('many items in one push shares a transaction', async () => {
    const { owner, addItem } = await household(server);
    const chores = await Promise.all(Array.from({ length: 10 }, () => addItem({ points: 4 })));
    await (await owner.device()).push(
      ...chores.map(({ id }) => ({ operationId: 'completeItem', params: { itemId: id } })),
    );
    expect(await pointsOf(owner)).toBe(40);
    const stamps = 'select distinct stamp::text from point_entries where user_id = $1::uuid';
    expect(await server.sql(stamps, owner.userId)).toHaveLength(1);
  });
});

describe('a claim', () => {
  test('charges once, with a ledger row of the same transaction', async () => {
    const { owner, completion, rewardId } = await withChore(30);
    await owner.put(completion);
    const body = { id: v7(), rewardId };
    expect(await owner.create('/claims', body)).toMatchObject({ ...body, cost: 10 });
    expect((await owner.post('/claims', body)).body.code).toBe('already_exists');
    expect(await pointsOf(owner)).toBe(20);
    const together = `select entry.points from claims join point_entries as entry
      on entry.source_id = claims.id and entry.stamp = claims.stamp where claims.id = $1::uuid`;
    expect(await server.sql(together, body.id)).toEqual([{ points: -10 }]);
  });

  test('that is refused stores nothing', async () => {
    const { owner, completion, rewardId } = await withChore(30);
    const codeOf = async (body) => (await owner.post('/claims', body)).body.code;
    expect(await codeOf({ rewardId })).toBe('insufficient_points');
    await owner.put(completion);
    expect(await codeOf({ rewardId, maxCost: 9 })).toBe('cost_changed');
    expect(await codeOf({ rewardId: v7() })).toBe('unknown_reference');
    expect([await pointsOf(owner), await itemsAt(owner, '/claims')]).toEqual([30, []]);
  });
});

test('after any writes, a balance is what its completed items paid less what was claimed', async () => {
  const step = fc.record({
    action: fc.constantFrom('complete', 'complete', 'uncomplete', 'assign', 'reprice', 'claim'),
    item: fc.nat(2),
    user: fc.nat(1),
    points: fc.nat(30),
  });
  let claimed = 0;
  const property = fc.property(fc.array(step, { minLength: 40 }), async (steps) => {
    const { owner, addItem, rewardId } = await withChore();
    const users = [owner, await owner.colleague()];
    const chores = await Promise.all([5, 10, 20].map((points) => addItem({ points })));
    const mutations = steps.map(({ action, item, user, points }) => ({
      params: action === 'claim' ? {} : { itemId: chores[item].id },
      ...{
        complete: { operationId: 'completeItem' },
        uncomplete: { operationId: 'uncompleteItem' },
        assign: { operationId: 'assignItem', body: { assigneeId: users[user].userId } },
        reprice: { operationId: 'updateItem', body: { points } },
        claim: { operationId: 'claimReward', body: { id: v7(), rewardId } },
      }[action],
    }));
    const devices = await Promise.all(users.map((user) => user.device()));
    await Promise.all(
      devices.map((d, own) => d.push(...mutations.filter((_, i) => i % 2 === own))),
    );
    const [items, claims] = [await itemsAt(owner, '/items'), await itemsAt(owner, '/claims')];
    claimed += claims.length;
    for (const { userId } of users) {
      const paid = items.filter((item) => item.earnedBy === userId);
      const spent = claims.filter((claim) => claim.userId === userId).length * 10;
      expect(await pointsOf(owner, userId)).toBe(
        paid.reduce((sum, item) => sum + item.earnedPoints, 0) - spent,
      );
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 6, endOnFailure: true });
  expect(claimed).toBeGreaterThan(0);
});
