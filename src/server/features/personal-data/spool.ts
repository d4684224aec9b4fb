import { randomUUID } from 'node:crypto';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const chunkBytes = 64 * 1024;

/**
 * Passes `source` on through a temporary file, so that a slow download holds no database connection.
 * The file has no name once it is open, so nothing is left of it even after a crash.
 */
export async function* spooled(source: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  const path = join(tmpdir(), `pawl-export-${randomUUID()}`);
  const file = await open(path, 'ax+', 0o600);
  let [written, sent, isWritten, isLeft] = [0, 0, false, false];
  let progress = Promise.withResolvers<void>();

  async function write() {
    await rm(path);
    for await (const text of source) {
      if (isLeft) break;
      await file.appendFile(text);
      written += Buffer.byteLength(text);
      progress.resolve();
    }
  }
  const writing = write();
  const ended = Promise.allSettled([writing]).then(() => {
    isWritten = true;
    progress.resolve();
  });

  try {
    while (sent < written || !isWritten) {
      if (sent === written) {
        progress = Promise.withResolvers();
        await progress.promise;
        continue;
      }
      const buffer = Buffer.alloc(Math.min(chunkBytes, written - sent));
      const { bytesRead } = await file.read({ buffer, position: sent });
      sent += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
    await writing;
  } finally {
    isLeft = true;
    await ended;
    await file.close();
  }
}
