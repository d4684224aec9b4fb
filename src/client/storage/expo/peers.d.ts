// The parts of Expo and React Native that this folder uses, so that Pawl builds without them.
// test/phones/example.install.test.ts checks the folder against the real packages.

declare module 'expo-crypto' {
  export class AESEncryptionKey {
    size: number;
    static import(bytes: Uint8Array): Promise<AESEncryptionKey>;
  }
  export class AESSealedData {
    static fromCombined(combined: Uint8Array): AESSealedData;
    combined(): Promise<Uint8Array>;
  }
  export function aesEncryptAsync(
    text: Uint8Array,
    key: AESEncryptionKey,
    options: { additionalData: Uint8Array },
  ): Promise<AESSealedData>;
  export function aesDecryptAsync(
    sealed: AESSealedData,
    key: AESEncryptionKey,
    options: { additionalData: Uint8Array },
  ): Promise<Uint8Array>;
  export const CryptoDigestAlgorithm: { SHA256: string };
  export function digest(algorithm: string, data: BufferSource): Promise<ArrayBuffer>;
  export function getRandomValues(array: Uint8Array): Uint8Array;
  export function randomUUID(): string;
}

declare module 'expo-secure-store' {
  type Options = { keychainAccessible: number };
  export const AFTER_FIRST_UNLOCK_THIS_DEVICE_ONLY: number;
  export function getItemAsync(key: string, options: Options): Promise<string | null>;
  export function setItemAsync(key: string, value: string, options: Options): Promise<void>;
  export function deleteItemAsync(key: string, options: Options): Promise<void>;
}

declare module 'expo-sqlite' {
  export function openDatabaseAsync(
    name: string,
    options: { useNewConnection: boolean },
  ): Promise<{
    getAllAsync(sql: string, params: unknown[]): Promise<unknown[]>;
    closeAsync(): Promise<void>;
  }>;
}

declare module 'react-native' {
  export const AppState: {
    addEventListener(type: 'change', listener: (state: string) => void): { remove(): void };
  };
}
