import type { Cipher } from './cipher.js';
import type { Tabs } from './tabs.js';

/**
 * `outbox` and `cache` hold ciphertext, `secrets` what opens it, and `meta` what outlives a wipe.
 */
export const storeNames = ['outbox', 'cache', 'secrets', 'meta'] as const;

export type StoreName = (typeof storeNames)[number];
export type Bytes = Uint8Array<ArrayBuffer>;
export type Value = string | Bytes | CryptoKey;
export type Stored = [key: string, value: Value];

/** The keys from `from` to `to`, both included. */
export interface Range {
  store: StoreName;
  from: string;
  to: string;
}

export interface Put {
  store: StoreName;
  key: string;
  value: Value;
}

/** A `Put` stores a value, and a `Range` deletes its keys. */
export type Change = Put | Range;

/** The entry of `secrets` that names the last commit. `commit` compares it with `expected`. */
export const headKey = 'head';
/** The entry of `secrets` that holds the encryption key. */
export const vaultKey = 'key';

export interface Storage {
  /** The entries of each range in key order, all as of one moment. */
  read(ranges: readonly Range[]): Promise<Stored[][]>;
  /**
   * Makes all changes, in order and durably, or none. Returns false if the head is not `expected`.
   * A commit that only removes must succeed on a full disk.
   */
  commit(expected: string | undefined, changes: readonly Change[]): Promise<boolean>;
  /** Frees what it holds. A later call opens it again. */
  close(): Promise<void>;
  /** It can store a non-extractable `CryptoKey`. Otherwise it gets the key's bytes. */
  holdsCryptoKeys: boolean;
  /** For a platform without Web Crypto. */
  cipher?: Cipher;
  /** How the clients that share it find each other. Without it, each leads. */
  tabs?: Tabs;
}

export const prefixed = (store: StoreName, prefix = ''): Range => ({
  store,
  from: prefix,
  to: `${prefix}~`,
});

export const only = (store: StoreName, key: string): Range => ({ store, from: key, to: key });

export const covers = ({ from, to }: Range, key: string) => from <= key && key <= to;

/** The storage failed, and nothing was changed. */
export class StorageError extends Error {
  override readonly name = 'StorageError';

  constructor(
    readonly code: 'storage_full' | 'storage_unavailable' | 'newer_format',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const newerFormat = () =>
  new StorageError('newer_format', 'A newer version of the app wrote this storage. Load that one.');
