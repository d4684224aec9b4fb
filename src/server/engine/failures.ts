import { problem, Refusal } from '../../protocol/index.js';
import { databaseFailure } from '../db/errors.js';
import { again, type Mutation, type Verdict } from './mutation.js';

export const databaseOutage = () =>
  problem(
    'service_unavailable',
    'The database is out of reach. A write may or may not have been applied.',
    {
      retryAfterSeconds: 1,
    },
  );

/** A duplicate key may come from a race that the next load will show, so it is tried once more. */
function afterDuplicate(mutation: Mutation, constraint: string): Verdict {
  if (mutation.duplicateErrors++ === 0) return again;
  const named = mutation.refs.map((ref) => ref.kind.duplicates[constraint]).find(Boolean);
  const code = mutation.guard === 'guarded' ? 'id_taken' : 'already_exists';
  mutation.invalid =
    named?.().problem ??
    problem(code, 'An id or another unique value is taken. Nothing was changed.');
  return again;
}

/**
 * What becomes of a batch whose transaction failed. A refusal is given to the mutation as invalid
 * input and runs once more, because a push must commit its refusals.
 */
export function verdictsAfterFailure(
  error: unknown,
  mutations: readonly [Mutation, ...Mutation[]],
  { startedMs, ordered }: { startedMs: number; ordered: boolean },
): Verdict[] {
  // A ledger's refusal is of the whole push.
  if (error instanceof Refusal) throw error;
  const failure = databaseFailure(error);
  const [first] = mutations;
  const shared = mutations.length > 1;
  const all = (verdict: Verdict) => mutations.map(() => verdict);

  // The commit may have happened, so running them again could apply them twice.
  if (failure?.type === 'outage') return all({ status: 'stalled', problem: databaseOutage() });
  if (failure?.type === 'lock' && (first.waitsFor || ordered || !shared)) {
    return all({
      status: 'contended',
      record: first.waitsFor ?? first.correlationId,
      sinceMs: startedMs,
    });
  }
  if (shared) {
    for (const mutation of mutations) mutation.alone = true;
    return all(again);
  }
  if (failure?.type === 'duplicate' && !first.invalid)
    return [afterDuplicate(first, failure.constraint)];
  if (failure?.type === 'bad_value' && !first.invalid) {
    const detail = 'A value is out of the range that can be stored.';
    first.invalid = problem('validation_failed', detail, { errors: [{ pointer: '', detail }] });
    return [again];
  }
  return [{ status: 'crashed', error }];
}
