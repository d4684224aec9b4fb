import { memoryStorage, StorageError } from 'pawl/offline';
import { v7 } from 'uuid';
import { describe, expect, test } from 'vitest';
import { openShop } from '../retail/shop.js';
import { laggingStandby } from '../support/lost-commits.js';
import { useServer } from '../support/server.js';
import {
  createTrip,
  deviceOf,
  eventually,
  holdAnswer,
  hourMs,
  household,
  installation,
  numbers,
  putBack,
  rawStores,
  retitle,
  shownTitles,
  unknownId,
} from './harness.js';

const server = useServer();

const standbyOf = (owner) => laggingStandby(server, owner.tenantId);
const onItem = (itemId, more) => ({ params: { path: { itemId } }, ...more });
const refusals = (client) => client.refused().map(({ problem }) => problem.code);
const sentIds = (network) => network.pushes().flatMap((push) => push.mutations.map(({ id }) => id));

/** A device that has written 'Safe', and then 'A' and 'B', which `failOver` loses. */
async function atRisk(options) {
  const device = await household(server, options);
  const { client, add, sync, owner } = device;
  await add(client, 'Safe');
  await sync();
  const failOver = await standbyOf(owner);
  const lost = [await add(client, 'A'), await add(client, 'B')];
  await sync();
  device.network.calls.length = 0;
  return { ...device, failOver, lost };
}

/** Every different result of `read` from now on. */
function record(client, read) {
  const seen = new Set([JSON.stringify(read())]);
  client.subscribe(() => client.status().identity && seen.add(JSON.stringify(read())));
  return () => [...seen].map((text) => JSON.parse(text));
}

describe('after a failover', () => {
  test('a device with nothing new sends the lost writes again, and no row flickers', async () => {
    const { client, network, failOver, lost, sync, titles } = await atRisk();
    const views = record(client, () => shownTitles(client));
    await failOver();
    expect(await titles()).toEqual(['Safe']);
    await sync();
    expect(await titles()).toEqual(['Safe', 'A', 'B']);
    expect(sentIds(network)).toEqual(lost.map(({ mutationId }) => mutationId));
    expect(views()).toEqual([['Safe', 'A', 'B']]);
    expect(client.status()).toMatchObject({ state: 'online', pending: 0, refused: 0, lost: 0 });
  });

  test('the lost writes go before a new one that meets the gap', async () => {
    const { client, add, failOver, lost, titles, owner } = await atRisk({ tabs: undefined });
    await eventually(() => expect(client.status().state).toBe('online'));
    await failOver();
    const edit = await client.PATCH(
      '/items/{itemId}',
      onItem(lost[1].id, { body: { title: 'C' } }),
    );
    expect(await edit.verdict).toEqual({ outcome: 'applied' });
    expect(await titles()).toEqual(['Safe', 'A', 'C']);
    await (await add(client, 'D')).verdict;
    const { body } = await owner.get(`/devices/${client.status().identity.deviceId}`);
    expect(body.lastAcknowledgedSeq).toBe(5);
  });

  test('the reset of a replica alone makes the device look, before it shows the rows', async () => {
    const { client, network, failOver, sync, titles } = await atRisk();
    const views = record(client, () => shownTitles(client));
    await failOver();
    // As if a copy of the store had used the lost numbers since.
    network.fault = async (_, pass) => {
      network.fault = undefined;
      return Response.json({ ...(await (await pass()).json()), lastAcknowledgedSeq: 99 });
    };
    await sync();
    expect(await titles()).toEqual(['Safe', 'A', 'B']);
    expect(views()).toEqual([['Safe', 'A', 'B']]);
  });

  test('a stream that reconnects makes the device look, even if no replica resets', async () => {
    const { network, failOver, titles, restart } = await atRisk({ replicas: [] });
    const stream = Promise.withResolvers();
    network.fault = ({ path }) => (path === '/sync/events' ? stream.promise : undefined);
    const leader = await restart({ tabs: undefined });
    await eventually(() => expect(leader.client.status().state).toBe('online'));
    await failOver();
    stream.resolve();
    await eventually(async () => expect(await titles()).toEqual(['Safe', 'A', 'B']));
  });

  test('a write that no longer applies is shown as refused, and as sent again', async () => {
    const { client, owner, list, sync } = await household(server);
    const failOver = await standbyOf(owner);
    const theirs = await owner.create('/items', { listId: list.id, title: 'Theirs' });
    await sync();
    await client.PATCH('/items/{itemId}', onItem(theirs.id, { body: { title: 'Mine' } }));
    await sync();
    await failOver();
    await sync();
    expect(client.refused()).toMatchObject([
      { body: { title: 'Mine' }, resent: true, problem: { code: 'not_found' } },
    ]);
    expect(shownTitles(client)).toEqual([]);
  });

  test("a delete is shown as refused if it returns before another device's create", async () => {
    const { client, owner, lost, failOver, sync, titles } = await atRisk();
    const other = await deviceOf(server, owner);
    await other.client.DELETE('/items/{itemId}', onItem(lost[0].id));
    await other.sync();
    await failOver();
    await other.signIn(owner);
    await other.sync();
    await sync();
    expect(await titles()).toEqual(['Safe', 'A', 'B']);
    expect([refusals(client), refusals(other.client)]).toEqual([[], ['not_found']]);
  });

  test('a refused write stays refused and is shown once, and so is what it blocked', async () => {
    const { client, owner, list, add, sync, titles } = await household(server);
    const failOver = await standbyOf(owner);
    const id = v7();
    const mine = await add(client, 'Mine', { id });
    await client.PATCH('/items/{itemId}', onItem(id, { body: { notes: 'Blocked' } }));
    await owner.create('/items', { id, listId: list.id, title: 'Theirs' });
    await sync();
    await client.dismiss(mine.mutationId);
    await add(client, 'After');
    await sync();
    const views = record(client, () => [refusals(client), client.pending().length < 2]);
    await failOver();
    await sync();
    expect(await titles()).toEqual(['After']);
    expect(views()).toEqual([[['blocked'], true]]);
  });

  test('an edit that was made in the knowledge of a refused create is not blocked by it', async () => {
    const { client, owner, list, add, sync, titles } = await household(server);
    const { id } = await owner.create('/items', { listId: list.id, title: 'Theirs' });
    const failOver = await standbyOf(owner);
    await add(client, 'Mine', { id });
    await sync();
    await client.PATCH('/items/{itemId}', onItem(id, { body: { title: 'Ours' } }));
    await sync();
    await failOver();
    await sync();
    expect([await titles(), refusals(client)]).toEqual([['Ours'], ['already_exists']]);
  });

  test("edits that carry a version of the device's own lost edit still apply", async () => {
    const { owner, legalEntityId } = await openShop(await server.tenant());
    const { client, sync } = await deviceOf(server, owner, { replicas: ['customers'] });
    const failOver = await standbyOf(owner);
    const { id } = await client.POST('/customers', { body: { legalEntityId, name: 'New' } });
    const rename = (name, tag = client.get('customers', id).tag) =>
      client.PATCH('/customers/{customerId}', {
        params: { path: { customerId: id }, header: { 'If-Match': tag } },
        body: { name },
      });
    for (const name of ['First', 'Second', 'Queued']) {
      await sync();
      await rename(name);
    }
    await failOver();
    await sync();
    const tagOfOpenForm = client.get('customers', id).tag;
    await failOver();
    await sync();
    await rename('From the form', tagOfOpenForm);
    await sync();
    expect(refusals(client)).toEqual([]);
    expect((await owner.get(`/customers/${id}`)).body.name).toBe('From the form');
  });

  test('a lost edit never overwrites one that was made since, nor does the edit on top of it', async () => {
    const { client, owner, sync } = await household(server);
    const { id } = await createTrip(owner);
    const failOver = await standbyOf(owner);
    for (const title of ['First', 'Second']) {
      await sync();
      await retitle(client, id, title);
    }
    await sync();
    await failOver();
    const { version } = (await owner.get(`/trips/${id}`)).body;
    await owner.patch(`/trips/${id}`, { title: 'Theirs' }, { version });
    await sync();
    expect(refusals(client)).toEqual(['version_mismatch', 'blocked']);
    expect(client.get('trips', id).data.title).toBe('Theirs');
  });

  test('a second failover during the resend loses nothing', async () => {
    const { client, network, add, failOver, sync, titles } = await atRisk();
    await failOver();
    await add(client, 'C');
    const resend = holdAnswer(network, ({ mutations }) => mutations.length > 0);
    const syncing = sync();
    await resend.reached;
    await failOver();
    resend.release();
    await syncing;
    expect(await titles()).toEqual(['Safe', 'A', 'B', 'C']);
  });

  test("a tab's late answer from the lost database settles nothing", async () => {
    const { client, network, add, failOver, titles, tab } = await atRisk();
    const other = await tab();
    await add(client, 'C');
    const late = holdAnswer(network, ({ mutations }) => mutations.length > 0);
    const frozen = client.sync();
    await late.reached;
    await failOver();
    network.fault = ({ mutations }) => (mutations.length > 0 ? Response.error() : undefined);
    expect(await other.client.sync()).toBe(false);
    expect(other.client.pending().map(({ resent }) => resent)).toEqual([true, true, false]);
    network.fault = undefined;
    late.release();
    await frozen;
    await other.sync();
    expect(await titles()).toEqual(['Safe', 'A', 'B', 'C']);
  });

  test('the parcel carries the kept writes', async () => {
    const { client, owner, failOver, titles, restart } = await atRisk();
    await client.signOut();
    await failOver();
    const next = await restart();
    await next.signIn(owner);
    await next.sync();
    expect(await titles()).toEqual(['Safe', 'A', 'B']);
  });

  test('a copy of the store that uses up the lost numbers does not hide the loss', async () => {
    const { client, owner, storage, add, sync, titles } = await household(server);
    await add(client, 'Safe');
    await sync();
    const failOver = await standbyOf(owner);
    const clone = installation(server);
    await putBack(clone.storage, await rawStores(storage));
    for (const title of ['A', 'B']) await add(client, title);
    await sync();
    await failOver();
    for (const title of ['X', 'Y']) await add(clone.client, title);
    await clone.sync();
    await sync();
    expect((await titles()).sort()).toEqual(['A', 'B', 'Safe', 'X', 'Y']);
  });
});

describe('a till', () => {
  async function till(balance) {
    const shop = await openShop(await server.tenant());
    const card = await shop.issue(balance);
    const device = await deviceOf(server, shop.owner, { replicas: ['cards', 'cardEntries'] });
    const path = '/cards/{cardId}/redemptions';
    const redeem = (amount) =>
      device.client.POST(path, { params: { path: { cardId: card.id } }, body: { amount } });
    async function redeemOffline(amount) {
      device.network.online = false;
      await device.client.sync();
      expect(await redeem(amount)).toMatchObject({ offline: true });
      device.network.online = true;
    }
    return { ...device, shop, card, redeem, redeemOffline, failOver: await standbyOf(shop.owner) };
  }

  test('counts a spend once, on the card, on the screen and toward its cap', async () => {
    const { client, shop, card, redeemOffline, failOver, sync } = await till(50_000);
    await redeemOffline(15_000);
    await sync();
    const views = record(client, () => [
      client.get('cards', card.id).data.balance,
      client.allowance('redeemCard'),
    ]);
    await failOver();
    await sync();
    expect(views()).toEqual([[35_000, { count: 19, amount: 5000 }]]);
    expect(await shop.balanceOf(card)).toBe(35_000);
  });

  test('raises a review for money that it took and the server can no longer book', async () => {
    const { client, shop, card, redeem, failOver, sync } = await till(1000);
    const redeeming = redeem(800);
    await eventually(() => expect(client.pending()).toHaveLength(1));
    await sync();
    const { mutationId, offline } = await redeeming;
    expect(offline).toBe(false);
    await failOver();
    await shop.owner.create(`/cards/${card.id}/redemptions`, { amount: 900 });
    await sync();
    expect(refusals(client)).toEqual(['insufficient_balance']);
    const review = { data: { mutationId, code: 'insufficient_balance', body: { amount: 800 } } };
    expect(await shop.reviews()).toMatchObject([review]);
    await failOver();
    await sync();
    expect([await shop.reviews(), await shop.balanceOf(card)]).toMatchObject([[review], 1000]);
  });

  test('raises the lost review of a refused spend again, and books nothing', async () => {
    const { client, shop, card, clock, redeemOffline, failOver, sync } = await till(50_000);
    await redeemOffline(20_000);
    clock.wall += 2 * hourMs;
    await redeemOffline(7);
    await sync();
    await failOver();
    await sync();
    expect(refusals(client)).toEqual(['offline_cap_reached']);
    const data = { code: 'offline_cap_reached', body: { amount: 7 } };
    expect(await shop.reviews()).toMatchObject([{ data }]);
    expect(await shop.balanceOf(card)).toBe(30_000);
  });
});

describe('a device whose enrolment was lost', () => {
  async function forgotten() {
    const owner = await server.tenant();
    const { legalEntityId } = await openShop(owner);
    const failOver = await standbyOf(owner);
    const options = { replicas: ['customers'], device: { scope: { legalEntityId } } };
    const device = await deviceOf(server, owner, options);
    const add = (name) => device.client.POST('/customers', { body: { legalEntityId, name } });
    await add('Settled');
    await device.client.POST('/customers', { body: { legalEntityId: unknownId, name: 'Astray' } });
    await device.sync();
    await add('Queued');
    await failOver();
    return { ...device, owner, legalEntityId };
  }

  test('asks for a sign-in, and then sends all its work under its old scope', async () => {
    const { client, owner, legalEntityId, signIn, sync, restart } = await forgotten();
    await client.sync();
    expect(client.status()).toMatchObject({ state: 'sign_in_needed', pending: 1 });
    expect((await signIn(owner)).data.scope).toEqual({ legalEntityId });
    await sync();
    const next = await restart();
    expect(next.client.query('customers').rows).toMatchObject([
      { name: 'Settled' },
      { name: 'Queued' },
    ]);
    expect(next.client.status()).toMatchObject({ pending: 0, refused: 1, lost: 0 });
  });

  test.each([
    ['a sign-out', ({ client }) => client.signOut()],
    ["another user's sign-in", async ({ owner, signIn }) => signIn(await owner.colleague())],
  ])('tells how many writes were in the parcel of %s, until that is dismissed', async (_, lock) => {
    const device = await forgotten();
    await lock(device);
    await device.signIn(device.owner);
    await device.sync();
    const { client } = await device.restart();
    expect(client.status()).toMatchObject({ pending: 0, lost: 2 });
    expect(await client.dismissLost()).toBe(true);
    expect(client.status().lost).toBe(0);
  });
});

describe('writes that are no longer kept are counted as lost', () => {
  test.each([
    [6.9, ['Safe', 'A', 'B'], 0],
    [7.1, ['Safe'], 2],
  ])('after %d days', async (days, left, lost) => {
    const { client, network, failOver, sync, titles } = await atRisk();
    network.fault = async ({ path }, pass) => {
      if (path !== '/sync/push') return undefined;
      const serverTime = new Date(Date.now() + days * 24 * hourMs);
      return Response.json({ ...(await (await pass()).json()), serverTime });
    };
    await sync();
    await failOver();
    await sync();
    await sync();
    expect([await titles(), client.status().lost]).toEqual([left, lost]);
  });

  test('beyond 5 MB, the oldest first', async () => {
    const { client, owner, add, sync, titles } = await household(server, { replicas: [] });
    const failOver = await standbyOf(owner);
    const notes = 'n'.repeat(10_000);
    await Promise.all(numbers(520).map((title) => add(client, title, { notes })));
    await sync();
    await failOver();
    await sync();
    const { lost } = client.status();
    expect(lost).toBeGreaterThan(20);
    expect(lost).toBeLessThan(40);
    expect(await titles()).toEqual(numbers(520).slice(lost));
  });

  test('after a full storage has given them up for a new write', async () => {
    const memory = memoryStorage();
    let full = false;
    async function commit(head, changes) {
      full &&= !changes.some(({ store, from }) => store === 'outbox' && from);
      if (full) throw new StorageError('storage_full', 'Full.');
      return memory.commit(head, changes);
    }
    const { client, clock, add, failOver, sync } = await atRisk({ storage: { ...memory, commit } });
    full = true;
    await expect(add(client, 'C')).rejects.toThrow(StorageError);
    await clock.runUntil(() => expect(client.status().storageError).toBeUndefined());
    await failOver();
    await sync();
    expect(client.status().lost).toBe(2);
  });
});
