import { v7 } from 'uuid';
import { beforeEach, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { faultOf, hourMs, itemsOf, oldClock, openShop, redemption } from './shop.js';

const server = useServer();
let owner, shop;
beforeEach(async () => {
  owner = await server.tenant();
  shop = await openShop(owner);
});

test('the ledger accounts for a balance, and a repeat moves nothing', async () => {
  const card = await shop.issue(1000);
  for (const [path, amount] of [
    ['top-ups', 500],
    ['redemptions', 1200],
  ]) {
    const body = { id: v7(), amount, branchId: shop.branch.id };
    const first = await owner.post(`/cards/${card.id}/${path}`, body);
    expect((await owner.get(first.headers.location)).body).toEqual(first.body);
    expect((await owner.post(`/cards/${card.id}/${path}`, body)).body.code).toBe('already_exists');
  }
  expect(await shop.balanceOf(card)).toBe(300);
  expect(await itemsOf(owner, `/card-entries?cardId=${card.id}`)).toMatchObject([
    { type: 'redemption', amount: 1200, balance: 300, shortfall: 0 },
    { type: 'top_up', amount: 500, balance: 1500 },
    { type: 'issue', amount: 1000, balance: 1000, id: card.id },
  ]);
});

test('with a verdict, a card gives no more than it has and holds no more than the limit', async () => {
  const card = await shop.issue(1000);
  for (const [path, amount, code] of [
    ['redemptions', 1001, 'insufficient_balance'],
    ['redemptions', 0, 'validation_failed'],
    ['redemptions', -5, 'validation_failed'],
    ['top-ups', 100_000_000_000, 'balance_limit'],
  ]) {
    expect(faultOf(await owner.post(`/cards/${card.id}/${path}`, { amount }))).toEqual([
      422,
      code,
      '/amount',
    ]);
  }
  const [pushed] = await (await shop.till()).push(redemption(card, 1001));
  expect(pushed.problem.code).toBe('insufficient_balance');
  expect(await shop.balanceOf(card)).toBe(1000);
  expect(await shop.reviews()).toMatchObject([{ type: 'action_declined' }]);
});

test('a code finds its card however it is typed, and is unique in a legal entity', async () => {
  const card = await shop.issue(100, { code: 'gift-7k2m 9qxd' });
  await shop.issue(100);
  const again = await owner.post('/cards', shop.cardBody(5, { code: 'GIFT7K2M9QXD' }));
  expect(faultOf(again)).toEqual([422, 'code_taken', '/code']);
  await (await openShop(owner)).issue(100, { code: 'GIFT7K2M9QXD' });
  expect(await itemsOf(await shop.till(), '/cards?code=Gift%207K2M-9QXD')).toEqual([card]);
  expect((await owner.get('/cards?code=x')).status).toBe(422);
});

test('a card with a balance stays in the replica, and one that is long empty leaves until topped up', async () => {
  const till = await shop.till();
  const clock = oldClock(server, till, 300 * 24 * hourMs);
  const [kept, spent] = [shop.cardBody(100), shop.cardBody(100)];
  await till.push(...[kept, spent].map((body) => ({ operationId: 'createCard', body, clock })));
  const replica = till.replica('cards');
  const held = async () => {
    await replica.refresh();
    return [...replica.rows.keys()].sort();
  };
  expect(await held()).toEqual([kept.id, spent.id]);
  await till.push(redemption(kept, 99, { clock }), redemption(spent, 100, { clock }));
  expect(await held()).toEqual([kept.id]);
  await owner.create(`/cards/${spent.id}/top-ups`, { amount: 1 });
  expect(await held()).toEqual([kept.id, spent.id]);
});
