import { type FileHandle, mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { draftFile, JournalFile, readIfThere, removeDraft, syncFolder } from './file-journal.js';
import { Reserve } from './file-reserve.js';
import { putsKey, removesKey } from './key-changes.js';
import { type Bytes, type Change, type Storage, StorageError, vaultKey } from './storage.js';
import { Tables } from './tables.js';

interface Folder {
  lock: FileHandle;
  journal: JournalFile;
  tables: Tables;
}

function named(cause: NodeJS.ErrnoException | StorageError): StorageError {
  if (cause instanceof StorageError) return cause;
  const full = cause.code === 'ENOSPC' || cause.code === 'EDQUOT';
  return new StorageError(full ? 'storage_full' : 'storage_unavailable', cause.message, { cause });
}

/** Durable files in a folder, for one process at a time. */
export function fileStorage(path: string): Storage {
  // The key has a file of its own, so that a wipe removes it without needing space.
  const keyPath = join(path, 'key');
  const reserve = new Reserve(join(path, 'reserve'));
  let folder: Folder | undefined;
  let last: Promise<unknown> = Promise.resolve();

  async function openFolder(): Promise<Folder> {
    await mkdir(path, { recursive: true, mode: 0o700 });
    const lock = await open(join(path, 'lock'), 'a');
    try {
      if (!tryLock(lock.fd))
        throw new Error(`${path} is in use by another client. Close that one.`);
      // An interrupted sign-in may have left a draft of the key, which could decrypt a locked log.
      await removeDraft(keyPath);
      const [journal, tables] = [new JournalFile(join(path, 'journal')), new Tables()];
      for (const changes of await journal.replay()) tables.apply(changes);
      const key = await readIfThere(keyPath);
      if (key) tables.apply([{ store: 'secrets', key: vaultKey, value: new Uint8Array(key) }]);
      return { lock, journal, tables };
    } catch (error) {
      await lock.close();
      throw error;
    }
  }

  function serially<T>(work: () => Promise<T>): Promise<T> {
    const result = last.then(work).catch((error) => Promise.reject(named(error)));
    last = result.catch(() => {});
    return result;
  }

  async function commit({ journal, tables }: Folder, changes: readonly Change[]) {
    const key = changes.findLast(putsKey);
    const wipes = !key && changes.some(removesKey);
    if (wipes) await rm(keyPath, { force: true }).then(() => syncFolder(path));
    // The journal grows even by a removal, which must succeed on a full disk and leave room.
    const frees = changes.length > 0 && changes.every((change) => !('key' in change));
    if (frees) await reserve.release();
    const putKeyInPlace = key && (await draftFile(keyPath, key.value as Bytes));
    await journal.append(changes.filter((change) => !putsKey(change))).catch((error) => {
      // A wipe may ignore this failure: without the key the journal is unreadable, and the next
      // start sees that the key is gone and wipes again.
      if (!wipes || changes.some((change) => 'key' in change)) throw error;
    });
    await putKeyInPlace?.().then(() => syncFolder(path));
    tables.apply(changes);
    if (!frees) await reserve.restore();
    if (!wipes && !frees && !journal.hasDoubled) return;
    // The commit stands even if there is no room for a second copy.
    await journal.rewrite(tables.all().filter((entry) => !putsKey(entry))).catch(() => {});
  }

  return {
    holdsCryptoKeys: false,
    read: (ranges) =>
      serially(async () => {
        folder ??= await openFolder();
        const { tables } = folder;
        return ranges.map((range) => tables.read(range));
      }),
    commit: (expected, changes) =>
      serially(async () => {
        folder ??= await openFolder();
        if (folder.tables.head !== expected) return false;
        await commit(folder, changes).catch(async (error) => {
          await removeDraft(keyPath);
          throw error;
        });
        return true;
      }),
    close: () =>
      serially(async () => {
        await folder?.journal.close();
        await folder?.lock.close();
        folder = undefined;
      }),
  };
}
