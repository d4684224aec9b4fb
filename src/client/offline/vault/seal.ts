import type { Key } from '../../storage/cipher.js';
import type { Bytes, Storage, Stored, Value } from '../../storage/storage.js';
import { webCipher } from '../../storage/web-cipher.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const importKey = ({ cipher = webCipher }: Storage, raw: Bytes) => cipher.importKey(raw);

/**
 * Encrypts a value as JSON. Its key in its store is authenticated too, so a value that was moved
 * fails to decrypt.
 */
export const seal = (key: Key, storeKey: string, value: unknown) =>
  key.encrypt(encoder.encode(JSON.stringify(value)), encoder.encode(storeKey)) as Promise<Bytes>;

/** Returns undefined for a value that is missing, damaged or encrypted with another key. */
export async function unseal<T>(key: Key, storeKey: string, value: Value | undefined) {
  if (!ArrayBuffer.isView(value)) return undefined;
  return key.decrypt(value, encoder.encode(storeKey)).then(
    (text) => JSON.parse(decoder.decode(text)) as T,
    () => undefined,
  );
}

export const unsealAll = <T>(key: Key, entries: readonly Stored[]) =>
  Promise.all(entries.map(([storeKey, value]) => unseal<T>(key, storeKey, value)));

export async function digest({ cipher = webCipher }: Storage, text: string): Promise<string> {
  const hash = await cipher.sha256(encoder.encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}
