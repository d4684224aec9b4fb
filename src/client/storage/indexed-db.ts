import { type IDBPDatabase, openDB } from 'idb';
import { browserTabs } from './browser-tabs.js';
import {
  type Change,
  headKey,
  newerFormat,
  type Range,
  type Storage,
  StorageError,
  type Stored,
  storeNames,
  vaultKey,
} from './storage.js';

const bounds = ({ from, to }: Range) => IDBKeyRange.bound(from, to);
const ignore = () => {};

function named(cause: unknown): StorageError {
  const { name, message } = cause as Error;
  if (name === 'VersionError') return newerFormat();
  return name === 'QuotaExceededError'
    ? new StorageError('storage_full', "The browser's storage is full.", { cause })
    : new StorageError('storage_unavailable', `IndexedDB failed: ${message}`, { cause });
}

async function read(db: IDBPDatabase, ranges: readonly Range[]): Promise<Stored[][]> {
  const tx = db.transaction(storeNames);
  tx.done.catch(ignore);
  const reads = Promise.all(
    ranges.map(async (range) => {
      const store = tx.objectStore(range.store);
      const [keys, values] = await Promise.all([
        store.getAllKeys(bounds(range)),
        store.getAll(bounds(range)),
      ]);
      return keys.map((key, index): Stored => [key as string, values[index]]);
    }),
  );
  // An explicit commit lets the transaction end even if this tab freezes, so it blocks no other.
  tx.commit();
  return reads;
}

async function commit(db: IDBPDatabase, expected: string | undefined, changes: readonly Change[]) {
  const stores = new Set(['secrets', ...changes.map(({ store }) => store)]);
  const tx = db.transaction([...stores], 'readwrite', { durability: 'strict' });
  tx.done.catch(ignore);
  // The changes are sent without waiting for the head to be read, which saves a round trip.
  const head = tx.objectStore('secrets').get(headKey);
  head.catch(ignore);
  try {
    for (const change of changes) {
      const store = tx.objectStore(change.store);
      ('key' in change ? store.put(change.value, change.key) : store.delete(bounds(change))).catch(
        ignore,
      );
    }
  } catch (error) {
    tx.abort();
    throw error;
  }
  if ((await head) !== expected) {
    tx.abort();
    return false;
  }
  tx.commit();
  await tx.done.catch((error) => Promise.reject(tx.error ?? error));
  return true;
}

/** One IndexedDB database, which all tabs of the origin share. */
export function indexedDbStorage(name = 'pawl'): Storage {
  let connection: Promise<IDBPDatabase> | undefined;

  async function close() {
    const closing = connection;
    connection = undefined;
    await closing?.then((db) => db.close(), ignore);
  }

  /**
   * The browser may close a connection at any time, which shows when a transaction cannot start.
   */
  async function using<T>(work: (db: IDBPDatabase) => Promise<T>, again = true): Promise<T> {
    try {
      connection ??= openDB(name, 1, {
        upgrade(db) {
          for (const store of storeNames) db.createObjectStore(store);
        },
        blocking: close,
      });
      return await work(await connection);
    } catch (error) {
      await close();
      if (again && (error as Error).name === 'InvalidStateError') return using(work, false);
      throw named(error);
    }
  }

  return {
    holdsCryptoKeys: true,
    tabs: browserTabs(`pawl:${name}`),
    read: (ranges) => using((db) => read(db, ranges)),
    commit(expected, changes) {
      // Some browsers prompt the user for persistent storage, so it is requested only at a sign-in.
      if (changes.some((change) => 'key' in change && change.key === vaultKey))
        navigator.storage?.persist?.().catch(ignore);
      return using((db) => commit(db, expected, changes));
    },
    close,
  };
}
