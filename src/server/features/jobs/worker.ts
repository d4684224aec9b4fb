import type { FastifyBaseLogger } from 'fastify';
import type { Database } from '../../db/database.js';
import { type Actor, systemActor } from '../../model/actor.js';
import type { Context } from '../../model/context.js';
import type { JobRunner } from '../../model/job.js';
import { describeError } from '../../model/logging.js';
import { runAttempt } from './attempt.js';
import {
  type ClaimedJob,
  claimJob,
  deleteJob,
  diedAlone,
  markRunningAlone,
  mostAttempts,
  recordFailure,
  renewLeases,
  unfinishedAttempts,
} from './queue.js';

export interface Worker {
  wake(): void;
  /** Waits for the jobs that are running. */
  stop(): Promise<void>;
}

export interface WorkerOptions {
  runners: readonly JobRunner[];
  contextOf(actor: Actor, correlationId: string): Context;
  log: FastifyBaseLogger;
}

const places = 12;
const placesPerTenant = 4;
const pollMs = 2000;

/**
 * When a process dies, any of its jobs may be the cause. After this many deaths in a row a job runs
 * alone, and only a death then is held against it.
 */
const deathsBeforeRunningAlone = 2;

const endsItsProcess = {
  type: 'ProcessEnded',
  text: 'The server process ended during several attempts in a row, the last with no other job running. The job may crash it or use up its memory.',
};

/** The tenants that may start no more jobs. Half of the places are kept for tenants that run none. */
function tenantsAtTheirShare(running: readonly ClaimedJob[]): string[] {
  const share = running.length < places / 2 ? placesPerTenant : 1;
  const tenants = running.map(({ tenantId }) => tenantId);
  return tenants.filter((tenant) => tenants.filter((other) => other === tenant).length >= share);
}

/** Runs the queued jobs that have a runner. Any process may take any job, under a lease that it renews. */
export function startWorker(db: Database, options: WorkerOptions): Worker {
  const runners = new Map(options.runners.map((runner) => [runner.name, runner]));
  const names = [...runners.keys()];
  const running = new Map<ClaimedJob, Promise<void>>();
  const runningIds = () => [...running.keys()].map(({ id }) => id);
  let claiming: Promise<void> | undefined;
  /** How many more claims to try. */
  let wanted = 0;
  let stopped = false;

  // The lease or the next poll makes up for whatever fails here.
  const warn = (err: unknown) => options.log.warn({ err }, 'the job queue is out of reach');
  const logOf = ({ name, attempts, correlationId }: ClaimedJob) =>
    options.log.child({ job: name, attempts, correlationId });

  async function attempt(job: ClaimedJob) {
    const log = logOf(job);
    try {
      const context = options.contextOf(systemActor(job.tenantId), job.correlationId);
      await runAttempt(runners.get(job.name) as JobRunner, job.payload, { context, log });
      await deleteJob(db, job);
    } catch (error) {
      log.warn({ err: error }, 'a job failed');
      const { attempts } = job;
      const delaySeconds = attempts < mostAttempts ? Math.min(2 ** (attempts - 1), 3600) : null;
      await recordFailure(db, job, describeError(error), delaySeconds);
    }
  }

  async function attemptAlone(job: ClaimedJob) {
    await Promise.all(running.values());
    if (stopped) return;
    await markRunningAlone(db, job);
    await attempt(job);
  }

  /** Gives the job a place, and so a lease, until `work` ends. */
  function occupy(job: ClaimedJob, work: Promise<void>): Promise<void> {
    const ended = work.catch(warn).then(() => {
      running.delete(job);
      // One claim fills the place. A second would read through a tenant's whole backlog to find nothing.
      claimUpTo(1);
    });
    running.set(job, ended);
    return ended;
  }

  const mayClaim = () => wanted > 0 && running.size < places && names.length > 0 && !stopped;

  async function claimJobs() {
    while (mayClaim()) {
      const left = wanted - 1;
      wanted = 0;
      const exceptTenants = tenantsAtTheirShare([...running.keys()]);
      const job = await claimJob(db, { names, exceptIds: runningIds(), exceptTenants });
      if (!job) continue;
      wanted += left;
      if (diedAlone(job)) {
        logOf(job).error('a job has failed for good, because its attempts end the process');
        await recordFailure(db, job, endsItsProcess, null);
        wanted++;
      } else if (unfinishedAttempts(job) >= deathsBeforeRunningAlone) {
        await occupy(job, attemptAlone(job));
        wanted = places;
      } else {
        occupy(job, attempt(job));
      }
    }
  }

  function claimUpTo(count: number) {
    wanted = Math.min(wanted + count, places);
    if (claiming || !mayClaim()) return;
    claiming = claimJobs()
      .catch(warn)
      .finally(() => {
        claiming = undefined;
        claimUpTo(0);
      });
  }

  const wake = () => claimUpTo(places);
  const timer = setInterval(() => {
    wake();
    if (running.size > 0) renewLeases(db, runningIds()).catch(warn);
  }, pollMs).unref();
  wake();

  return {
    wake,
    async stop() {
      stopped = true;
      await claiming;
      await Promise.all(running.values());
      clearInterval(timer);
    },
  };
}
