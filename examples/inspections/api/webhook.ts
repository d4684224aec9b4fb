import { type JobRunner, runJob, skipJob } from 'pawl/server';
import { announceApproval, inspections } from './inspections.js';
import { allOf } from './questions.js';

/** Posts each approval to `url`. A job that throws is tried again, at growing intervals. */
export function webhookJob(url: string | undefined): JobRunner {
  if (!url) return skipJob(announceApproval);
  return runJob(
    announceApproval,
    async ({ inspectionId }, { actor, load, signal }) => {
      const { siteId, approverId, questions } = await load(inspections.read(inspectionId));
      const failed = allOf(questions)
        .filter(({ answer }) => answer?.result === 'fail')
        .map(({ key }) => key);
      const response = await fetch(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          // A job may run twice, so the receiver needs a way to notice a repeat.
          'idempotency-key': `${actor.tenantId}/${inspectionId}`,
        },
        body: JSON.stringify({
          tenantId: actor.tenantId,
          inspectionId,
          siteId,
          approverId,
          failed,
        }),
        // A followed redirect could become a GET without the body, and count as a success.
        redirect: 'error',
        signal,
      });
      await response.body?.cancel();
      if (!response.ok) throw new Error(`The webhook answered ${response.status}.`);
    },
    { timeoutMs: 10_000 },
  );
}
