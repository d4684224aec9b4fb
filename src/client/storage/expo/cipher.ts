import {
  AESEncryptionKey,
  AESSealedData,
  aesDecryptAsync,
  aesEncryptAsync,
  CryptoDigestAlgorithm,
  digest,
} from 'expo-crypto';
import type { Cipher } from '../cipher.js';

/** The operating system's own cryptography. Its default IV and tag have the sizes that `Key` needs. */
export const expoCipher: Cipher = {
  async importKey(raw) {
    const key = await AESEncryptionKey.import(raw);
    return {
      encrypt: async (text, additionalData) =>
        (await aesEncryptAsync(text, key, { additionalData })).combined(),
      decrypt: async (sealed, additionalData) =>
        aesDecryptAsync(AESSealedData.fromCombined(sealed), key, { additionalData }),
    };
  },
  sha256: (bytes) => digest(CryptoDigestAlgorithm.SHA256, bytes),
};
