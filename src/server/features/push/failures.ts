import { type Problem, problem } from '../../../protocol/index.js';
import { type Failed, type Refused, refused, stalled } from '../../engine/attempt.js';
import type { Device } from '../identity/kinds.js';

/** What a device's record holds about the mutation that is holding up its queue. */
export type FailureCount = {
  -readonly [Key in 'crashingId' | 'crashes' | 'stalledSince']: Device[Key];
};

const mostCrashes = 3;

export const handlerCrashed = problem('internal_error', 'Its handler failed. Push it again.', {
  retryAfterSeconds: 1,
});

const serviceFailed = ({ detail }: Problem, seconds: number) =>
  problem(
    'service_failed',
    `${detail} That has lasted ${seconds} s, so the mutation is refused and the queue goes on. Submit it again later.`,
  );

/**
 * Counts a handler's failure in `count`, and decides whether the mutation holds up its queue any
 * longer. Failures of the database and busy locks never come here, so they never refuse a mutation.
 */
export function afterFailure(
  count: FailureCount,
  failed: Failed,
  { id, now, serviceWaitSeconds }: { id: string; now: string; serviceWaitSeconds: number },
): Refused | Failed {
  if (count.crashingId !== id)
    Object.assign(count, { crashingId: id, crashes: 0, stalledSince: null });
  if (failed.status === 'crashed') {
    const detail = `Its handler failed ${mostCrashes} times. The server's log has the cause.`;
    if (++count.crashes < mostCrashes) return stalled(handlerCrashed);
    return refused(problem('handler_failed', detail));
  }
  count.stalledSince ??= now;
  const isOver = Date.parse(now) - Date.parse(count.stalledSince) >= serviceWaitSeconds * 1000;
  return isOver ? refused(serviceFailed(failed.problem, serviceWaitSeconds)) : failed;
}
