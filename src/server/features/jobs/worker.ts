import type { FastifyBaseLogger } from 'fastify';
import { arrayOf, type Database, rowsOf } from '../../db/database.js';
import { describeError } from '../../model/logging.js';

export interface ClaimedJob {
  id: string;
  tenantId: string;
  name: string;
  payload: unknown;
  correlationId: string;
  attempts: number;
}

export interface Worker {
  wake(): void;
  /** Waits for the jobs that are running. */
  stop(): Promise<void>;
}

const concurrency = 4;
const pollMs = 2000;
const leaseSeconds = 10;
const mostAttempts = 20;

/** Runs the queued jobs that `names` lists. Any process may take any job, under a lease that it renews. */
export function startWorker(
  db: Database,
  {
    names,
    run,
    log,
  }: { names: string[]; run(job: ClaimedJob): Promise<void>; log: FastifyBaseLogger },
): Worker {
  const running = new Map<string, Promise<void>>();
  let polling: Promise<void> | undefined;
  let [woken, stopped] = [false, false];

  const claim = (count: number) =>
    rowsOf<ClaimedJob>(db, {
      text: `update pawl.jobs set run_at = now() + interval '${leaseSeconds} s', attempts = attempts + 1
        where id = any(array(
          select id from pawl.jobs
          where run_at <= (select clock_timestamp() + interval '1 ms')
            and $1::jsonb ? name and id <> all($3::bigint[])
          order by run_at limit $2::int for update skip locked))
        returning id, tenant_id as "tenantId", name, payload, correlation_id as "correlationId", attempts`,
      values: [JSON.stringify(names), count, arrayOf([...running.keys()])],
      named: true,
    });

  async function finish(job: ClaimedJob) {
    try {
      await run(job);
      await db.batch([{ text: 'delete from pawl.jobs where id = $1::bigint', values: [job.id] }]);
    } catch (error) {
      const { id, name, attempts, correlationId } = job;
      log.warn({ err: error, job: name, attempts, correlationId }, 'a job failed');
      const delaySeconds = attempts < mostAttempts ? Math.min(2 ** (attempts - 1), 3600) : null;
      await db.batch([
        {
          text: `update pawl.jobs set run_at = now() + $2::int * interval '1 s', last_error = $3
            where id = $1::bigint`,
          values: [id, delaySeconds, JSON.stringify(describeError(error))],
        },
      ]);
    }
  }

  // The lease or the next poll makes up for whatever fails here.
  const shrug = (error: unknown) => log.warn({ err: error }, 'the job queue is out of reach');

  async function poll() {
    woken = false;
    for (const job of await claim(concurrency - running.size)) {
      const done = () => running.delete(job.id) && wake();
      running.set(job.id, finish(job).catch(shrug).then(done) as Promise<void>);
    }
  }

  function wake() {
    woken = true;
    if (stopped || polling || names.length === 0 || running.size >= concurrency) return;
    polling = poll()
      .catch(shrug)
      .finally(() => {
        polling = undefined;
        if (woken) wake();
      });
  }

  const timer = setInterval(() => {
    wake();
    if (running.size === 0) return;
    db.batch([
      {
        text: `update pawl.jobs set run_at = now() + interval '${leaseSeconds} s'
          where id = any($1::bigint[]) and run_at > now()`,
        values: [arrayOf([...running.keys()])],
      },
    ]).catch(shrug);
  }, pollMs).unref();
  wake();

  return {
    wake,
    async stop() {
      stopped = true;
      await polling;
      await Promise.all(running.values());
      clearInterval(timer);
    },
  };
}
