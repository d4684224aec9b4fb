import type postgres from 'postgres';
import { type Database, type Pool, poolFrom } from './database.js';
import type { DatabaseUrl } from './database-url.js';
import { lockDeadlineMs } from './deadlines.js';
import { isReadOnly, poolOn, sessionSettings } from './driver.js';
import { findEndpoint } from './endpoint.js';
import { needsNewConnection } from './errors.js';
import { listenOn } from './listen.js';
import { type SessionSettings, setForMaintenance, setPerTransaction } from './session-settings.js';
import { SetupError } from './setup-error.js';

const requestSettings: SessionSettings = {
  ...sessionSettings,
  lock_timeout: lockDeadlineMs,
  // A frozen server process must not keep its locks.
  idle_in_transaction_session_timeout: 30_000,
  // Otherwise a request could meet a connection just as the server ends it. As text, because
  // the driver leaves out the number 0.
  idle_session_timeout: '0',
};
const maintenanceSettings = { ...requestSettings, lock_timeout: 0, enable_seqscan: 'on' };

const reconnectEveryMs = 1000;

/** Replaces all connections once one is stale or takes no writes: the others are most likely the same. */
function replacingStale(sql: postgres.Sql, pool: Pool): Pool {
  let replacedMs = Number.NEGATIVE_INFINITY;
  function replace() {
    if (performance.now() < replacedMs + reconnectEveryMs) return;
    replacedMs = performance.now();
    // One that is in use closes when it is released.
    void sql.close();
  }
  return poolFrom(async (deadlineMs) => {
    const connection = await pool.reserve(deadlineMs);
    return {
      batch: (statements) =>
        connection.batch(statements).catch((error) => {
          if (needsNewConnection(error)) replace();
          throw error;
        }),
      release() {
        // So that a pool which only reads moves on too.
        if (isReadOnly(sql)) replace();
        connection.release();
      },
    };
  });
}

async function findEndpoints({ url, directUrl, deadlineMs }: PostgresOptions) {
  const main = await findEndpoint(url, deadlineMs);
  const direct = directUrl ? await findEndpoint(directUrl, deadlineMs) : main;
  if (direct.pooling === 'transaction') {
    throw new SetupError(
      `${(directUrl ?? url).setting} leads to a pooler that pools by transaction, but LISTEN and migrations need a session. ` +
        'Set DATABASE_DIRECT_URL to the same database without that pooler.',
    );
  }
  if (direct.identity !== main.identity) {
    throw new SetupError(
      'DATABASE_URL and DATABASE_DIRECT_URL must lead to the same server and database, as the same login.',
    );
  }
  return { main, direct };
}

export interface PostgresOptions {
  url: DatabaseUrl;
  directUrl: DatabaseUrl | undefined;
  poolSize: number;
  deadlineMs: number;
}

export async function openPostgres(options: PostgresOptions): Promise<Database> {
  const { directUrl, poolSize, deadlineMs } = options;
  const { main, direct } = await findEndpoints(options);
  const isPooled = main.pooling !== 'none';
  const keepsSession = !isPooled || !directUrl;

  // A restore takes a session named `pawl` for a running process, and a pooler's sessions outlive one.
  const sql = main.connect(keepsSession ? 'pawl' : 'pawl-pooled', {
    max: poolSize,
    connection: isPooled ? {} : requestSettings,
  });
  const pool = replacingStale(sql, poolOn(sql, { deadlineMs, keepsSession }));
  const directSql = direct.connect('pawl', { max: 2, idle_timeout: 1 });
  const directPool = replacingStale(directSql, poolOn(directSql, { deadlineMs }));

  const ends = [sql, directSql].map((driver) => () => driver.end({ timeout: 5 }));
  return {
    engine: 'postgres',
    ...(isPooled ? setPerTransaction(pool, requestSettings) : pool),
    direct: setForMaintenance(directPool, maintenanceSettings),
    listen: async (...listener) => void ends.push(await listenOn(direct, ...listener)),
    close: async () => void (await Promise.all(ends.map((end) => end()))),
  };
}
