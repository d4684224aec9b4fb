import type { Cipher } from '../cipher.js';
import { putsKey, removesKey } from '../key-changes.js';
import {
  type Bytes,
  type Change,
  covers,
  headKey,
  only,
  type Range,
  type Storage,
  StorageError,
  type Stored,
  vaultKey,
} from '../storage.js';
import type { Tabs } from '../tabs.js';
import { Entries, type SqliteConnection } from './entries.js';
import { KeyRing, type SecureItem } from './key-ring.js';

export type { Cipher, Key } from '../cipher.js';
export type { SqliteConnection, SqliteValue } from './entries.js';
export type { SecureItem } from './key-ring.js';

export interface SqliteOptions {
  open(): SqliteConnection | Promise<SqliteConnection>;
  /** Holds the key, which never enters the database. */
  secureItem: SecureItem;
  cipher?: Cipher;
  tabs?: Tabs;
}

const ignore = () => {};
const isRange = (change: Change): change is Range => !('key' in change);

function named(cause: Error): StorageError {
  if (cause instanceof StorageError) return cause;
  // Each driver has error codes of its own, but all pass on SQLite's text.
  const full = cause.message.includes('database or disk is full');
  return new StorageError(full ? 'storage_full' : 'storage_unavailable', cause.message, { cause });
}

/**
 * Durable storage in SQLite, with the key in a secure store. No transaction spans the two, so the
 * key is written before the commit that names it, and deleted before the commit of a wipe.
 */
export function sqliteStorage({ open, secureItem, cipher, tabs }: SqliteOptions): Storage {
  const keys = new KeyRing(secureItem);
  let entries: Entries | undefined;
  let last: Promise<unknown> = Promise.resolve();
  /** The secure store may hold a key that the database does not name. */
  let untidy = true;
  /**
   * A wipe that has deleted the key, but that the database could not take. Its entries count as
   * gone. After a restart, the client sees that the key is missing and wipes again.
   */
  let unfinished: { head: string | undefined; removals: readonly Range[] } | undefined;

  async function connect(): Promise<Entries> {
    const opened = new Entries(await open());
    await opened.setUp().catch(async (error) => {
      await opened.close().catch(ignore);
      throw error;
    });
    untidy = true;
    return opened;
  }

  /** Removes what a sign-in, a wipe, a crash or an earlier installation of the app has left. */
  async function tidy(db: Entries): Promise<void> {
    if (!untidy) return;
    // In a transaction, because another connection may be between the two steps of a sign-in.
    await db.transaction(async () => keys.keepOnly(await db.text('secrets', vaultKey)));
    await db.dropOldPages();
    untidy = false;
  }

  function serially<T>(work: () => Promise<T>): Promise<T> {
    const result = last.then(work).catch((error) => Promise.reject(named(error)));
    last = result.catch(ignore);
    return result;
  }

  const using = <T>(work: (db: Entries) => Promise<T>) =>
    serially(async () => {
      entries ??= await connect();
      return work(entries);
    });

  /** What is still to be removed. Nothing is if another connection has committed since. */
  const removalsAt = (head: unknown) =>
    unfinished && unfinished.head === head ? unfinished.removals : [];

  const isIn = (ranges: readonly Range[], store: string | undefined, key: string) =>
    ranges.some((range) => range.store === store && covers(range, key));

  async function read(db: Entries, ranges: readonly Range[]): Promise<Stored[][]> {
    // Any commit finishes the wipe, if there is room by now.
    if (unfinished) await commit(db, undefined, []).catch(ignore);
    await tidy(db);
    const [head, ...parts] = await db.read([only('secrets', headKey), ...ranges]);
    const removals = removalsAt(head?.[0]?.[1]);
    const shown: Stored[][] = [];
    for (const [index, part] of parts.entries()) {
      const store = ranges[index]?.store;
      const stored = part.filter(([key]) => !isIn(removals, store, key));
      shown.push(store === 'secrets' ? await withKey(stored) : stored);
    }
    return shown;
  }

  /** Puts the key in the place of its id, or leaves it out if the secure store has lost it. */
  async function withKey(secrets: Stored[]): Promise<Stored[]> {
    const at = secrets.findIndex(([name]) => name === vaultKey);
    if (at < 0) return secrets;
    const key = await keys.get(secrets[at]?.[1] as string);
    return key ? secrets.with(at, [vaultKey, key]) : secrets.toSpliced(at, 1);
  }

  async function commit(db: Entries, expected: string | undefined, changes: readonly Change[]) {
    let wipe: typeof unfinished;
    try {
      const done = await db.transaction(async () => {
        const head = await db.text('secrets', headKey);
        const removals = removalsAt(head);
        if ((isIn(removals, 'secrets', headKey) ? undefined : head) !== expected) return false;
        const key = changes.findLast(putsKey);
        const wipes = !key && changes.some(removesKey);
        untidy ||= !!key || wipes || removals.length > 0;
        if (wipes) await keys.keepOnly(undefined);
        if (wipes && changes.every(isRange)) wipe = { head, removals: [...removals, ...changes] };
        const id = key ? await keys.add(key.value as Bytes) : '';
        const stored = changes.map((one) => (putsKey(one) ? { ...one, value: id } : one));
        await db.apply([...removals, ...stored]);
        return true;
      });
      if (done) unfinished = undefined;
      return done;
    } catch (error) {
      if (!wipe) throw error;
      unfinished = wipe;
      return true;
    } finally {
      // The commit stands even if this fails. Reads then fail until it has worked.
      await tidy(db).catch(ignore);
    }
  }

  return {
    holdsCryptoKeys: false,
    cipher,
    tabs,
    read: (ranges) => using((db) => read(db, ranges)),
    commit: (expected, changes) => using((db) => commit(db, expected, changes)),
    close: () =>
      serially(async () => {
        const closing = entries;
        entries = undefined;
        await closing?.close();
      }),
  };
}
