import { DrizzleQueryError } from 'drizzle-orm';
import postgres from 'postgres';
import { problem } from '../../protocol/index.js';

export type DatabaseFailure =
  /** The server refused a statement for its data, or a handler's own SQL. It is rolled back. */
  | { type: 'bad_value' | 'rejected' }
  | { type: 'duplicate'; constraint: string }
  | { type: 'missing_reference'; pointer: string }
  /** Rolled back too, but the caller is not to blame. A `fault` is in the database's set-up or state. */
  | { type: 'lock' | 'fault' }
  /** The connection or the server is in trouble. A commit may or may not have happened. */
  | { type: 'outage' };

// Connection and PgBouncer, login, no such database, unknown completion, resources, operator
// intervention, system, configuration file, internal (some poolers too), read-only, time-outs.
const outageStates = /^(08|28|3D|40003|53|57|58|F0|XX|25006|25P0[34])/;
// 40001 is also a standby's conflict with recovery, and 57014 a statement's time-out.
const lockStates = /^(55P03|57014|40P01|40001)/;
const badValueStates = /^(220(03|07|08|09|01|21)|22P05)/;
// Cardinality, data, constraints, a trigger's change, a view's check, limits such as an index
// entry's size, PL/pgSQL, and a transaction whose error the handler has swallowed.
const dataStates = /^(21|22|23|27|40002|44|54|P0|25P02)/;
// A revoked grant, an exhausted sequence, an object that is not ready, a snapshot that is too old.
const faultStates = /^(42501|2200H|55|72)/;
const outageCodes =
  /^(CONNECT|QUERY_TIMEOUT|CANCEL_UNANSWERED|PROTOCOL_ERROR|MESSAGE_NOT_SUPPORTED|STATEMENT_PENDING|ECONN|EPIPE|ETIMEDOUT|EHOST|ENET|ENOTFOUND|EAI_AGAIN)/;

/** A pooler has lost or mixed up a prepared statement, or a migration has changed its result. */
const isStaleStatement = ({ code, routine }: postgres.PostgresError) =>
  code === '26000' || code === '42P05' || (code === '0A000' && routine === 'RevalidateCachedQuery');

function serverFailure(error: postgres.PostgresError, byHandler: boolean): DatabaseFailure {
  const { code, routine, severity } = error;
  if (severity === 'FATAL' || severity === 'PANIC') return { type: 'outage' };
  if (lockStates.test(code)) return { type: 'lock' };
  if (outageStates.test(code)) return { type: 'outage' };
  if (code === '23505') return { type: 'duplicate', constraint: error.constraint_name ?? '' };
  const pointer = /^pawl_reference (.*)/.exec(error.constraint_name ?? '')?.[1];
  if (pointer) return { type: 'missing_reference', pointer };
  if (badValueStates.test(code)) return { type: 'bad_value' };
  // A trigger's own `raise`, or a row that a policy refuses, which has the code of a missing grant.
  if (routine === 'exec_stmt_raise' || routine === 'ExecWithCheckOptions')
    return { type: 'rejected' };
  // A request role that was dropped has the code of a bad value.
  if (isStaleStatement(error) || faultStates.test(code) || routine === 'call_string_check_hook')
    return { type: 'fault' };
  // What is left, such as a missing column, is a fault of whoever wrote the statement.
  return { type: byHandler || dataStates.test(code) ? 'rejected' : 'fault' };
}

/** Classifies an error of the driver. Handlers query through Drizzle, which wraps their errors. */
export function databaseFailure(error: unknown, byHandler = false): DatabaseFailure | undefined {
  if (error instanceof postgres.PostgresError) return serverFailure(error, byHandler);
  if (!(error instanceof Error)) return undefined;
  if ('code' in error && outageCodes.test(String(error.code))) return { type: 'outage' };
  return databaseFailure(error.cause, byHandler || error instanceof DrizzleQueryError);
}

/** The server answered, and refused the statement for a reason that waiting does not cure. */
export const wasRefused = (error: unknown) =>
  !['outage', 'lock', undefined].includes(databaseFailure(error)?.type);

export const needsNewConnection = (error: unknown) =>
  error instanceof postgres.PostgresError && (error.code === '25006' || isStaleStatement(error));

/** Whatever keeps a connection from opening is an outage. TLS and logins fail with too many codes to list. */
export const connectError = (error: unknown) =>
  databaseFailure(error)?.type === 'outage'
    ? error
    : Object.assign(new Error((error as Error).message, { cause: error }), {
        code: 'CONNECT_FAILED',
      });

/** The driver refuses these before it sends anything. */
const unsentCodes = new Set(['UNDEFINED_VALUE', 'NUL_CHARACTER', 'MAX_PARAMETERS_EXCEEDED']);

/** Only the server's own refusal proves that a commit did not happen. Any other failure of one is an outage. */
export function commitError(error: unknown): unknown {
  const { code } = error as { code?: string };
  if (
    databaseFailure(error) ||
    unsentCodes.has(code ?? '') ||
    (!code && error instanceof TypeError)
  )
    return error;
  return Object.assign(new Error('A commit got no answer.', { cause: error }), {
    code: 'CONNECTION_LOST',
  });
}

export const databaseOutage = () =>
  problem(
    'service_unavailable',
    'The database is out of reach. A write may or may not have been applied.',
    { retryAfterSeconds: 1 },
  );

export const databaseFault = () =>
  problem(
    'service_unavailable',
    "The database cannot do this now. Nothing was changed. The server's log has the cause.",
    { retryAfterSeconds: 1 },
  );

export function valueOutOfRange() {
  const detail = 'A value is out of the range that can be stored.';
  return problem('validation_failed', detail, { errors: [{ pointer: '', detail }] });
}
