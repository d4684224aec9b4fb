import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { SetupError } from './setup-error.js';

/** Takes the folder for this process. The system drops the lock when the process dies. */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const descriptor = openSync(join(folder, 'lock'), 'a');
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new SetupError(
    `The data folder ${folder} is in use by another Pawl process. Stop that process, ` +
      'choose another PAWL_DATA_DIR, or set DATABASE_URL to share one PostgreSQL.',
  );
}

export function syncPath(path: string): void {
  // Windows cannot sync a folder, and syncs a file only through a writable handle.
  const windows = process.platform === 'win32';
  if (windows && statSync(path).isDirectory()) return;
  const descriptor = openSync(path, windows ? 'r+' : 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function syncTree(folder: string): void {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    syncPath(join(folder, name));
  }
  syncPath(folder);
}
