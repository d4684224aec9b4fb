import { type Pool, poolFrom } from './database.js';
import { timeoutError } from './deadlines.js';
import type { DatabaseSettings } from './open.js';
import { Shares } from './shares.js';

/** Gives each tenant a view of the pool in which it can hold only its share of the connections. */
export function tenantPools(
  pool: Pool,
  { poolSize, databaseTimeoutSeconds }: DatabaseSettings,
): (tenantId: string) => Pool {
  // One is kept back for work that belongs to no single tenant: tokens, shared batches and /health.
  const connections = new Shares(Math.max(poolSize - 1, 2));
  return (tenantId) =>
    poolFrom(async (deadlineMs) => {
      const releaseShare = await connections.wait(tenantId, databaseTimeoutSeconds * 1000);
      if (!releaseShare) throw timeoutError("The tenant's connections stayed busy.");
      try {
        const { batch, release } = await pool.reserve(deadlineMs);
        return {
          batch,
          release() {
            release();
            releaseShare();
          },
        };
      } catch (error) {
        releaseShare();
        throw error;
      }
    });
}
