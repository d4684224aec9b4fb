import type { Cipher, Key } from './cipher.js';

const ivBytes = 12;
const name = 'AES-GCM';

export const webKey = (cryptoKey: CryptoKey): Key => ({
  cryptoKey,
  async encrypt(text, additionalData) {
    const iv = crypto.getRandomValues(new Uint8Array(ivBytes));
    const sealed = await crypto.subtle.encrypt({ name, iv, additionalData }, cryptoKey, text);
    const bytes = new Uint8Array(ivBytes + sealed.byteLength);
    bytes.set(iv);
    bytes.set(new Uint8Array(sealed), ivBytes);
    return bytes;
  },
  decrypt: (sealed, additionalData) =>
    crypto.subtle.decrypt(
      { name, iv: sealed.subarray(0, ivBytes), additionalData },
      cryptoKey,
      sealed.subarray(ivBytes),
    ),
});

/** Web Crypto, as browsers and Node have it. */
export const webCipher: Cipher = {
  importKey: (raw) =>
    crypto.subtle.importKey('raw', raw, name, false, ['encrypt', 'decrypt']).then(webKey),
  sha256: (bytes) => crypto.subtle.digest('SHA-256', bytes),
};
