import { notFound, type Problem, problem } from '../../protocol/index.js';
import { claimsId, mustExist, type Ref } from '../model/refs.js';
import type { Attempt, Terms } from './attempt.js';
import { isInPath, type Mutation } from './mutation.js';
import { noneMatchProblem, preconditionProblem } from './precondition.js';
import type { WorkingSet } from './working-set.js';

const missing = (ref: Ref, { input }: Mutation, set: WorkingSet) =>
  mustExist(ref) && !set.visible(ref, input.actor);

function hidden({ mutation, refs }: Attempt, set: WorkingSet): Problem | undefined {
  const addressed = (ref: Ref) => ref === mutation.target || isInPath(ref, mutation.input);
  const found = refs.some((ref) => missing(ref, mutation, set) && addressed(ref));
  return found ? notFound().problem : undefined;
}

function forbidden({ mutation, refs }: Attempt, set: WorkingSet): Problem | undefined {
  const { actor } = mutation.input;
  for (const ref of refs) {
    const record = ref.mode === 'read' || claimsId(ref) ? undefined : set.visible(ref, actor);
    if (record && !ref.kind.mayWrite(actor, record)) {
      return problem('forbidden', 'You may read this record but not change it.');
    }
  }
  return undefined;
}

function stale({ mutation, failure }: Attempt, terms: Terms, set: WorkingSet): Problem | undefined {
  const { target, input } = mutation;
  const ifMatch = terms.ifMatch ?? mutation.ifMatch;
  if (ifMatch === undefined || (failure && !target)) return undefined;
  const record = target && !claimsId(target) ? set.visible(target, input.actor) : undefined;
  return preconditionProblem(ifMatch, record?.version);
}

function matched({ mutation, failure }: Attempt, set: WorkingSet): Problem | undefined {
  const { target, input, ifNoneMatch, invalid } = mutation;
  if (ifNoneMatch === undefined || ((failure || invalid) && !target)) return undefined;
  const record = target && !claimsId(target) ? set.visible(target, input.actor) : undefined;
  return noneMatchProblem(ifNoneMatch, target && (record ?? null));
}

/**
 * The checks that need no lock, in the order of their answers. They run before `prepare` and before
 * any wait, and again under the lock, where the version comparison is the one that counts.
 */
export const earlyProblem = (attempt: Attempt, terms: Terms, set: WorkingSet) =>
  hidden(attempt, set) ??
  forbidden(attempt, set) ??
  stale(attempt, terms, set) ??
  matched(attempt, set);

const fieldProblem = (code: 'id_taken' | 'unknown_reference', detail: string, pointer: string) =>
  problem(code, detail, { errors: [{ pointer, detail }] });

/** For a stored reference that no `x-ref` has checked. */
export const missingReference = (pointer: string) =>
  fieldProblem('unknown_reference', 'There is no such record.', pointer);

function takenId({ mutation, refs }: Attempt, set: WorkingSet): Problem | undefined {
  const ref = refs.find(
    (ref) => (ref.mode === 'create' || ref.mode === 'childId') && set.isTaken(ref),
  );
  if (!ref) return undefined;
  const detail = `The id ${ref.id} is taken. Nothing was changed.`;
  // On a guarded operation 409 means the lock and nothing else.
  if (ref.mode === 'create' && mutation.guard !== 'guarded')
    return problem('already_exists', detail);
  return fieldProblem('id_taken', detail, '/id');
}

/** An `x-ref` field that repeats what the target has stored. A form sends it even if its user cannot see that record. */
function isUnchanged({ id, pointer }: Ref, { target, input, spec }: Mutation, set: WorkingSet) {
  // `thenLocks` may take the same ref, and its handler then needs the record.
  if (!pointer || !target || claimsId(target) || spec.thenLocks) return false;
  return set.visible(target, input.actor)?.[pointer.slice(1)] === id;
}

function unknownReference({ mutation, refs }: Attempt, set: WorkingSet): Problem | undefined {
  const ref = refs.find((ref) => missing(ref, mutation, set) && !isUnchanged(ref, mutation, set));
  if (!ref) return undefined;
  const detail = `There is no such record among ${ref.kind.name}.`;
  return fieldProblem('unknown_reference', detail, ref.pointer ?? '');
}

/** A taken id comes first: a repeated create says so even if what it refers to has gone since. */
export const lateProblem = (attempt: Attempt, set: WorkingSet) =>
  takenId(attempt, set) ?? unknownReference(attempt, set);
