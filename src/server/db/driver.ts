import type postgres from 'postgres';
import { type Connection, type Pool, poolFrom, type Row, type Statement } from './database.js';
import { orAfter, timeoutError } from './deadlines.js';
import { connectError } from './errors.js';

/** Set on every connection, on both engines. */
export const sessionSettings = {
  TimeZone: 'UTC',
  DateStyle: 'ISO',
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

/** As the server last reported by itself. The driver's types say boolean, but it keeps the text. */
export const isReadOnly = ({ parameters }: postgres.Sql) =>
  [parameters.default_transaction_read_only, parameters.in_hot_standby].map(String).includes('on');

type Driver = Pick<postgres.Sql, 'unsafe' | 'batch' | 'typed'>;
type Reserved = Driver & Pick<postgres.ReservedSql, 'release'>;
type Cancellable<T> = PromiseLike<T> & { cancel(): unknown };

const unknownType = 705;

/**
 * The driver asks the server for the types of an unprepared statement's parameters, which costs a
 * round trip each time. A value whose text is the same for any type can go as `unknown` instead.
 */
const withoutAsking = (sql: Driver, value: unknown) =>
  value === null || ['string', 'number', 'boolean', 'bigint'].includes(typeof value)
    ? sql.typed(value, unknownType)
    : value;

const roundTrip = (sql: Driver, statements: readonly Statement[], keepsSession: boolean) =>
  sql.batch(
    statements.map(({ text, values = [], once, named }) => {
      const sent = keepsSession ? values : values.map((value) => withoutAsking(sql, value));
      const prepare = keepsSession && !once;
      const query = sql.unsafe(text, sent as never[], { prepare, simple: false });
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

function connectionOn(
  reserved: Reserved,
  deadlineMs: number | undefined,
  keepsSession: boolean,
): Connection {
  /** The round trip that was given up on. The caller goes on at once, but the connection is still busy. */
  let abandoned: PromiseLike<unknown> | undefined;
  const release = () => reserved.release();
  return {
    async batch(statements) {
      if (abandoned) throw timeoutError('An earlier statement got no answer in time.');
      const sent = roundTrip(reserved, statements, keepsSession);
      const results = await cancelAfter(sent, deadlineMs, () => {
        abandoned = sent;
      });
      for (const [index, { read }] of statements.entries()) read?.(results[index] as never);
      return results;
    },
    release() {
      if (!abandoned) return release();
      const rollBack = () =>
        cancelAfter(roundTrip(reserved, [{ text: 'rollback' }], keepsSession), deadlineMs);
      abandoned.then(rollBack, rollBack).then(release, release);
    },
  };
}

interface PoolOptions {
  /** Without it no call has a deadline: the embedded engine cannot be interrupted. */
  deadlineMs?: number;
  /** False if a pooler may change the session between transactions, so that nothing stays prepared. */
  keepsSession?: boolean;
}

export const poolOn = (
  sql: Pick<postgres.Sql, 'reserve'>,
  { deadlineMs: defaultDeadlineMs, keepsSession = true }: PoolOptions = {},
): Pool =>
  poolFrom(async (ownDeadlineMs) => {
    const deadlineMs = defaultDeadlineMs && (ownDeadlineMs ?? defaultDeadlineMs);
    try {
      return connectionOn(await cancelAfter(sql.reserve(), deadlineMs), deadlineMs, keepsSession);
    } catch (error) {
      throw connectError(error);
    }
  });
