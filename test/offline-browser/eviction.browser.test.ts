import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { eventually, useBrowser } from './browser.js';

const launch = await useBrowser();

const unknown = { rows: [], asOf: null };

async function withQueuedWrite(options) {
  const browser = await launch(options);
  await browser.tab.add('Sent');
  await browser.tab.settled();
  await browser.goOffline();
  await browser.tab.add('Queued');
  return browser;
}

test('a closed connection is opened again, and nothing is lost', async () => {
  const { tab, network, titles } = await withQueuedWrite();
  await tab.run(() => app.connections.map((db) => db.close()).length);
  expect((await tab.add('Later')).id).toBeDefined();
  network.online = true;
  await tab.settled();
  expect(await titles()).toEqual(['Sent', 'Queued', 'Later']);
});

test('an evicted store locks by name, and a sign-in refills it', async () => {
  const { tab, network, owner, origin, titles } = await withQueuedWrite();
  await (await tab.cdp()).send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
  expect((await tab.add('Unstorable')).id).toBeUndefined();
  await tab.until({ state: 'locked', lockReason: 'storage_lost' });
  expect(await tab.query('items')).toMatchObject(unknown);

  network.online = true;
  await tab.signIn(owner);
  await tab.add('Later');
  await tab.settled();
  expect(await titles()).toEqual(['Sent', 'Later']);
  expect(await tab.titles()).toEqual(['Sent', 'Later']);
});

test('without its key the client locks, and a sign-in brings the queue back', async () => {
  const { tab, network, owner, titles } = await withQueuedWrite();
  await tab.run(() => app.raw('secrets', (store) => store.delete('key')));
  await tab.until({ state: 'locked', lockReason: 'storage_lost' });
  await tab.reload();
  expect(await tab.status()).toMatchObject({ state: 'locked', lockReason: 'storage_lost' });
  expect((await tab.add('Unsealed')).error).toBe('locked');
  expect(await tab.query('items')).toMatchObject(unknown);
  expect(JSON.stringify(await tab.rawStores())).not.toMatch(/Queued|Unsealed/);

  network.online = true;
  await tab.signIn(owner);
  await tab.settled();
  expect(await titles()).toEqual(['Sent', 'Queued']);
  expect(await tab.titles()).toEqual(['Sent', 'Queued']);
});

test('lost replicas read as unknown, not as empty, until they are refilled', async () => {
  const { tab, network } = await withQueuedWrite();
  await tab.run(() => app.raw('cache', (store) => store.clear()));
  await tab.reload();
  expect(await tab.status()).toMatchObject({ unfilled: 5, pending: 1 });
  expect(await tab.query('lists')).toMatchObject(unknown);
  network.online = true;
  await tab.settled();
  expect(await tab.titles()).toEqual(['Sent', 'Queued']);
});

/** Chromium remembers how much room it was given, so the quota is set before the first commit. */
async function withFullQuota() {
  let setQuota;
  const browser = await withQueuedWrite({
    async before(page) {
      const [cdp, { origin }] = [await page.context().newCDPSession(page), new URL(page.url())];
      setQuota = (quotaSize) => cdp.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
      await setQuota(300_000);
    },
  });
  const accepted = ['Sent', 'Queued'];
  for (const noteBytes of [2000, 0]) {
    for (let n = 0; ; n++) {
      expect(n, 'the quota never filled').toBeLessThan(2000);
      const [title, notes] = [`${noteBytes} ${n}`, randomBytes(noteBytes).toString('hex')];
      const { rejected } = await browser.tab.add(title, { notes });
      expect(rejected ?? 'storage_full').toBe('storage_full');
      if (rejected) break;
      accepted.push(title);
    }
  }
  return { ...browser, accepted, setQuota };
}

test('on a full quota a write rejects, and uses no number and no cap', async () => {
  const { tab, network, owner, deviceId, accepted, setQuota, titles } = await withFullQuota();
  expect(await tab.redeem(100)).toEqual({ rejected: 'storage_full' });
  expect(await tab.titles()).toEqual(accepted);
  expect((await tab.query('cards')).rows).toMatchObject([{ balance: 1_000_000 }]);
  expect(await tab.run(() => client.allowance('redeemCard'))).toEqual({
    count: 20,
    amount: 20_000,
  });
  expect((await tab.status()).storageError).toBe('storage_full');

  await setQuota(undefined);
  network.online = true;
  await eventually(async () => expect(await tab.sync()).toBe(true));
  expect(await titles()).toEqual(accepted);
  expect((await owner.get(`/devices/${deviceId}`)).body.lastAcknowledgedSeq).toBe(accepted.length);
});

test('a wipe works on a full quota', async () => {
  const { tab } = await withFullQuota();
  await tab.run(() => client.signOut());
  expect((await tab.status()).state).toBe('locked');
  expect(await tab.rawStores()).toMatchObject({ secrets: [], cache: [] });
});
