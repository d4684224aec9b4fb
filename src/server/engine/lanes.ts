import { Refusal } from '../../protocol/index.js';
import { coalesce } from '../db/coalesce.js';
import { tenancyKey } from '../model/actor.js';
import { runBatch } from './batch.js';
import { follow } from './follow.js';
import { type Applied, batchLength, isPending, type Mutation, type Verdict } from './mutation.js';
import type { Store } from './store.js';

/** Runs one mutation to its end. Throws its refusal, or its handler's error. */
export type Submit = (mutation: Mutation) => Promise<Applied>;

/**
 * Requests that are already waiting share a transaction, which skips locked records.
 * Those that met one move to a lane for that record, where they wait on a single connection, so a
 * busy record delays nobody else and cannot drain the pool.
 */
export function createLanes(store: Store): Submit {
  const lane = (concurrency: number) =>
    coalesce<Mutation, Verdict>({
      concurrency,
      take: batchLength,
      run: (mutations) => runBatch(store, mutations),
    });
  // Two in flight let this process work on one while the database works on the other.
  const [shared, alone, waiting] = [lane(2), lane(4), lane(1)];

  function run(mutation: Mutation): Promise<Verdict> {
    const key = tenancyKey(mutation.input.actor);
    if (mutation.waitsFor) return waiting(key + mutation.waitsFor, mutation);
    return mutation.alone ? alone(key, mutation) : shared('', mutation);
  }

  return async (mutation) => {
    let verdict = await run(mutation);
    while (isPending(verdict)) verdict = (await follow(mutation, verdict)) ?? (await run(mutation));
    if (verdict.status === 'applied') return verdict;
    if ('problem' in verdict) throw new Refusal(verdict.problem);
    throw 'error' in verdict ? verdict.error : new Error('Only a push records outcomes.');
  };
}
