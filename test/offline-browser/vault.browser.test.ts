import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { hourMs, numbers } from '../offline/harness.js';
import { useBrowser } from './browser.js';

const launch = await useBrowser();

const wiped = { secrets: [], cache: [] };

async function expectLocked(tab, lockReason) {
  await tab.until({ state: 'locked', lockReason, pending: 0, identity: undefined });
  for (const replica of ['lists', 'items', 'sales', 'cards'])
    expect(await tab.query(replica)).toMatchObject({ rows: [], asOf: null });
  expect(await tab.run(() => [...client.pending(), ...client.refused()])).toEqual([]);
  expect((await tab.add('While locked')).error).toBe('locked');
}

test('the raw stores hold no plaintext, and the key cannot be exported', async () => {
  const { tab, goOffline, owner, list, card } = await launch();
  await tab.add('Replicated title');
  await tab.add('Refused title', { listId: v7() });
  await tab.until({ state: 'online', pending: 0, refused: 1 });
  await goOffline();
  const queued = await tab.add('Queued title');
  await tab.redeem(12_345);

  const stores = await tab.rawStores();
  for (const entries of Object.values(stores)) expect(entries).not.toEqual([]);
  const elsewhere = await tab.run(() =>
    JSON.stringify([localStorage, sessionStorage, document.cookie]),
  );
  const text = Object.values(stores).flat().join() + elsewhere;
  const ids = [owner.token, owner.userId, owner.tenantId, list.id, card.id, card.code, queued.id];
  for (const secret of [...ids, 'title', 'Groceries', 'amount', 'createItem', 'token', '@example'])
    expect(text).not.toContain(secret);

  const key = await tab.run(async () => {
    const key = await app.raw('secrets', (store) => store.get('key'), 'readonly');
    const exported = await crypto.subtle.exportKey('raw', key).catch(({ name }) => name);
    return { algorithm: key.algorithm, extractable: key.extractable, exported };
  });
  expect(key).toMatchObject({ algorithm: { name: 'AES-GCM', length: 256 }, extractable: false });
  expect(key.exported).toMatch(/^InvalidAccess/);
});

test('after a revoke the stores are empty in every tab, and nothing unsent lands', async () => {
  const { tab, openTab, goOffline, network, owner, deviceId, titles } = await launch();
  await goOffline();
  const tabs = [tab, await openTab(), await openTab()];
  for (const tab of tabs) await tab.add('Unsent');
  await owner.post(`/devices/${deviceId}/revoke`);
  network.online = true;
  for (const tab of tabs) {
    await expectLocked(tab, 'revoked');
    expect(await tab.rawStores()).toMatchObject({ ...wiped, outbox: [] });
  }
  await tab.reload();
  await expectLocked(tab, 'revoked');
  expect(await titles()).toEqual([]);
});

test.each(['running', 'closed'])(
  'past the offline limit, %s, nothing opens until the same user signs in; then each sale lands once, in order',
  async (app) => {
    const { tab, openTab, goOffline, network, owner, shop, trailOf } = await launch();
    await goOffline();
    const [other, ids] = [await openTab(), []];
    for (const n of numbers(20))
      ids.push((await [tab, other][n % 2].post('/sales', { body: shop.saleBody() })).id);
    await other.page.close();
    if (app === 'closed') await tab.page.reload();
    await tab.run((aheadMs) => localStorage.setItem('aheadMs', aheadMs), 25 * hourMs);
    if (app === 'closed') await tab.reload();
    expect(await tab.query('sales')).toMatchObject({ rows: [], asOf: null });
    await expectLocked(tab, 'offline_limit');
    await tab.sync();
    expect(await tab.rawStores()).toMatchObject(wiped);

    // Neither the network, nor the old time, nor somebody else opens it.
    network.online = true;
    await tab.run(() => localStorage.removeItem('aheadMs'));
    await tab.reload();
    expect(await tab.sync()).toBe(false);
    await expectLocked(tab, 'offline_limit');
    await tab.signIn(await owner.colleague('admin'));
    await tab.settled();
    expect([(await tab.query('sales')).rows, network.pushed]).toEqual([[], []]);

    await tab.signIn(owner);
    await tab.until({ state: 'online', pending: 0, refused: 0 });
    expect(await trailOf('createSale')).toEqual(ids);
    expect((await tab.query('sales')).rows).toHaveLength(20);
  },
);

test("the next user neither sees nor sends the first one's data, in any tab", async () => {
  const { tab, openTab, goOffline, network, owner, titles } = await launch();
  const other = await openTab();
  await goOffline();
  await other.add('Private');
  await tab.run(() => client.signOut());
  await expectLocked(other, 'signed_out');

  network.online = true;
  const colleague = await owner.colleague();
  await other.signIn(colleague);
  for (const each of [tab, other]) {
    await each.until({ state: 'online', pending: 0, identity: { user: { id: colleague.userId } } });
    expect(await each.titles()).toEqual([]);
  }
  expect(network.pushed).toEqual([]);

  await other.signIn(owner);
  await other.settled();
  expect(await titles()).toEqual(['Private']);
});

test("a response that lands after another tab's wipe stores nothing", async () => {
  const { tab, openTab, network, owner, list } = await launch();
  const other = await openTab();
  // The leader does not hear of the wipe, so only the storage can stop it.
  await other.run(
    () => Object.assign(BroadcastChannel.prototype, { postMessage() {} }) && undefined,
  );
  const held = network.holdAnswer(({ answer }) => answer.includes('"Late"'));
  await owner.create('/items', { listId: list.id, title: 'Late' });
  const passOn = await held;
  await other.run(() => client.signOut({ discard: true }));
  await passOn();
  await expectLocked(tab, 'signed_out');
  expect(await tab.rawStores()).toMatchObject({ ...wiped, outbox: [] });
});
