import { randomInt } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { refusal } from '../../protocol/index.js';
import type { Release, Shares } from '../db/shares.js';

/** Shorter than the 30 s after which the client gives up. */
const longestWaitMs = 20_000;

/** The waits are spread, so that those who were turned away together do not come back together. */
export const overloaded = () =>
  refusal(
    'service_unavailable',
    'The server is overloaded, or this tenant has used up its share of it. Nothing was changed.',
    { retryAfterSeconds: randomInt(1, 4) },
  );

/**
 * What one request has taken from its tenant's shares. It is given back when the handler ends, even if
 * the client has left before that, or when the response closes without a handler having run.
 */
export class Holdings {
  private releases: Release[] = [];
  private handling = false;
  private closed = false;
  private deadlineMs: number | undefined;

  constructor(
    /** For a public operation, the caller's address stands in. */
    readonly tenant: string,
    response: ServerResponse,
  ) {
    this.closed = response.destroyed;
    response.on('close', () => {
      this.closed = true;
      if (!this.handling) this.release();
    });
  }

  /** Throws a 503 if there was no room, or if nobody is left to answer. */
  add(release: Release | undefined): Release {
    if (!release || this.closed) {
      release?.();
      throw overloaded();
    }
    this.releases.push(release);
    return release;
  }

  /** All waits of a request share one deadline. What this gives can release the amount sooner. */
  async waitFor(shares: Shares, amount = 1): Promise<Release> {
    this.deadlineMs ??= performance.now() + longestWaitMs;
    const leftMs = Math.max(1, this.deadlineMs - performance.now());
    return this.add(await shares.wait(this.tenant, leftMs, amount));
  }

  async during<T>(handle: () => Promise<T>): Promise<T> {
    this.handling = true;
    try {
      return await handle();
    } finally {
      this.release();
    }
  }

  private release(): void {
    for (const release of this.releases) release();
    this.releases = [];
  }
}
