import { memoryStorage, StorageError } from 'pawl/offline';
import { expect, test } from 'vitest';
import { openShop } from '../retail/shop.js';
import { useServer } from '../support/server.js';
import { deviceOf, faultyNetwork, holdAnswer, hourMs, loseAnswers, numbers } from './harness.js';

const server = useServer();

/** A till, and a card with 1,000,000 on it. A till may redeem 20 times and for 20,000 in an hour. */
async function till(options, balance = 1_000_000) {
  const shop = await openShop(await server.tenant());
  const card = await shop.issue(balance);
  const device = await deviceOf(server, shop.owner, {
    replicas: ['cards', 'cardEntries'],
    device: { scope: { legalEntityId: shop.legalEntityId } },
    ...options?.(shop),
  });
  const redeem = (client, amount, cardId = card.id) =>
    client.POST('/cards/{cardId}/redemptions', { params: { path: { cardId } }, body: { amount } });
  const goOffline = () => Object.assign(device.network, { online: false }) && device.client.sync();
  const goOnline = () => Object.assign(device.network, { online: true, fault: undefined });
  const shown = (client) => client.get('cards', card.id).data?.balance;
  return { ...device, shop, card, redeem, goOffline, goOnline, shown };
}

const leading = () => ({ tabs: undefined });

test('online, a capped action waits for its verdict and uses no cap', async () => {
  const { client, shop, card, redeem } = await till(leading);
  expect(await redeem(client, 50_000)).toMatchObject({ offline: false });
  expect(await shop.balanceOf(card)).toBe(950_000);
  expect((await redeem(client, 950_001)).error.code).toBe('insufficient_balance');
  expect(client.refused()).toEqual([]);
  expect(client.allowance('redeemCard')).toEqual({ count: 20, amount: 20_000 });
});

test('offline, one cap holds across tabs, restarts, a parcel and a clock that is turned back', async () => {
  const { client, clock, shop, card, redeem, goOffline, goOnline, shown, tab, restart } =
    await till();
  await goOffline();
  const clients = [client, (await tab()).client, (await tab()).client];
  const results = await Promise.all(numbers(30).map((n) => redeem(clients[n % 3], 100)));
  expect(results.filter(({ offline }) => offline)).toHaveLength(20);
  expect(results.filter(({ error }) => error?.code === 'offline_cap_reached')).toHaveLength(10);

  clock.wall -= 2 * hourMs;
  const next = await restart();
  expect((await redeem(next.client, 1)).error.code).toBe('offline_cap_reached');
  expect(shown(next.client)).toBe(998_000);
  await next.client.signOut();
  goOnline();
  await next.signIn(shop.owner);
  expect(next.client.allowance('redeemCard')).toEqual({ count: 0, amount: 18_000 });
  await next.sync();
  expect([await shop.balanceOf(card), await shop.reviews()]).toEqual([998_000, []]);
  clock.advance(hourMs);
  expect(next.client.allowance('redeemCard').count).toBe(20);
});

test('a tab that has not heard of a sync, and whose clock ran ahead, stays within the cap', async () => {
  const { client, clock, redeem, tab } = await till();
  async function redeemUnanswered() {
    let result;
    void redeem(client, 15_000).then((answer) => {
      result = answer;
    });
    await clock.runUntil(() => expect(result).toBeDefined(), 1000);
    return result;
  }
  clock.wall += 2 * hourMs;
  expect(await redeemUnanswered()).toMatchObject({ offline: true });
  await (await tab()).sync();
  expect((await redeemUnanswered()).error?.code).toBe('offline_cap_reached');
});

test('offline, the amount, the balance and the scope each refuse; a full storage uses no cap', async () => {
  const memory = memoryStorage();
  const storage = { ...memory };
  const { client, shop, redeem, goOffline } = await till(() => ({ storage }), 30_000);
  const foreign = await (await openShop(shop.owner)).issue(100);
  await goOffline();
  expect((await redeem(client, 20_001)).error.code).toBe('offline_cap_reached');
  expect((await redeem(client, 30_001)).error.code).toBe('insufficient_balance');
  expect((await redeem(client, 1, foreign.id)).error.code).toBe('offline_unavailable');
  storage.commit = () => Promise.reject(new StorageError('storage_full', 'Full.'));
  await expect(redeem(client, 1)).rejects.toThrow('Full.');
  expect(client.status().pending).toBe(0);
  expect(client.allowance('redeemCard')).toEqual({ count: 20, amount: 20_000 });
});

test('a till that spends within its cap for 20 hours drains in several batches', async () => {
  const network = faultyNetwork();
  const { client, clock, shop, card, redeem, goOffline, goOnline, sync } = await till(
    ({ owner }) => {
      // The till's last sync was 21 hours ago.
      network.fault = async ({ path, request }, pass) => {
        if (path !== '/sync/push') return undefined;
        const { deviceId } = (
          await server.as(request.headers.get('authorization').slice(7)).get('/me')
        ).body;
        const thenMs = Date.now() - 21 * hourMs;
        const clock = server.kernel.signer.sign(`clock ${owner.tenantId} ${deviceId}`, `${thenMs}`);
        return Response.json({
          ...(await (await pass()).json()),
          clock,
          serverTime: new Date(thenMs),
        });
      };
      return { network };
    },
  );
  await goOffline();
  for (const _ of numbers(400)) {
    expect(await redeem(client, 1000)).toMatchObject({ offline: true });
    clock.advance(hourMs / 20);
  }
  goOnline().fault = ({ text }) =>
    text.length > 40_000 ? new Response('', { status: 413 }) : undefined;
  await sync();
  expect(network.pushes().length).toBeGreaterThan(4);
  expect([client.refused(), await shop.balanceOf(card)]).toEqual([[], 600_000]);
});

test('a redemption whose answer was lost is charged once, and never shown twice', async () => {
  const { client, network, shop, card, redeem, goOnline, shown, sync } = await till(leading);
  network.fault = loseAnswers;
  const redeemed = redeem(client, 500);
  const seen = new Set();
  client.subscribe(() => seen.add(shown(client)));
  expect(await redeemed).toMatchObject({ offline: true });
  await client.sync();
  goOnline();
  await sync();
  expect([[...seen], await shop.balanceOf(card)]).toEqual([[999_500], 999_500]);
});

test('over the cap and without a verdict, a sent action stays open and an unsent one is taken back', async () => {
  const { client, network, shop, card, redeem, goOnline, sync } = await till(leading);
  network.fault = loseAnswers;
  const sent = await redeem(client, 50_000);
  expect(sent.error.code).toBe('verdict_pending');
  goOnline();
  await sync();
  expect(await sent.verdict).toEqual({ outcome: 'applied' });
  expect(await shop.balanceOf(card)).toBe(950_000);

  const unled = await till();
  const waiting = unled.redeem(unled.client, 50_000);
  await unled.clock.runUntil(() => expect(unled.client.status().pending).toBe(0));
  expect((await waiting).error.code).toBe('offline_cap_reached');
  expect(unled.shown(unled.client)).toBe(1_000_000);
});

test('a yes that is given while the refusal is on its way becomes a review item', async () => {
  const { client, clock, network, shop, card, redeem, sync } = await till(undefined, 500);
  await shop.owner.create(`/cards/${card.id}/redemptions`, { amount: 500 });
  const held = holdAnswer(network, ({ mutations }) => mutations.length > 0);
  const redeemed = redeem(client, 500);
  const pushing = sync();
  await held.reached;
  clock.advance(5000);
  expect(await redeemed).toMatchObject({ offline: true });
  held.release();
  await pushing;
  expect(client.refused()).toMatchObject([
    { offline: true, problem: { code: 'insufficient_balance' } },
  ]);
  expect(await shop.reviews('offline_action_refused')).toHaveLength(1);
});

test('an effect is told as soon as its action is allowed offline', async () => {
  const redeemCard = ({ params, offline }, local) =>
    local.put('cards', { ...local.get('cards', params.cardId), offline });
  const { client, card, redeem, goOffline } = await till(() => ({ effects: { redeemCard } }));
  await goOffline();
  await redeem(client, 100);
  expect(client.get('cards', card.id).data.offline).toBe(true);
});
