import type { ChangeListener } from '../../engine/changes.js';
import { appendStatements } from '../../engine/persist.js';
import type { JobRunner } from '../../model/job.js';
import { jobs } from './tables.js';

/** Stores the jobs that mutations have enqueued, except those that are switched off. */
export function enqueueJobs(runners: readonly JobRunner[], wakeWorker: () => void): ChangeListener {
  const switchedOn = new Set(runners.filter(({ run }) => run).map(({ name }) => name));
  return (changes, tenantId) => {
    const rows = changes.jobs
      .filter(({ name }) => switchedOn.has(name))
      .map(({ mutation: { correlationId }, ...job }) => ({ ...job, correlationId }));
    if (rows.length === 0) return undefined;
    return { statements: appendStatements([[jobs, rows]], tenantId), committed: wakeWorker };
  };
}
