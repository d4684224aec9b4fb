import { setTimeout as sleep } from 'node:timers/promises';
import { problem } from '../../protocol/index.js';
import { lockDeadlineMs } from '../db/postgres.js';
import { type Mutation, type Pending, type Stalled, verdictOf } from './mutation.js';

const lockTimeout = (): Stalled => ({
  status: 'stalled',
  problem: problem(
    'lock_timeout',
    'Another write holds the record. Nothing was changed; try again.',
    {
      retryAfterSeconds: 1,
    },
  ),
});

async function prepare(mutation: Mutation, records: unknown): Promise<Stalled | undefined> {
  mutation.unprepared = false;
  try {
    mutation.prepared = { value: await mutation.spec.prepare?.(mutation.input, records) };
  } catch (error) {
    const verdict = verdictOf(error);
    if (verdict.status !== 'refused') return verdict;
    mutation.invalid = verdict.problem;
  }
  return undefined;
}

/** Readies a mutation for its next batch, or gives the verdict that ends its way. */
export async function follow(mutation: Mutation, verdict: Pending): Promise<Stalled | undefined> {
  if (verdict.status === 'unprepared') return prepare(mutation, verdict.records);
  if (verdict.status === 'again') return undefined;
  // A lock that a free query would not wait for fails at once, and would be tried without a pause.
  if (mutation.waitsFor) await sleep(10);
  mutation.waitsFor = verdict.record;
  mutation.deadlineMs ??= verdict.sinceMs + lockDeadlineMs;
  // Timers in the database are a little coarse.
  return performance.now() >= mutation.deadlineMs - 5 ? lockTimeout() : undefined;
}
