import {
  BTreeIndex,
  createCollection,
  createLiveQueryCollection,
  eq,
  type SyncConfig,
} from '@tanstack/db';
import { createOfflineClient, memoryStorage } from '../../src/client/offline/index.js';
import { type Api, contract } from '../../src/generated/contract.js';
import { check } from './http.js';
import type { Side, Workload } from './measure.js';
import { connectAs, itemPusher, pushSize, signUp } from './pawl-data.js';
import { lazy, type Stand } from './stand.js';

type Item = Api['replicas']['items'];

const [storedRows, limit] = [50_000, 50];

/** Makes a change, calls `start` where its timing begins, and resolves once it is complete. */
type Change = (id: string, title: string, start: () => void) => Promise<unknown>;

/** Each change gives a row the title that sorts first, so that it enters the top of the watch. */
function watchedChanges(ids: readonly string[]) {
  let [count, wanted, heardMs] = [0, '', 0];
  return {
    onResult(rows: readonly Pick<Item, 'title'>[]): void {
      if (!heardMs && rows.length === limit && rows[0]?.title === wanted)
        heardMs = performance.now();
    },
    side: (change: Change, verify: () => Promise<void>): Side => ({
      steps: [],
      verify,
      /** Changes per second of the time from the start of each until the listener has it. */
      async round(seconds) {
        let [done, spentMs, startMs] = [0, 0, 0];
        for (const endMs = performance.now() + seconds * 1000; performance.now() < endMs; done++) {
          [wanted, heardMs] = [`A ${9_999_999 - ++count}`, 0];
          await change(ids[(count * 7919) % ids.length] as string, wanted, () => {
            startMs = performance.now();
          });
          check(heardMs > startMs, 'the listener has the changed row first');
          spentMs += heardMs - startMs;
        }
        return (done / spentMs) * 1000;
      },
    }),
  };
}

function checkResult(shown: readonly Pick<Item, 'title'>[], all: readonly Item[], listId: string) {
  const titles = all.filter((item) => item.listId === listId).map(({ title }) => title);
  check(
    all.length === storedRows &&
      shown.map(({ title }) => title).join() === titles.sort().slice(0, limit).join(),
    'the watch has the first rows of its list, by title',
  );
}

/** A device with 50,000 items in memory storage. Half of them are in the watched list. */
async function filledDevice({ origin }: Stand) {
  const tenant = await signUp(origin);
  const rest = connectAs(tenant);
  const body = { name: 'Other' };
  const other = await rest.call<{ id: string }>({
    method: 'POST',
    path: '/lists',
    body,
    status: 201,
  });
  for (const listId of [tenant.listId, other.id]) {
    const push = await itemPusher(tenant, listId);
    for (let stored = 0; stored < storedRows / 2; stored += pushSize) await push();
  }
  const network = { onAnswer() {} };
  const client = createOfflineClient({
    baseUrl: origin,
    contract,
    replicas: ['items'],
    storage: memoryStorage(),
    // It syncs only when it is told to.
    tabs: () => ({ announce() {}, leave() {} }),
    async fetch(request) {
      const response = await fetch(request);
      const arrived = new Response(await response.text(), response);
      network.onAnswer();
      return arrived;
    },
  });
  await client.signIn({ getToken: () => tenant.token });
  const sync = async () => check(await client.sync(), 'the device syncs');
  await sync();
  const { listId } = tenant;
  const items = client.query('items').rows;
  const ids = items.filter((item) => item.listId === listId).map(({ id }) => id);
  return { client, network, rest, sync, listId, items, ids };
}

type Device = Awaited<ReturnType<typeof filledDevice>>;

function pawlSides({ client, network, rest, sync, listId, ids }: Device) {
  const { onResult, side } = watchedChanges(ids);
  let shown: readonly Item[] = [];
  client.watch('items', { listId, sort: 'title', limit }, ({ rows }) => {
    shown = rows;
    onResult(rows);
  });
  const verify = async () => {
    await sync();
    checkResult(shown, client.query('items').rows, listId);
  };
  return {
    write: side(async (itemId, title, start) => {
      start();
      await client.PATCH('/items/{itemId}', { params: { path: { itemId } }, body: { title } });
    }, verify),
    refresh: side(async (id, title, start) => {
      await rest.call({ method: 'PATCH', path: `/items/${id}`, body: { title }, status: 200 });
      network.onAnswer = start;
      await sync();
    }, verify),
  };
}

async function tanStackSides({ items, listId, ids }: Device) {
  const { onResult, side } = watchedChanges(ids);
  let source: Parameters<SyncConfig<Item, string>['sync']>[0];
  const store = (type: 'insert' | 'update', rows: readonly Item[]) => {
    source.begin();
    for (const value of rows) source.write({ type, value });
    source.commit();
  };
  const collection = createCollection<Item, string>({
    getKey: ({ id }) => id,
    startSync: true,
    sync: {
      sync(own) {
        source = own;
        store('insert', structuredClone(items));
        own.markReady();
      },
    },
    async onUpdate({ transaction }) {
      // As with a server, the write is confirmed after the listener has had it.
      await new Promise(setImmediate);
      store('update', [transaction.mutations[0].modified]);
    },
  });
  collection.createIndex((item) => item.title, { indexType: BTreeIndex });
  collection.createIndex((item) => item.listId, { indexType: BTreeIndex });
  const live = createLiveQueryCollection((q) =>
    q
      .from({ item: collection })
      .where(({ item }) => eq(item.listId, listId))
      .orderBy(({ item }) => item.title)
      .limit(limit),
  );
  await live.preload();
  live.subscribeChanges(() => onResult(live.toArray));
  const verify = async () => checkResult(live.toArray, collection.toArray, listId);
  const byId = new Map(items.map((item) => [item.id, item]));
  return {
    write: side((id, title, start) => {
      start();
      return collection.update(id, (item) => {
        item.title = title;
      }).isPersisted.promise;
    }, verify),
    refresh: side(async (id, title, start) => {
      const row = { ...(byId.get(id) as Item), title };
      start();
      store('update', [row]);
      await new Promise(setImmediate);
    }, verify),
  };
}

/** A filtered, sorted watch of the first 50 of 50,000 rows, beside a live query of TanStack DB. */
export function watchWorkloads(stand: Stand): Workload[] {
  const device = lazy(() => filledDevice(stand));
  const ours = lazy(async () => pawlSides(await device()));
  const theirs = lazy(async () => tanStackSides(await device()));
  const names = {
    write: 'Watch of 50 among 50,000 rows: one local write',
    refresh: 'Watch of 50 among 50,000 rows: one row from a refresh',
  };
  return (['write', 'refresh'] as const).map((change) => ({
    name: names[change],
    target: 2,
    hasOwnPeer: true,
    pawl: async () => (await ours())[change],
    peer: async () => (await theirs())[change],
  }));
}
