import { once } from 'node:events';
import { createServer } from 'node:http';
import { memoryStorage } from 'pawl/offline';
import { expect, onTestFinished, test } from 'vitest';
import {
  eventually,
  hourMs,
  installation,
  putBack,
  rawStores,
  shownTitles,
  virtualClock,
} from '../offline/harness.js';
import { useServer } from '../support/server.js';
import { bundleForPhone, createPhone } from './phone.js';

const server = useServer();

/** Starts the app, with the runtime's own `fetch`. Its timers stand still. */
async function launch(phone, { clock = virtualClock(), ...options } = {}) {
  const app = phone.launch();
  const [errors, storage] = [[], app.expoStorage()];
  const client = app.createOfflineClient({
    baseUrl: server.url,
    contract: app.contract,
    effects: app.effects,
    replicas: ['lists', 'items', 'events'],
    storage,
    clock,
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(() => {
    void client.close();
    expect(errors).toEqual([]);
  });
  await client.open();
  return { client, clock, storage };
}

const noNetwork = { fetch: () => Promise.reject(new TypeError('Network request failed')) };

async function signedIn(options) {
  const phone = createPhone();
  onTestFinished(phone.remove);
  const owner = await server.tenant();
  const list = await owner.create('/lists', { name: 'Groceries' });
  const app = await launch(phone, options);
  expect((await app.client.signIn({ getToken: () => owner.token })).error).toBeUndefined();
  expect(await app.client.sync()).toBe(true);
  const add = (client, title) => client.POST('/items', { body: { listId: list.id, title } });
  return { ...app, phone, owner, list, add };
}

test('an offline write survives a kill, is sealed on disk, and is sent at the next launch', async () => {
  const { phone, owner, add } = await signedIn();
  await add((await launch(phone, noNetwork)).client, 'Crème 🥛');
  expect(phone.onDisk().includes('Crème')).toBe(false);

  const { client } = await launch(phone);
  expect(shownTitles(client)).toEqual(['Crème 🥛']);
  await eventually(() => expect(client.status().pending).toBe(0));
  expect((await owner.get('/items')).body.items).toMatchObject([{ title: 'Crème 🥛' }]);
});

test("another user's change arrives through the event stream", async () => {
  const { client, owner, list } = await signedIn();
  for (const title of ['Tea', 'Jam']) {
    await owner.create('/items', { listId: list.id, title });
    await eventually(() => expect(shownTitles(client)).toContain(title));
  }
});

test('coming to the front syncs and opens a new stream, though the old one seems alive', async () => {
  let streams = 0;
  async function silentStreams({ url, method, headers, signal, _bodyInit: body }) {
    if (!url.includes('/sync/events'))
      return fetch(url, { method, headers: [...headers], signal, body });
    streams++;
    return new Response(new ReadableStream(), { headers: { 'content-type': 'text/event-stream' } });
  }
  const { phone, client, owner, list } = await signedIn({ fetch: silentStreams });
  phone.setAppState('background');
  await owner.create('/items', { listId: list.id, title: 'Tea' });
  expect([streams, shownTitles(client)]).toEqual([1, []]);
  phone.setAppState('active');
  await eventually(() => expect([streams, shownTitles(client)]).toEqual([2, ['Tea']]));
  await client.close();
  expect(phone.appStateListeners.size).toBe(0);
});

test('coming to the front after the offline limit deletes the key', async () => {
  const { phone } = await signedIn();
  const { client, clock } = await launch(phone, noNetwork);
  clock.wall += 25 * hourMs;
  phone.setAppState('active');
  await eventually(() => expect(phone.keychain.size).toBe(0));
  expect(client.status()).toMatchObject({ state: 'locked', lockReason: 'offline_limit' });
});

test('files restored without the keychain show nothing, and a sign-in recovers their writes', async () => {
  const { phone, owner, add } = await signedIn();
  await add((await launch(phone, noNetwork)).client, 'Milk');
  phone.keychain.clear();

  const { client } = await launch(phone);
  expect(client.status()).toMatchObject({ state: 'locked', lockReason: 'storage_lost' });
  await client.signIn({ getToken: () => owner.token });
  expect(await client.sync()).toBe(true);
  expect((await owner.get('/items')).body.items).toMatchObject([{ title: 'Milk' }]);
});

test('Web Crypto opens what a phone has sealed', async () => {
  const { phone, add } = await signedIn();
  const { client, storage } = await launch(phone, noNetwork);
  await add(client, 'Milk');
  const copy = memoryStorage();
  await putBack(copy, await rawStores(storage));
  const inNode = installation(server, { storage: copy }).client;
  await inNode.open();
  expect(shownTitles(inNode)).toEqual(['Milk']);
});

test("React Native's Request adds no parameter to a URL, and follows no redirect", async () => {
  const { phone } = await signedIn();
  const asked = [];
  const portal = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(302, { location: '/portal' }).end();
  });
  await once(portal.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => portal.close().closeAllConnections());
  const { client } = await launch(phone, { baseUrl: `http://127.0.0.1:${portal.address().port}` });
  const { error } = await client.online.GET('/items', { params: { query: { limit: 1 } } });
  expect(error).toBeDefined();
  expect(asked).toContain('/items?limit=1');
  expect(asked).not.toContain('/portal');
});

test('the online client reads a record, and follows its changes', async () => {
  const phone = createPhone();
  onTestFinished(phone.remove);
  const owner = await server.tenant();
  const { createClient } = phone.launch(await bundleForPhone("export * from 'pawl/client';"));
  const client = createClient({ baseUrl: server.url, token: owner.token });
  const route = [0, 1].map((step) => ({ lat: 47 + step, lon: -2 }));
  const { id } = await owner.create('/trips', { title: 'Coast', route });
  const [path, titles] = [{ tripId: id }, []];
  const onRecord = ({ title }) => titles.push(title);
  onTestFinished(client.watch('/trips/{tripId}', { params: { path }, onRecord }));
  await eventually(() => expect(titles).toEqual(['Coast']));
  const header = { 'If-Match': client.tag(id) };
  await client.PATCH('/trips/{tripId}', { params: { path, header }, body: { title: 'Hills' } });
  await eventually(() => expect(titles.at(-1)).toBe('Hills'));
});
