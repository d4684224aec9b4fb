import { randomBytes } from 'node:crypto';
import { open, rm, stat } from 'node:fs/promises';

/** Room for the outcomes of some 2,000 writes. */
const reserveBytes = 256 * 1024;
const retryMs = 60_000;

/**
 * A file that only holds space. Sending a queue needs a few commits, so on a full disk the writes
 * would stay on the device unless there is something to give up.
 */
export class Reserve {
  private restoreDueMs = 0;

  constructor(private readonly path: string) {}

  async release(): Promise<void> {
    await rm(this.path, { force: true });
    this.restoreDueMs = performance.now() + retryMs;
  }

  /** Takes the space if there is twice as much, so that it never takes back what it has just freed. */
  async restore(): Promise<void> {
    if (performance.now() < this.restoreDueMs) return;
    try {
      if ((await stat(this.path).catch(() => undefined))?.size !== reserveBytes) await this.write();
      this.restoreDueMs = Infinity;
    } catch {
      // The commit stands without it.
      await this.release().catch(() => {});
    }
  }

  private async write(): Promise<void> {
    const handle = await open(this.path, 'w', 0o600);
    await handle
      // Random, because a file system may compress zeros to nothing.
      .writeFile(randomBytes(2 * reserveBytes))
      .then(() => handle.truncate(reserveBytes))
      .finally(() => handle.close());
  }
}
