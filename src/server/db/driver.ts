import type postgres from 'postgres';
import { type Connection, type Database, poolFrom, type Row, type Statement } from './database.js';
import { orAfter, timeoutError } from './deadlines.js';

/** Set on every connection, on both engines. */
export const sessionSettings = {
  TimeZone: 'UTC',
  // Drizzle's tables live there. The default starts with the login's name, which may be `pawl`.
  search_path: 'public',
  // Every kernel statement is an index lookup, whatever its parameters and however stale the
  // statistics, so planning it again or compiling it only costs time.
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  jit: 'off',
};

const asText = (value: unknown) => String(value);
const jsonText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
const [json, jsonb, date, timestamp, timestamptz] = [114, 3802, 1082, 1114, 1184];

/** Drizzle and the kernel serialise JSON themselves, and read dates as text. */
export const driverOptions = {
  onnotice: () => {},
  types: {
    json: { to: json, from: [json, jsonb], serialize: jsonText, parse: JSON.parse },
    day: { to: date, from: [date], serialize: asText, parse: asText },
    instant: {
      to: timestamptz,
      from: [timestamp, timestamptz],
      serialize: (value: unknown) => (value instanceof Date ? value.toISOString() : asText(value)),
      parse: asText,
    },
  },
};

type Driver = Pick<postgres.Sql, 'unsafe' | 'batch'>;
type Reserved = Driver & Pick<postgres.ReservedSql, 'release'>;
type Cancellable<T> = PromiseLike<T> & { cancel(): unknown };

const roundTrip = (sql: Driver, statements: readonly Statement[]) =>
  sql.batch(
    statements.map(({ text, values = [], once, named }) => {
      const query = sql.unsafe(text, values as never[], { prepare: !once, simple: false });
      return named ? query : query.values();
    }) as never[],
  ) as unknown as Cancellable<Row[][]>;

/** The driver closes a connection that does not answer the cancel either, and opens another. */
function cancelAfter<T>(work: Cancellable<T>, deadlineMs: number | undefined, onLate?: () => void) {
  if (deadlineMs === undefined) return work;
  return orAfter(work, deadlineMs, () => {
    work.cancel();
    onLate?.();
    return Promise.reject(timeoutError(`The database did not answer within ${deadlineMs} ms.`));
  });
}

function connectionOn(reserved: Reserved, deadlineMs: number | undefined): Connection {
  /** The round trip that was given up on. The caller goes on at once, but the connection is still busy. */
  let abandoned: PromiseLike<unknown> | undefined;
  const release = () => reserved.release();
  return {
    async batch(statements) {
      if (abandoned) throw timeoutError('An earlier statement got no answer in time.');
      const sent = roundTrip(reserved, statements);
      const results = await cancelAfter(sent, deadlineMs, () => {
        abandoned = sent;
      });
      for (const [index, { read }] of statements.entries()) read?.(results[index] as never);
      return results;
    },
    release() {
      if (!abandoned) return release();
      const rollBack = () => cancelAfter(roundTrip(reserved, [{ text: 'rollback' }]), deadlineMs);
      abandoned.then(rollBack, rollBack).then(release, release);
    },
  };
}

/** Without `defaultDeadlineMs` no call has a deadline: the embedded engine cannot be interrupted. */
export function databaseOn(
  sql: Pick<postgres.Sql, 'reserve'>,
  engine: Pick<Database, 'engine' | 'listen' | 'close'>,
  defaultDeadlineMs?: number,
): Database {
  const pool = poolFrom(async (ownDeadlineMs) => {
    const deadlineMs = defaultDeadlineMs && (ownDeadlineMs ?? defaultDeadlineMs);
    return connectionOn(await cancelAfter(sql.reserve(), deadlineMs), deadlineMs);
  });
  return { ...engine, ...pool };
}
