import { drizzle, type PgRemoteDatabase } from 'drizzle-orm/pg-proxy';
import { type Pool, type Queries, type Row, rowsOf, type Statement } from './database.js';
import { maintenanceDeadlineMs } from './deadlines.js';
import { commitError } from './errors.js';

export interface Transaction extends Queries {
  /** Sends statements without waiting. The next `batch` or `commit` waits for them, and throws their failure. */
  send(statements: readonly Statement[]): void;
  /** Sends the last statements and the commit in one round trip. */
  commit: Queries['batch'];
}

/** Runs `work` in a transaction. `opening` travels with its first batch, to save a round trip. */
export async function transaction<T>(
  pool: Pool,
  opening: readonly Statement[],
  work: (tx: Transaction) => Promise<T>,
  deadlineMs?: number,
): Promise<T> {
  const connection = await pool.reserve(deadlineMs);
  let unsent = opening;
  let committed = false;
  let underWay: Promise<unknown> | undefined;
  const run: Queries['batch'] = async (statements) => {
    const first = unsent;
    unsent = [];
    return (await connection.batch([...first, ...statements])).slice(first.length);
  };
  const send = (statements: readonly Statement[]) => {
    const sent = run(statements);
    // Only the first failure names the cause: the later statements fail because of it.
    sent.catch(() => {});
    underWay = underWay?.then(() => sent) ?? sent;
    underWay.catch(() => {});
  };
  const batch: Queries['batch'] = (statements) =>
    underWay ? underWay.then(() => run(statements)) : run(statements);
  const commit = async (statements: readonly Statement[]) => {
    // Before the commit is sent: PostgreSQL answers that of a failed transaction with a quiet rollback.
    if (underWay) await underWay;
    const results: Row[][] = [];
    for (const [index, { bulky }] of statements.entries()) {
      if (bulky) results.push(...(await batch(statements.slice(results.length, index + 1))));
    }
    const last = run([...statements.slice(results.length), { text: 'commit' }]);
    results.push(...(await last.catch((error) => Promise.reject(commitError(error)))));
    committed = true;
    return results;
  };
  try {
    const result = await work({ batch, send, commit });
    if (!committed) await commit([]);
    return result;
  } catch (error) {
    // A rollback fails only on a lost connection, which rolls back by itself.
    if (!committed) await connection.batch([{ text: 'rollback' }]).catch(() => {});
    throw error;
  } finally {
    connection.release();
  }
}

/** A transaction that may take hours, such as a migration or a backup. */
export const longTransaction = <T>(
  pool: Pool,
  opening: readonly Statement[],
  work: (tx: Transaction) => Promise<T>,
) => transaction(pool, opening, work, maintenanceDeadlineMs);

// The level is named, because a database's default may be another.
export const begin: Statement = { text: 'begin isolation level read committed' };
export const beginSnapshot: Statement = { text: 'begin isolation level repeatable read read only' };

/** Drizzle, inside a transaction of the kernel. */
export type Db = PgRemoteDatabase;

export const drizzleOn = (queries: Queries): Db =>
  drizzle(async (text, values, method) => ({
    rows: await rowsOf(queries, { text, values, named: method === 'execute' }),
  }));
