import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../protocol/index.js';
import { coalesce } from '../db/coalesce.js';
import { lockDeadlineMs, slowMs } from '../db/deadlines.js';
import { Shares } from '../db/shares.js';
import { tenancyKey } from '../model/actor.js';
import type { Applied, Refused } from './attempt.js';
import { runBatch } from './batch.js';
import type { Mutation } from './mutation.js';
import type { Store } from './store.js';
import { type ListRequest, type Slice, type SliceEnd, WriteList } from './write-list.js';

export interface Scheduler {
  /** Runs mutations in order, until all are settled or one fails. */
  submitList(request: ListRequest): Promise<Pick<WriteList, 'settled' | 'failed'>>;
  /** Runs one mutation. Throws its refusal, or its handler's error. */
  submit(mutation: Mutation, sizeBytes?: number): Promise<Applied>;
}

/** What a batch gives a lock that it did not expect, such as a table's. */
const briefLockMs = 25;
/** A wait holds its connection for this long at a time, so that other waits get their turn. */
const longLockMs = 250;
const mostBatchWeight = 500;
/** Past the time that a request may take to arrive, because `prepare` may read an upload. */
const prepareTimeoutMs = 330_000;

/** Takes from each tenant in turn, so that one tenant's backlog delays only that tenant. */
function chooseFairly<Call extends { item: Slice }>(
  waiting: readonly Call[],
  most: number,
): Call[] {
  const ahead = new Map<string, number>();
  const ranked = waiting.map((call) => {
    const { actor, weight } = call.item;
    const rank = ahead.get(actor.tenantId) ?? 0;
    ahead.set(actor.tenantId, rank + weight);
    return { call, rank };
  });
  if (ahead.size > 1) ranked.sort((a, b) => a.rank - b.rank);
  const chosen: Call[] = [];
  let weight = 0;
  for (const { call } of ranked) {
    if (chosen.length === most || weight >= mostBatchWeight) break;
    chosen.push(call);
    weight += call.item.weight;
  }
  return chosen;
}

/** Slices with one key wait for the very same locks, or for an unknown one in the same operation. */
function waitKey({ actor, wait, attempts, alone }: Slice): string {
  const locks = wait?.refs.map(({ kind, id, mode }) => kind.name + id + (mode === 'read'));
  return `${tenancyKey(actor)} ${alone} ${locks?.join() || attempts[0]?.mutation.name}`;
}

/**
 * Decides which transaction each slice of a list runs in. There are three ways:
 *
 * - Small slices that are already waiting share a batch, whatever their tenants. It skips locked
 *   records, and gives up soon on anything slow.
 * - A slice that is large, has free queries or was in a batch that failed runs alone, on one of its
 *   tenant's connections.
 * - Slices that met the same lock queue for it together, on one connection.
 */
export function createScheduler(store: Store, { poolSize }: { poolSize: number }): Scheduler {
  const shared = coalesce<Slice, SliceEnd>({
    // This process works on one batch while the database works on the other.
    concurrency: 2,
    slowMs,
    choose: chooseFairly,
    run: (slices) =>
      runBatch(store, slices, {
        pool: store.db,
        lockTimeoutMs: briefLockMs,
        statementTimeoutMs: slowMs,
      }),
  });

  async function alone(slice: Slice): Promise<SliceEnd> {
    const pool = store.poolOf(slice.actor.tenantId);
    return (await runBatch(store, [slice], { pool, lockTimeoutMs: briefLockMs }))[0] as SliceEnd;
  }

  const waitingConnections = new Shares(Math.ceil(poolSize * 0.3));
  const waiting = coalesce<Slice, SliceEnd>({
    concurrency: 1,
    choose: (calls, most) => chooseFairly(calls, calls[0]?.item.alone ? 1 : most),
    async run(slices) {
      const [{ actor, wait }] = slices;
      const waitedMs = performance.now() - (wait?.sinceMs ?? 0);
      const leftMs = Math.ceil(lockDeadlineMs - waitedMs);
      if (leftMs <= 0) return slices.map(() => ({ results: [{ status: 'busy' }] }));
      const release = waitingConnections.tryTake(actor.tenantId);
      // Without a connection to wait on, the queue pauses, and then looks whether the lock is free.
      // A queue without refs pauses too, or a free query's `nowait` would be tried without a break.
      if (!release || !wait?.refs.length)
        await sleep(Math.min(5 + waitedMs / 4, longLockMs, leftMs));
      return runBatch(store, slices, {
        pool: store.poolOf(actor.tenantId),
        waitFor: release && wait?.refs,
        lockTimeoutMs: Math.min(release ? longLockMs : briefLockMs, leftMs),
      }).finally(release);
    },
  });

  function run(slice: Slice): Promise<SliceEnd> {
    if (slice.wait) return waiting(waitKey(slice), slice);
    return slice.alone ? alone(slice) : shared('', slice);
  }

  async function submitList(request: ListRequest) {
    const list = new WriteList(request);
    for (let slice = list.nextSlice(); slice; slice = list.nextSlice())
      await list.advance(slice, await run(slice));
    return list;
  }

  return {
    submitList,
    async submit(mutation, sizeBytes = 0) {
      const { actor } = mutation.input;
      const list = await submitList({ actor, mutations: [mutation], sizeBytes, prepareTimeoutMs });
      const result = list.failed ?? (list.settled[0] as Applied | Refused);
      if (result.status === 'applied') return result;
      throw 'error' in result ? result.error : new Refusal((result as Refused).problem);
    },
  };
}
