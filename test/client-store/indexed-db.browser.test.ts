import { expect, test } from 'vitest';
import { rawStores } from '../offline/harness.js';
import { openProfile, useSite } from '../offline-browser/browser.js';
import { fixtureOf, versions } from './fixtures.js';

const site = await useSite();

/** Runs in the page. It lays the entries out as IndexedDB has held them from the first version. */
async function store(stores) {
  const entry = stores.secrets.find(([name]) => name === 'key');
  entry[1] = await crypto.subtle.importKey('raw', entry[1], 'AES-GCM', false, [
    'encrypt',
    'decrypt',
  ]);
  const request = indexedDB.open('pawl', 1);
  request.onupgradeneeded = () => {
    for (const [name, entries] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of entries) store.put(value, key);
    }
  };
  await new Promise((resolve) => request.addEventListener('success', resolve));
  request.result.close();
}

test.each(versions)('the store of %s opens whole from IndexedDB', async (version) => {
  const { storage, wallMs, open } = fixtureOf(version);
  const context = await openProfile();
  const page = await context.newPage();
  await page.goto(site.origin);
  await context.setOffline(true);
  await page.evaluate(store, await rawStores(storage));
  const read = await page.evaluate(
    async ([wallMs, replicas]) => {
      localStorage.aheadMs = wallMs - Date.now();
      await app.start(location.origin, { replicas });
      return {
        identity: client.status().identity,
        pending: client.pending(),
        refused: client.refused(),
        allowance: client.allowance('redeemCard'),
        reads: Object.fromEntries(replicas.map((name) => [name, client.query(name)])),
      };
    },
    [wallMs, Object.keys(open.reads)],
  );
  expect({ ...read, vaultKey: open.vaultKey }).toMatchObject(open);
});
