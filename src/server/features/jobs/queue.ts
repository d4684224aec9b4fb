import { arrayOf, type Database, rowsOf } from '../../db/database.js';
import type { ErrorFacts } from '../../model/logging.js';

export interface ClaimedJob {
  id: string;
  tenantId: string;
  name: string;
  payload: unknown;
  correlationId: string;
  /** The one that is about to start included. */
  attempts: number;
  lastError: string | null;
}

export const mostAttempts = 20;

const leaseEnd = `now() + interval '10 s'`;

/** Takes the job that has been due the longest, under a lease, and counts the attempt before it starts. */
export async function claimJob(
  db: Database,
  { names, exceptIds, exceptTenants }: Record<'names' | 'exceptIds' | 'exceptTenants', string[]>,
): Promise<ClaimedJob | undefined> {
  const [job] = await rowsOf<ClaimedJob>(db, {
    text: `update pawl.jobs set run_at = ${leaseEnd}, attempts = attempts + 1
      where id = (
        select id from pawl.jobs
        where run_at <= (select clock_timestamp() + interval '1 ms')
          and tenant_id <> all($3::uuid[]) and id <> all($2::bigint[]) and $1::jsonb ? name
        order by run_at limit 1 for update skip locked)
      returning id, tenant_id as "tenantId", name, payload, correlation_id as "correlationId",
        attempts, last_error as "lastError"`,
    values: [JSON.stringify(names), arrayOf(exceptIds), arrayOf(exceptTenants)],
    named: true,
  });
  return job;
}

export const renewLeases = (db: Database, ids: string[]) =>
  rowsOf(db, {
    text: `update pawl.jobs set run_at = ${leaseEnd} where id = any($1::bigint[]) and run_at > now()`,
    values: [arrayOf(ids)],
  });

export const deleteJob = (db: Database, { id }: ClaimedJob) =>
  rowsOf(db, { text: 'delete from pawl.jobs where id = $1::bigint', values: [id] });

/** Without a delay the job has failed for good. Nothing is stored if another server has claimed it since. */
export const recordFailure = (
  db: Database,
  { id, attempts }: ClaimedJob,
  error: ErrorFacts,
  delaySeconds: number | null,
) =>
  rowsOf(db, {
    text: `update pawl.jobs set run_at = now() + $3::int * interval '1 s', last_error = $4
      where id = $1::bigint and attempts = $2::int`,
    values: [id, attempts, delaySeconds, JSON.stringify({ attempt: attempts, ...error })],
  });

/**
 * How many attempts in a row, before this one, stored no result because their process ended.
 * `last_error` has the number of the last attempt that did store one.
 */
export function unfinishedAttempts({ attempts, lastError }: ClaimedJob): number {
  if (lastError === null) return attempts - 1;
  // Release 0.1.0 stored no number, so its error may be that of any attempt up to the last.
  return attempts - 1 - Number(/^\{"attempt":(\d+)/.exec(lastError)?.[1] ?? mostAttempts);
}

const aloneMark = JSON.stringify({
  type: 'RunningAlone',
  text: 'The server process ended during earlier attempts, so this one runs with no other job beside it.',
});

/** The attempt's result replaces the mark. So a job that is claimed with it has ended its process alone. */
export const markRunningAlone = (db: Database, { id }: ClaimedJob) =>
  rowsOf(db, {
    text: 'update pawl.jobs set last_error = $2 where id = $1::bigint',
    values: [id, aloneMark],
  });

export const diedAlone = ({ lastError }: ClaimedJob) => lastError === aloneMark;
