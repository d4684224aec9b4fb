// This runs in the page, where its exports are the global `app`.
import { contract } from 'pawl/contract';
import { householdEffects } from 'pawl/effects/household';
import { retailEffects } from 'pawl/effects/retail';
import { createOfflineClient, indexedDbStorage } from 'pawl/offline';

export { storageCases } from '../offline/storage-contract.js';
export { freezeUntilAnswered } from './freeze.js';
export { indexedDbStorage };

/** The page's uncaught errors. WebKit's driver does not report them. */
export const errors = [];
addEventListener('error', ({ message }) => errors.push(message));
addEventListener('unhandledrejection', ({ reason }) => errors.push(`${reason}`));

/** Every connection that the page has opened. */
export const connections = [];
const open = indexedDB.open.bind(indexedDB);
indexedDB.open = (...given) => {
  const request = open(...given);
  request.addEventListener('success', () => connections.push(request.result));
  return request;
};

/** The device's clock is the same in every tab, and outlives a reload. */
const realNow = Date.now;
Date.now = () => realNow() + Number(localStorage.aheadMs ?? 0);

/** The client as shipped. Once `stopWhen()` holds at a commit, the tab stores nothing more. */
export async function start(baseUrl, { replicas, operations, shapes = {} }) {
  const storage = indexedDbStorage();
  const tables = Object.entries(contract.replicas).map(([name, table]) => [
    name,
    { ...table, shape: shapes[name] ?? table.shape },
  ]);
  globalThis.client = createOfflineClient({
    baseUrl,
    contract: {
      ...contract,
      check: (id, write) => (operations?.[id] ? undefined : contract.check(id, write)),
      operations: { ...contract.operations, ...operations },
      replicas: Object.fromEntries(tables),
    },
    effects: { ...householdEffects, ...retailEffects },
    replicas,
    onError: reportError,
    storage: {
      ...storage,
      commit(...given) {
        globalThis.stopped ||= globalThis.stopWhen?.();
        return globalThis.stopped ? new Promise(() => {}) : storage.commit(...given);
      },
    },
  });
  await client.open();
}

/** A write's result, or its rejection, as plain data. */
export const plain = (writing) =>
  writing.then(
    ({ id, offline, error }) => ({ id, offline, error: error?.code }),
    ({ code }) => ({ rejected: code }),
  );

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Works on the database as any script of the origin could, without the client. */
export async function raw(name, work, mode = 'readwrite') {
  const db = await result(open('pawl'));
  const tx = db.transaction(name, mode);
  const done = new Promise((resolve) => tx.addEventListener('complete', resolve));
  const [value] = await Promise.all([result(work(tx.objectStore(name))), done]);
  db.close();
  return value;
}

/** Every entry of every store, as text. */
export async function rawStores() {
  const db = await result(open('pawl'));
  const tx = db.transaction([...db.objectStoreNames]);
  const text = (value) =>
    ArrayBuffer.isView(value) ? new TextDecoder('latin1').decode(value) : JSON.stringify(value);
  const stores = [...db.objectStoreNames].map(async (name) => {
    const store = tx.objectStore(name);
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    return [name, keys.map((key, index) => `${key} ${text(values[index])}`)];
  });
  db.close();
  return Object.fromEntries(await Promise.all(stores));
}
