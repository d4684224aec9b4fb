import { getRandomValues, randomUUID } from 'expo-crypto';
import * as SecureStore from 'expo-secure-store';
import { openDatabaseAsync } from 'expo-sqlite';
import { type SecureItem, type SqliteConnection, sqliteStorage } from '../sqlite/index.js';
import type { Storage } from '../storage.js';
import { expoCipher } from './cipher.js';
import { foregroundTab } from './foreground-tab.js';

// Hermes has no `crypto`, and ids need these two. There is no `subtle`, because other libraries
// would take a partial one for the whole.
const withRandom = globalThis as {
  crypto?: { getRandomValues?: unknown; randomUUID?: unknown };
};
withRandom.crypto ??= {};
withRandom.crypto.getRandomValues ??= getRandomValues;
withRandom.crypto.randomUUID ??= randomUUID;

function secureItem(name: string): SecureItem {
  // A sync may go on after the screen locks, and no backup may carry the key to another phone.
  const options = { keychainAccessible: SecureStore.AFTER_FIRST_UNLOCK_THIS_DEVICE_ONLY };
  return {
    get: () => SecureStore.getItemAsync(name, options),
    set: (text) => SecureStore.setItemAsync(name, text, options),
    delete: () => SecureStore.deleteItemAsync(name, options),
  };
}

async function connect(file: string): Promise<SqliteConnection> {
  const db = await openDatabaseAsync(file, { useNewConnection: true });
  return { query: (sql, params) => db.getAllAsync(sql, params), close: () => db.closeAsync() };
}

/** Fast Refresh runs an app's module again, and its clients must not wait for each other's locks. */
const storages = new Map<string, Storage>();

/** The database `NAME.db`, with its key in the item `NAME.key` of the Keychain or the Keystore. */
export function expoStorage(name = 'pawl'): Storage {
  if (!/^[\w.-]+$/.test(name))
    throw new Error(`A storage's name may have only letters, digits, ".", "-" and "_": ${name}`);
  const storage =
    storages.get(name) ??
    sqliteStorage({
      open: () => connect(`${name}.db`),
      secureItem: secureItem(`${name}.key`),
      cipher: expoCipher,
      tabs: foregroundTab,
    });
  storages.set(name, storage);
  return storage;
}
