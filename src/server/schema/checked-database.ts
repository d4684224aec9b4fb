import { batchAfter, type Database, poolFrom, type Statement } from '../db/database.js';
import { lookupDeadlineMs, orAfter, timeoutError } from '../db/deadlines.js';
import type { Lineage } from './lineage.js';

/** What `pawl.refuse_unchecked()` raises. Its class makes it an outage. */
const isUnchecked = (error: unknown) => (error as { code?: string }).code === '57PL0';

const tooSlow = () =>
  Promise.reject(timeoutError("The database's lineage is still being checked."));

/**
 * The database as requests and jobs use it. The check of the lineage travels with the first round
 * trip of every transaction, because a pooler hides reconnections. If it fails, nothing has run: the
 * round trip is sent again once the epoch has begun.
 */
export function checkedDatabase(db: Database, lineage: Lineage): Database {
  // The embedded engine lives in this process, so it cannot change after the check at start.
  if (db.engine === 'embedded') return db;

  // The driver finds a prepared statement by its text, which is quick only for a string that it has seen.
  let [check, texts] = ['', new Map<string, string>()];
  function withCheck(statement: Statement): Statement {
    if (check !== lineage.check) [check, texts] = [lineage.check, new Map()];
    const text = texts.getOrInsertComputed(statement.text, (text) => `${text} where ${check}`);
    return { ...statement, text };
  }

  const pool = poolFrom(async (deadlineMs) => {
    let connection = await db.reserve(deadlineMs);
    let [isFirst, isHeld] = [true, true];

    async function checked(statements: readonly Statement[]) {
      const opener = statements.findIndex(({ opens }) => opens);
      if (opener >= 0)
        return connection.batch(
          statements.with(opener, withCheck(statements[opener] as Statement)),
        );
      return batchAfter(connection, withCheck({ text: 'select' }), statements);
    }

    async function afterSettling(statements: readonly Statement[]) {
      await connection.batch([{ text: 'rollback' }]);
      // Settling needs a connection, and all of them may be here.
      connection.release();
      isHeld = false;
      await orAfter(lineage.settle(), 2 * lookupDeadlineMs, tooSlow);
      connection = await db.reserve(deadlineMs);
      isHeld = true;
      return checked(statements);
    }

    return {
      batch(statements) {
        if (!isHeld) return tooSlow();
        if (!isFirst) return connection.batch(statements);
        isFirst = false;
        return checked(statements).catch((error) =>
          isUnchecked(error) ? afterSettling(statements) : Promise.reject(error),
        );
      },
      release: () => void (isHeld && connection.release()),
    };
  });
  return { ...db, ...pool };
}
