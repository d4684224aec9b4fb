import postgres from 'postgres';
import { problem } from '../../protocol/index.js';

export type DatabaseFailure =
  /** The server refused a statement, so the transaction is rolled back. */
  | { type: 'lock' | 'bad_value' | 'rejected' }
  | { type: 'duplicate'; constraint: string }
  /** The connection or the server is in trouble. A commit may or may not have happened. */
  | { type: 'outage' };

const lockStates = new Set(['55P03', '57014', '40P01', '40001']);
// Connection, resources, operator intervention, system error, read-only standby, idle time-out.
const outageStates = /^(08|53|57|58|25006|25P03)/;
const outageCodes = /^(CONNECT|QUERY_TIMEOUT|ECONN|EPIPE|ETIMEDOUT|EHOST|ENET|ENOTFOUND|EAI_AGAIN)/;

/** Classifies an error of the driver, also where Drizzle has wrapped it. */
export function databaseFailure(error: unknown): DatabaseFailure | undefined {
  if (error instanceof postgres.PostgresError) {
    if (lockStates.has(error.code)) return { type: 'lock' };
    if (outageStates.test(error.code) || error.severity === 'FATAL') return { type: 'outage' };
    if (error.code === '23505')
      return { type: 'duplicate', constraint: error.constraint_name ?? '' };
    return { type: /^220(03|07|08|09|01|21)|^22P05/.test(error.code) ? 'bad_value' : 'rejected' };
  }
  if (!(error instanceof Error)) return undefined;
  if ('code' in error && outageCodes.test(String(error.code))) return { type: 'outage' };
  return databaseFailure(error.cause);
}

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

export function valueOutOfRange() {
  const detail = 'A value is out of the range that can be stored.';
  return problem('validation_failed', detail, { errors: [{ pointer: '', detail }] });
}
