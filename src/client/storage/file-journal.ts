import { type FileHandle, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Bytes, type Change, type Put, StorageError } from './storage.js';

export const readIfThere = (path: string) =>
  readFile(path).catch((error) => (error.code === 'ENOENT' ? undefined : Promise.reject(error)));

export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot sync a folder.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

const draftOf = (path: string) => `${path}.new`;

export const removeDraft = (path: string) => rm(draftOf(path), { force: true });

/**
 * Writes a draft beside `path`. Returns a function that renames it to `path`, which needs no free
 * space, and is durable once the folder is synced.
 */
export async function draftFile(path: string, content: string | Bytes) {
  const handle = await open(draftOf(path), 'w', 0o600);
  await handle
    .writeFile(content)
    .then(() => handle.sync())
    .finally(() => handle.close())
    // A part of a draft would keep the last free space.
    .catch((error) => removeDraft(path).then(() => Promise.reject(error)));
  return () => rename(draftOf(path), path);
}

const encoded = (change: Change) =>
  'key' in change && change.value instanceof Uint8Array
    ? { ...change, value: { base64: Buffer.from(change.value).toString('base64') } }
    : change;

const lineOf = (changes: readonly Change[]) => `${JSON.stringify(changes.map(encoded))}\n`;

const changesIn = (line: string): Change[] =>
  JSON.parse(line, (_, value) =>
    value?.base64 === undefined ? value : new Uint8Array(Buffer.from(value.base64, 'base64')),
  );

/** A file with one line for each commit. */
export class JournalFile {
  private handle: FileHandle | undefined;
  private sizeBytes = 0;
  private rewrittenBytes = 0;

  constructor(private readonly path: string) {}

  /**
   * Returns every commit. Only the last line can be torn, and its commit was never acknowledged.
   */
  async replay(): Promise<Change[][]> {
    const lines = (await readIfThere(this.path))?.toString().split('\n').slice(0, -1) ?? [];
    return lines.flatMap((line, index) => {
      try {
        const changes = changesIn(line);
        this.sizeBytes += Buffer.byteLength(line) + 1;
        return [changes];
      } catch (cause) {
        if (index === lines.length - 1) return [];
        const message = `${this.path} is damaged at line ${index + 1}. It was left as it is.`;
        throw new StorageError('storage_unavailable', message, { cause });
      }
    });
  }

  async append(changes: readonly Change[]): Promise<void> {
    const line = lineOf(changes);
    const isOpen = !!this.handle;
    this.handle ??= await open(this.path, 'a', 0o600);
    try {
      if (!isOpen) {
        await this.handle.truncate(this.sizeBytes);
        await syncFolder(dirname(this.path));
      }
      await this.handle.appendFile(line);
      await this.handle.datasync();
    } catch (error) {
      await this.handle.truncate(this.sizeBytes).finally(() => this.close());
      throw error;
    }
    this.sizeBytes += Buffer.byteLength(line);
  }

  get hasDoubled(): boolean {
    return this.sizeBytes > 2 * this.rewrittenBytes + 1024 * 1024;
  }

  async rewrite(entries: readonly Put[]): Promise<void> {
    const text = entries.map((entry) => lineOf([entry])).join('');
    const putInPlace = await draftFile(this.path, text);
    await this.close();
    await putInPlace();
    this.sizeBytes = this.rewrittenBytes = Buffer.byteLength(text);
    await syncFolder(dirname(this.path));
  }

  async close(): Promise<void> {
    const { handle } = this;
    this.handle = undefined;
    await handle?.close();
  }
}
