import { contract } from 'pawl/contract';
import { householdEffects } from 'pawl/effects/household';
import { retailEffects } from 'pawl/effects/retail';
import { tripEffects } from 'pawl/effects/trips';
import { createOfflineClient, memoryStorage } from 'pawl/offline';
import { expect, onTestFinished, vi } from 'vitest';

export const hourMs = 3_600_000;
/** No record has it, which only the server can tell. */
export const unknownId = '01900000-0000-7000-8000-0000000000ff';
/** The contract of an app whose schemas allow more than the server's do. */
export const laxContract = { ...contract, check: () => undefined };
export const shippedEffects = { ...tripEffects, ...householdEffects, ...retailEffects };

/** Time stands still until a test moves it. */
export function virtualClock() {
  const timers = new Set();
  const clock = {
    wall: Date.now(),
    monotonic: 0,
    wallMs: () => clock.wall,
    monotonicMs: () => clock.monotonic,
    schedule(callback, delayMs) {
      const timer = { callback, dueMs: clock.monotonic + delayMs };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    /** Time passes, and each timer that is due by then fires once. */
    advance(ms) {
      clock.wall += ms;
      clock.monotonic += ms;
      for (const timer of [...timers])
        if (timer.dueMs <= clock.monotonic && timers.delete(timer)) timer.callback();
    },
    /** Lets time pass in steps until `check` stops throwing. */
    runUntil: (check, stepMs = 250) =>
      vi.waitFor(
        () => {
          clock.advance(stepMs);
          return check();
        },
        { timeout: 30_000, interval: 15 },
      ),
  };
  return clock;
}

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** A `fetch` with a switch, and a `fault(call, pass)` that stands between client and server. */
export function faultyNetwork() {
  const network = {
    online: true,
    fault: undefined,
    calls: [],
    pushes: () => network.calls.filter(({ mutations }) => mutations.length > 0),
    async fetch(request) {
      const { pathname: path } = new URL(request.url);
      const text = await request.clone().text();
      const { mutations = [], refresh } = path === '/sync/push' ? JSON.parse(text) : {};
      const call = { request, path, text, mutations, refresh };
      if (!network.online) throw new TypeError('fetch failed');
      network.calls.push(call);
      const pass = (other = request) => fetch(other);
      return (await network.fault?.(call, pass)) ?? pass();
    },
  };
  return network;
}

/** A tab that never leads, so that it talks to the server only when a test calls `sync`. */
export const follower = () => ({ announce() {}, leave() {} });

/** A client that is not signed in yet. Pass `tabs: undefined` for one that syncs by itself. */
export function installation(server, options = {}) {
  const { storage = memoryStorage(), clock = virtualClock(), network = faultyNetwork() } = options;
  const errors = [];
  const client = createOfflineClient({
    baseUrl: server.url,
    contract,
    effects: shippedEffects,
    replicas: ['lists', 'items', 'trips'],
    tabs: follower,
    onError: (error) => errors.push(error),
    ...options,
    storage,
    clock,
    fetch: network.fetch,
  });
  onTestFinished(async () => {
    await client.close();
    expect(errors).toEqual([]);
  });
  const device = {
    client,
    storage,
    clock,
    network,
    errors,
    async signIn(user, more) {
      const result = await client.signIn({ getToken: () => user.token, ...more });
      expect(result.error).toBeUndefined();
      return result;
    },
    sync: async () => expect(await client.sync(), JSON.stringify(client.status())).toBe(true),
    /** Another client on the same storage, clock and network. */
    async tab(more) {
      const other = installation(server, { ...options, storage, clock, network, ...more });
      await other.client.open();
      return other;
    },
    async restart(more) {
      await client.close();
      return device.tab(more);
    },
  };
  return device;
}

/** A signed-in client of `user`, with its replicas filled. */
export async function deviceOf(server, user, options = {}) {
  const device = installation(server, options);
  await device.signIn(user, options.device && { device: options.device });
  await device.sync();
  return device;
}

/** A tenant with one list, and a device of its owner. */
export async function household(server, options) {
  const owner = await server.tenant();
  const list = await owner.create('/lists', { name: 'Groceries' });
  const add = (client, title, more) =>
    client.POST('/items', { body: { listId: list.id, title, ...more } });
  const titles = async () => (await allOf(owner, '/items')).map(({ title }) => title);
  const device = await deviceOf(server, owner, options);
  return { ...device, owner, list, add, titles };
}

export async function allOf(caller, path) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await caller.get(`${path}?limit=1000${cursor && `&cursor=${cursor}`}`);
    items.push(...body.items);
    cursor = body.nextCursor;
  }
  return items;
}

export const shownTitles = (client) => client.query('items').rows.map(({ title }) => title);
export const numbers = (count) => Array.from({ length: count }, (_, index) => String(index));

/** A trip of three stages. */
export const createTrip = (owner) =>
  owner.create('/trips', {
    title: 'Coast',
    route: [0, 1, 2].map((step) => ({ lat: 47 + step * 0.8, lon: -2 })),
  });

export const onTrip = (tripId, tag, more) => ({
  params: { path: { tripId, ...more }, header: { 'If-Match': tag } },
});

/** Renames a trip on the strength of what the client shows now, or of an earlier tag. */
export const retitle = (client, id, title, tag = client.get('trips', id).tag) =>
  client.PATCH('/trips/{tripId}', { ...onTrip(id, tag), body: { title } });

/** Lets the server commit each push, and loses its answer. */
export const loseAnswers = async ({ mutations }, pass) => {
  if (mutations.length === 0) return undefined;
  await (await pass()).text();
  throw new TypeError('fetch failed');
};

/** A request that asks for a page of the items, and pushes nothing. */
export const isItemsPage = ({ mutations, refresh }) =>
  mutations.length === 0 && refresh?.cursors.items !== undefined;

/** The same request, with other fields in its body. */
export const withFields = ({ request, text }, fields) =>
  new Request(request, { body: JSON.stringify({ ...JSON.parse(text), ...fields }) });

/** Holds back the answer to the first call that `matches`, until `release`. */
export function holdAnswer(network, matches) {
  const held = {};
  const released = new Promise((resolve) => Object.assign(held, { release: resolve }));
  held.reached = new Promise((reached) => {
    network.fault = async (call, pass) => {
      if (!matches(call)) return undefined;
      network.fault = undefined;
      const response = await pass();
      const copy = new Response(await response.text(), response);
      reached();
      await released;
      return copy;
    };
  });
  return held;
}

const everything = (store) => ({ store, from: '', to: '~' });

export async function rawStores(storage) {
  const names = ['outbox', 'cache', 'secrets', 'meta'];
  const stores = await storage.read(names.map(everything));
  return Object.fromEntries(names.map((name, index) => [name, stores[index]]));
}

/** Changes a storage behind its clients' backs, as a browser or a backup does. */
export async function tamper(storage, changes) {
  const head = new Map((await rawStores(storage)).secrets).get('head');
  expect(await storage.commit(head, changes)).toBe(true);
}

export const cleared = (...stores) => stores.map(everything);

export const putBack = (storage, copy) =>
  tamper(storage, [
    ...cleared(...Object.keys(copy)),
    ...Object.entries(copy).flatMap(([store, entries]) =>
      entries.map(([key, value]) => ({ store, key, value })),
    ),
  ]);
