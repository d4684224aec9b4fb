import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import {
  createTrip,
  eventually,
  follower,
  numbers,
  rawStores,
  retitle,
  shownTitles,
} from '../offline/harness.js';
import { useServer } from '../support/server.js';

// `pawl/offline`, `pawl/contract` and the effects of release 0.1.0, bundled and minified by esbuild.
const bundle = gunzipSync(readFileSync('test/client-store/clients/0.1.0.js.gz'));
const old = await import(`data:text/javascript;base64,${bundle.toString('base64')}`);

const server = useServer();

async function oldDevice(options) {
  const owner = await server.tenant();
  await owner.post('/sample-data');
  const [list] = (await owner.get('/lists')).body.items;
  const [storage, errors] = [old.memoryStorage(), []];
  const client = old.createOfflineClient({
    baseUrl: server.url,
    contract: old.contract,
    effects: { ...old.tripEffects, ...old.householdEffects, ...old.retailEffects },
    storage,
    tabs: follower,
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(async () => {
    await client.close();
    expect(errors).toEqual([]);
  });
  expect((await client.signIn({ getToken: () => owner.token })).error).toBeUndefined();
  const add = (title) => client.POST('/items', { body: { listId: list.id, title } });
  return { owner, list, client, storage, add };
}

test('the client of 0.1.0 fills every replica, pushes, and hears of a refusal', async () => {
  const { owner, client, add } = await oldDevice();
  const trip = await createTrip(owner);
  expect(await client.sync()).toBe(true);
  for (const name of client.replicas) expect(client.query(name).asOf, name).not.toBeNull();
  const [card] = client.query('cards').rows;

  const writes = [
    await add('Milk'),
    await add(''),
    await retitle(client, trip.id, 'First'),
    await retitle(client, trip.id, 'Second'),
  ];
  expect(await client.sync()).toBe(true);
  const verdicts = await Promise.all(writes.map(({ verdict }) => verdict));
  expect(verdicts.map(({ outcome }) => outcome)).toEqual([
    'applied',
    'refused',
    'applied',
    'applied',
  ]);
  expect(client.refused()).toMatchObject([{ problem: { code: 'validation_failed' } }]);
  expect(client.get('trips', trip.id)).toMatchObject({
    data: { title: 'Second', version: 3 },
    pending: false,
  });
  expect(client.query('items').rows).toEqual(
    expect.arrayContaining((await owner.get('/items')).body.items),
  );
  expect(card).toEqual((await owner.get(`/cards/${card.id}`)).body);
  expect(client.status()).toMatchObject({ state: 'online', pending: 0 });
});

test('it fills a replica in pages, and follows changes and removals by itself', async () => {
  let pages = 0;
  function inSmallPages(request) {
    const url = new URL(request.url);
    if (url.pathname !== '/sync/replicas/items') return fetch(request);
    pages++;
    url.searchParams.set('limit', '2');
    return fetch(url, request);
  }
  const { owner, list, client } = await oldDevice({
    fetch: inSmallPages,
    tabs: undefined,
    replicas: ['items'],
  });
  await eventually(() => expect(client.status().state).toBe('online'));
  expect([shownTitles(client).length, pages > 1]).toEqual([3, true]);

  for (const { id } of client.query('items').rows) await owner.delete(`/items/${id}`);
  for (const title of numbers(5)) await owner.create('/items', { listId: list.id, title });
  await eventually(() => expect(shownTitles(client).toSorted()).toEqual(numbers(5)));
});

test('a revoke wipes it', async () => {
  const { owner, client, storage, add } = await oldDevice({ replicas: ['items'] });
  await client.sync();
  await add('Unsent');
  await owner.post(`/devices/${client.status().identity.deviceId}/revoke`);
  expect(await client.sync()).toBe(false);
  expect(client.status()).toMatchObject({ state: 'locked', lockReason: 'revoked' });
  expect(await rawStores(storage)).toMatchObject({ outbox: [], cache: [], secrets: [] });
});
