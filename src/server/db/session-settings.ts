import {
  batchAfter,
  beginsTransaction,
  type Pool,
  poolFrom,
  quoteText,
  type Statement,
} from './database.js';

export type SessionSettings = Readonly<Record<string, string | number>>;

const setAll = (settings: SessionSettings, lasting: 'session' | 'transaction'): Statement => ({
  text: `select ${Object.entries(settings).map(
    ([name, value]) =>
      `set_config('${name}', ${quoteText(String(value))}, ${lasting === 'transaction'})`,
  )}`,
});

/** Lifts a role's own limits for the rest of the transaction. PostgreSQL 17 added the second. */
export const noTimeLimit = (lasting: 'session' | 'transaction'): Statement => ({
  text: `select set_config(name, '0', ${lasting === 'transaction'})
    from unnest('{statement_timeout,transaction_timeout}'::text[]) as name
    where current_setting(name, true) is not null`,
});

/**
 * For a pooler, which takes no settings at login and lends the session to others afterwards. The
 * settings travel with each transaction's first batch, and end with the transaction.
 */
export function setPerTransaction(pool: Pool, settings: SessionSettings): Pool {
  const set = setAll(settings, 'transaction');
  return poolFrom(async (deadlineMs) => {
    const connection = await pool.reserve(deadlineMs);
    let isOpen = false;
    return {
      release: connection.release,
      async batch(statements) {
        const wasOpen = isOpen;
        isOpen = (wasOpen || beginsTransaction(statements)) && statements.at(-1)?.text !== 'commit';
        if (wasOpen || statements[0]?.text === 'rollback') return connection.batch(statements);
        return batchAfter(connection, set, statements);
      },
    };
  });
}

/** For work that is rare and may take hours, on a session of its own. It costs a round trip. */
export function setForMaintenance(pool: Pool, settings: SessionSettings): Pool {
  const statements = [noTimeLimit('session'), setAll(settings, 'session')];
  return poolFrom(async (deadlineMs) => {
    const connection = await pool.reserve(deadlineMs);
    try {
      await connection.batch(statements);
      return connection;
    } catch (error) {
      connection.release();
      throw error;
    }
  });
}
