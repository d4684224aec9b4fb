// Stand-ins for the native code of Expo's packages, on Node's SQLite and cryptography.

import {
  createCipheriv,
  createDecipheriv,
  createHash,
  randomBytes,
  randomFillSync,
  randomUUID,
} from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

function expoSqlite(phone, bytes) {
  return {
    async openDatabaseAsync(name) {
      const db = new DatabaseSync(join(phone.folder, name));
      phone.connections.add(db);
      return {
        async getAllAsync(sql, params) {
          await phone.before(sql);
          // Expo binds empty bytes as a null pointer, which SQLite takes for null.
          const bound = params.map((param) => (param?.byteLength === 0 ? null : param));
          const rows = db.prepare(sql).all(...bound);
          for (const row of rows) if (ArrayBuffer.isView(row.value)) row.value = bytes(row.value);
          return rows;
        },
        closeAsync: async () => phone.connections.delete(db) && db.close(),
      };
    },
  };
}

const expoSecureStore = ({ keychain, before }) => ({
  AFTER_FIRST_UNLOCK_THIS_DEVICE_ONLY: 'after first unlock, this device only',
  async getItemAsync(name) {
    await before('keychain get');
    return keychain.get(name)?.text ?? null;
  },
  async setItemAsync(name, text, { keychainAccessible }) {
    await before('keychain set');
    keychain.set(name, { text, keychainAccessible });
  },
  async deleteItemAsync(name) {
    await before('keychain delete');
    keychain.delete(name);
  },
});

const expoCrypto = (bytes) => ({
  AESEncryptionKey: { import: async (raw) => Buffer.from(raw) },
  AESSealedData: { fromCombined: (combined) => Buffer.from(combined) },
  async aesEncryptAsync(text, key, { additionalData }) {
    const iv = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', key, iv).setAAD(additionalData);
    const sealed = Buffer.concat([iv, cipher.update(text), cipher.final(), cipher.getAuthTag()]);
    return { combined: async () => bytes(sealed) };
  },
  async aesDecryptAsync(sealed, key, { additionalData }) {
    const cipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, 12));
    cipher.setAAD(additionalData).setAuthTag(sealed.subarray(-16));
    return bytes(Buffer.concat([cipher.update(sealed.subarray(12, -16)), cipher.final()]));
  },
  CryptoDigestAlgorithm: { SHA256: 'sha256' },
  digest: async (algorithm, data) => bytes(createHash(algorithm).update(data).digest()).buffer,
  getRandomValues: (array) => randomFillSync(array),
  randomUUID: () => randomUUID(),
});

const reactNative = ({ appStateListeners }) => ({
  AppState: {
    addEventListener(_, listener) {
      appStateListeners.add(listener);
      return { remove: () => appStateListeners.delete(listener) };
    },
  },
});

export function nativeModules(phone, realm) {
  const bytes = (view) => new realm.Uint8Array(view);
  return {
    'expo-crypto': expoCrypto(bytes),
    'expo-secure-store': expoSecureStore(phone),
    'expo-sqlite': expoSqlite(phone, bytes),
    'react-native': reactNative(phone),
  };
}
