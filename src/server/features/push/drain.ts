import type { FastifyBaseLogger } from 'fastify';
import { type Problem, type PushResult, problem, Refusal } from '../../../protocol/index.js';
import { runBatch } from '../../engine/batch.js';
import { follow } from '../../engine/follow.js';
import { batchLength, isPending, type Mutation, type Stalled } from '../../engine/mutation.js';
import type { Store } from '../../engine/store.js';
import { type Ref, sameRef } from '../../model/refs.js';
import { onDevice } from './device-row.js';
import { type DeviceReport, ofDevice } from './device-state.js';
import { PushLedger } from './ledger.js';
import type { Queued } from './queued.js';

const mostCrashes = 3;
const smallestBatch = 16;
const mostExpected = 64;

interface Progress {
  results: PushResult[];
  report?: DeviceReport;
  stalled?: Problem;
}

/** Gives what stalls the push, or undefined once the mutation is to be refused. */
async function countCrash(store: Store, queued: Queued): Promise<Problem | undefined> {
  const { crashes } = await onDevice<{ crashes: number }>(
    store,
    queued.mutation.input.actor,
    `update pawl.devices set crashes = case when crashing_id = $3::uuid then crashes + 1 else 1 end,
      crashing_id = $3::uuid where ${ofDevice} returning crashes`,
    queued.sent.id,
  );
  if (crashes < mostCrashes || queued.refusal) {
    return problem('internal_error', 'Its handler failed. Push it again.', {
      retryAfterSeconds: 1,
    });
  }
  queued.refusal = problem(
    'handler_failed',
    `Its handler failed ${mostCrashes} times. The server's log has the cause.`,
  );
  return undefined;
}

/** Runs batches until every mutation is settled or one stalls. */
export async function drain(
  store: Store,
  queue: Queued[],
  backlog: number | undefined,
  log: FastifyBaseLogger,
) {
  const progress: Progress = { results: [] };
  const { results } = progress;
  let [size, advanced] = [queue.length, false];
  let expected: Ref[] = [];
  while (results.length < queue.length && !progress.stalled) {
    const next = queue.slice(results.length, results.length + size);
    const { actor } = (next[0] as Queued).mutation.input;
    // One that waits for a lock goes alone, so that no later record's lock can hold it up.
    const length = next[0]?.mutation.waitsFor
      ? 1
      : batchLength(next.map(({ mutation }) => mutation));
    const batch = next.slice(0, length);
    const ledger = new PushLedger(
      actor,
      batch,
      backlog === undefined ? undefined : backlog - results.length,
      expected,
    );
    const mutations = batch.map(({ mutation }) => mutation) as [Mutation, ...Mutation[]];
    const verdicts = await runBatch(store, mutations, ledger).catch((error) => {
      // A clone of the device has pushed in between. What is applied must still be told.
      if (error instanceof Refusal && error.problem.status === 409 && advanced)
        return error.problem;
      throw error;
    });
    if (!Array.isArray(verdicts)) return { ...progress, stalled: verdicts };

    const settled = verdicts.filter(({ status }) => status === 'recorded').length;
    results.push(...ledger.results.slice(0, settled));
    if (settled > 0) progress.report = ledger.device.report;
    advanced ||= settled > 0 && ledger.advanced;
    // Batches that keep ending early would load the whole rest again and again.
    size = Math.max(smallestBatch, 2 * settled, settled === batch.length ? size : size >> 1);

    const [queued, verdict] = [batch[settled], verdicts[settled]];
    const fresh = queued?.mutation.discovered.filter(
      (ref) => !expected.some((known) => sameRef(known, ref)),
    );
    expected = expected.concat(fresh ?? []).slice(-mostExpected);
    if (!queued || !verdict) continue;
    const stall = isPending(verdict)
      ? await follow(queued.mutation, verdict)
      : (verdict as Stalled);
    if (stall?.status === 'crashed') {
      log.error(
        { err: stall.error, correlationId: queued.sent.id, operation: queued.mutation.name },
        'a pushed mutation failed',
      );
      progress.stalled = await countCrash(store, queued);
    } else progress.stalled = stall?.problem;
  }
  return progress;
}
