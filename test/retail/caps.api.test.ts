import { v7 } from 'uuid';
import { beforeEach, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { hourMs, itemsOf, oldClock, openShop, redemption, verdictsOf } from './shop.js';

const server = useServer();
let owner, shop, till;
beforeEach(async () => {
  owner = await server.tenant();
  shop = await openShop(owner);
  till = await shop.till();
});

const flagged = (card, amount, fields) => redemption(card, amount, { offline: true, ...fields });
const applied = (count) => Array(count).fill('applied');
const refusalOf = (code) => ({
  type: 'offline_action_refused',
  deviceId: till.deviceId,
  data: { code },
});

test('two offline tills spend one gift card: both are booked, and the shortfall is one review item', async () => {
  const card = await shop.issue(5000);
  const second = await shop.till();
  const { clock } = (await second.send([])).body;
  const late = second.queue(flagged(card, 3000, { clock, elapsedMs: 1 }));
  expect(verdictsOf(await till.push(flagged(card, 4000)))).toEqual(['applied']);
  for (const _ of ['answer lost', 'retry']) {
    expect(verdictsOf((await second.send([late])).body.results)).toEqual(['applied']);
  }
  expect(await shop.balanceOf(card)).toBe(0);
  expect(await itemsOf(owner, `/card-entries?cardId=${card.id}`)).toMatchObject([
    { amount: 3000, shortfall: 2000 },
    { amount: 4000, shortfall: 0 },
    { type: 'issue' },
  ]);
  const reviews = await shop.reviews();
  expect(reviews).toMatchObject([
    {
      type: 'card_shortfall',
      recordId: card.id,
      deviceId: second.deviceId,
      data: { cardEntryId: late.body.id, shortfall: 2000 },
    },
  ]);
  await owner.post(`/review-items/${reviews[0].id}/resolve`, { resolution: 'Written off.' });
  expect(await itemsOf(owner, '/review-items?status=open')).toEqual([]);
});

test('20 hours at the hourly cap drain in batches, and a lost answer charges once', async () => {
  const card = await shop.issue(500_000);
  const clock = oldClock(server, till, 20 * hourMs);
  const backlog = Array.from({ length: 400 }, (_, n) =>
    till.queue(flagged(card, 1000, { clock, elapsedMs: (n * hourMs) / 20 })),
  );
  for (let start = 0; start < backlog.length; start += 70) {
    const batch = backlog.slice(start, start + 70);
    if (start === 140) await till.send(batch);
    expect(verdictsOf((await till.send(batch)).body.results)).toEqual(applied(batch.length));
  }
  expect(await shop.balanceOf(card)).toBe(100_000);
  expect(await shop.reviews()).toEqual([]);
  // The till was at the very ceiling: one more in its last hour is too many.
  const extra = flagged(card, 1, { clock, elapsedMs: backlog.at(-1).elapsedMs });
  expect(verdictsOf(await till.push(extra))).toEqual(['offline_cap_reached']);
});

test.each([
  ['count', Array(20).fill(1)],
  ['amount', [15_000, 5000]],
])('over the cap by %s, a redemption is refused with a review item', async (_, amounts) => {
  const card = await shop.issue(100_000);
  expect(verdictsOf(await till.push(...amounts.map((amount) => flagged(card, amount))))).toEqual(
    applied(amounts.length),
  );
  const balance = await shop.balanceOf(card);
  expect(verdictsOf(await till.push(flagged(card, 1)))).toEqual(['offline_cap_reached']);
  expect(await shop.balanceOf(card)).toBe(balance);
  expect(await shop.reviews()).toMatchObject([refusalOf('offline_cap_reached')]);
  // Neither a redemption with a verdict nor another till's counts.
  expect(verdictsOf(await till.push(redemption(card, 30_000)))).toEqual(['applied']);
  expect(verdictsOf(await (await shop.till()).push(flagged(card, 1)))).toEqual(['applied']);
});

test('a flagged repeat of a refused attempt is refused, with one review item', async () => {
  const card = await shop.issue(100);
  const attempt = till.queue(redemption(card, 500));
  expect(verdictsOf((await till.send([attempt])).body.results)).toEqual(['insufficient_balance']);
  const declined = await shop.reviews();
  expect(declined).toMatchObject([{ type: 'action_declined' }]);
  await shop.owner.post(`/review-items/${declined[0].id}/resolve`, {});
  for (const _ of ['answer lost', 'retry']) {
    const { results } = (await till.send([{ ...attempt, offline: true }])).body;
    expect(verdictsOf(results)).toEqual(['insufficient_balance']);
  }
  expect(await shop.balanceOf(card)).toBe(100);
  expect(await shop.reviews()).toMatchObject([
    { ...refusalOf('insufficient_balance'), id: declined[0].id, resolvedAt: null },
  ]);
});

test("a backdated queuedAt, or another till's clock, buys no allowance", async () => {
  const card = await shop.issue(100_000);
  const hoursAgo = (hours) => ({ queuedAt: new Date(Date.now() - hours * hourMs).toISOString() });
  const borrowed = { clock: oldClock(server, await shop.till(), 5 * hourMs), elapsedMs: 0 };
  const results = await till.push(
    ...[hoursAgo(10), hoursAgo(8), borrowed].map((when) => flagged(card, 20_000, when)),
  );
  expect(verdictsOf(results)).toEqual(['applied', 'offline_cap_reached', 'offline_cap_reached']);
  expect(await shop.balanceOf(card)).toBe(80_000);
});

test('issuing, topping up and refunding offline each have a ceiling', async () => {
  const [card, sale] = [await shop.issue(0), await shop.sell(40)];
  const issuing = (balance) => ({ operationId: 'createCard', body: shop.cardBody(balance) });
  const topping = (amount) => ({
    operationId: 'topUpCard',
    params: { cardId: card.id },
    body: { id: v7(), amount },
  });
  const refunding = (quantity) => ({
    operationId: 'createReturn',
    params: { saleId: sale.id },
    body: shop.returnBody(quantity, quantity * 600),
  });
  for (const pair of [
    [issuing(25_000), issuing(1)],
    [topping(25_000), topping(1)],
    [refunding(33), refunding(1)],
  ]) {
    const results = await till.push(...pair.map((mutation) => ({ ...mutation, offline: true })));
    expect(verdictsOf(results)).toEqual(['applied', 'offline_cap_reached']);
  }
  expect(await shop.reviews()).toMatchObject(Array(3).fill(refusalOf('offline_cap_reached')));
});
