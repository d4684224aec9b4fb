import type { Bytes, Stored, Value } from '../../storage/storage.js';

const ivBytes = 12;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const importKey = (raw: Bytes) =>
  crypto.subtle.importKey('raw', raw, 'AES-GCM', false, ['encrypt', 'decrypt']);

/**
 * The value's key in its store is authenticated too, so a value that was moved fails to decrypt.
 */
const cipher = (iv: Bytes, storeKey: string) => ({
  name: 'AES-GCM',
  iv,
  additionalData: encoder.encode(storeKey),
});

/** Encrypts a value as JSON. The result is the IV followed by the ciphertext. */
export async function seal(key: CryptoKey, storeKey: string, value: unknown): Promise<Bytes> {
  const iv = crypto.getRandomValues(new Uint8Array(ivBytes));
  const text = encoder.encode(JSON.stringify(value));
  const sealed = new Uint8Array(await crypto.subtle.encrypt(cipher(iv, storeKey), key, text));
  const bytes = new Uint8Array(ivBytes + sealed.length);
  bytes.set(iv);
  bytes.set(sealed, ivBytes);
  return bytes;
}

/** Returns undefined for a value that is missing, damaged or encrypted with another key. */
export async function unseal<T>(key: CryptoKey, storeKey: string, value: Value | undefined) {
  if (!ArrayBuffer.isView(value)) return undefined;
  return crypto.subtle
    .decrypt(cipher(value.subarray(0, ivBytes), storeKey), key, value.subarray(ivBytes))
    .then(
      (text) => JSON.parse(decoder.decode(text)) as T,
      () => undefined,
    );
}

export const unsealAll = <T>(key: CryptoKey, entries: readonly Stored[]) =>
  Promise.all(entries.map(([storeKey, value]) => unseal<T>(key, storeKey, value)));

export async function digest(text: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', encoder.encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}
