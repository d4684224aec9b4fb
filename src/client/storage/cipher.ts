import type { Bytes } from './storage.js';

/** An AES-256-GCM key. Sealed bytes are a random IV of 12 bytes, the ciphertext, and a tag of 16. */
export interface Key {
  encrypt(text: Bytes, additionalData: Bytes): Promise<Uint8Array>;
  /** Rejects if the bytes or the additional data have changed. */
  decrypt(sealed: Bytes, additionalData: Bytes): Promise<Uint8Array | ArrayBuffer>;
  /** The form in which a storage that `holdsCryptoKeys` keeps it. */
  cryptoKey?: CryptoKey;
}

/** The platform's cryptography. */
export interface Cipher {
  importKey(raw: Bytes): Promise<Key>;
  sha256(bytes: Bytes): Promise<ArrayBuffer>;
}
