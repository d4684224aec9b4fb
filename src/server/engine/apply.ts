import { freeze } from '../../protocol/index.js';
import { databaseFailure } from '../db/errors.js';
import { drizzleOn } from '../db/transaction.js';
import type { Actor } from '../model/actor.js';
import { HandlerError } from '../model/handler-error.js';
import { type StoredRecord, seesAllOf } from '../model/kind-model.js';
import { type Locks, pairUp, type Ref, refsIn, resolveLocks, sameRef } from '../model/refs.js';
import {
  type Applied,
  type Attempt,
  again,
  againAlone,
  type Result,
  refused,
  resultOfError,
  type Terms,
} from './attempt.js';
import { stageWithCascades } from './cascade.js';
import { PendingUnit } from './changes.js';
import { earlyProblem, lateProblem } from './checks.js';
import { type Edit, editOf } from './edits.js';
import { conflictProblem } from './field-conflicts.js';
import type { Mutation } from './mutation.js';
import type { Section } from './section.js';
import type { WorkingSet } from './working-set.js';

/** One mutation in one batch. */
interface Step {
  attempt: Attempt;
  terms: Terms;
  section: Section;
}

/** The records that a handler gets, in the shape of its locks. */
function recordsFor(locks: Locks, { attempt, section: { set, now } }: Step): unknown {
  const { actor } = attempt.mutation.input;
  return resolveLocks(locks, (ref) => {
    switch (ref.mode) {
      case 'childId':
        return ref.id;
      case 'create':
        return set.blank(ref, now);
      case 'createOnce':
        return set.isTaken(ref) ? undefined : set.blank(ref, now);
      case 'upsert':
        return { existing: freeze(set.visible(ref, actor)), blank: set.blank(ref, now) };
      default:
        return freeze(set.visible(ref, actor));
    }
  });
}

/** Far more than a race needs, in which the first records change between two batches. */
const mostLockRounds = 20;

/** All of the mutation's locks, or undefined if `thenLocks` names one that this batch lacks. */
function allLocks(step: Step): Locks | undefined {
  const { attempt, section } = step;
  const { mutation, refs } = attempt;
  const { spec, input, locks } = mutation;
  if (!spec.thenLocks) return locks;
  const named = spec.thenLocks(input, recordsFor(locks, step));
  // A ref from an earlier batch is kept, because the batch drew an ordinal for that very one.
  const more = resolveLocks(
    named,
    (ref) => refs.find((known) => sameRef(known, ref)) ?? ref,
  ) as Locks;
  const added = refsIn(more).filter((ref) => !refs.includes(ref));
  attempt.refs = [...refs, ...added];
  const covered = added.every((ref) => section.set.covers(ref, input.actor));
  if (covered) return { ...locks, ...more } as Locks;
  if (++attempt.lockRounds < mostLockRounds) return undefined;
  throw new HandlerError(
    `The thenLocks of ${mutation.name} names new records every time. Put a create() without an id in locks.`,
  );
}

/** What keeps the handler from running now, if anything. */
function obstacle(step: Step): Result | undefined {
  const { attempt, terms, section } = step;
  const { mutation, needsPrepare } = attempt;
  const early = earlyProblem(attempt, terms, section.set);
  if (early) return refused(early);
  if (attempt.failure) return attempt.failure;
  const ref = needsPrepare ? undefined : section.set.unlocked(attempt.refs, mutation.input.actor);
  if (ref) return { status: 'busy', ref };
  const late = lateProblem(attempt, section.set);
  if (late) return refused(late);
  if (!needsPrepare) return undefined;
  return { status: 'unprepared', records: recordsFor(mutation.locks, step) };
}

function runHandler(
  { attempt, terms, section }: Step,
  records: unknown,
  queried: unknown,
  input = attempt.mutation.input,
) {
  const { mutation, prepared } = attempt;
  const { now, store } = section;
  const { madeAt = now, offline = false } = terms;
  const unit = new PendingUnit(mutation, { now, madeAt, offline, prepared, queried });
  const next = mutation.spec.apply(input, records, unit);
  if (next instanceof Promise) {
    next.catch(() => {});
    throw new HandlerError(
      `The apply of ${mutation.name} must be synchronous. Put what it awaits in prepare or query.`,
    );
  }
  const unknown = unit.added?.jobs.find(({ name }) => !store.jobNames.has(name));
  if (unknown)
    throw new HandlerError(
      `${mutation.name} enqueued ${unknown.name}, which no module lists in its jobs.`,
    );
  return { unit, next };
}

/** Whether an edit would create a record over one that the batch holds for another viewer. */
function replacesHidden({ ref, before }: Edit, set: WorkingSet, actor: Actor): boolean {
  const { stored, created } = set.entry(ref);
  return ref.mode === 'upsert' && !before && !seesAllOf(ref.kind, actor) && (!!stored || created);
}

function editsOf({ attempt: { mutation }, terms, section }: Step, pairs: [Ref, unknown][]): Edit[] {
  const edits: Edit[] = [];
  for (const [ref, next] of pairs) {
    if (next === undefined || ref.mode === 'childId') continue;
    const edit = editOf(mutation, ref, next as StoredRecord | null, section);
    if (!edit) continue;
    if (edits.some((other) => other.ref.id === ref.id && other.ref.kind === ref.kind)) {
      throw new HandlerError(
        `${mutation.name} gave two next states for one record among ${ref.kind.name}.`,
      );
    }
    edit.madeAt = terms.madeAt;
    edits.push(edit);
  }
  return edits;
}

/** The record of each ref after the mutation. A deleted one is given as it last was. */
function statesAfter({ input }: Mutation, pairs: [Ref, unknown][], edits: Edit[], set: WorkingSet) {
  const states = new Map<Ref, unknown>();
  for (const edit of edits) states.set(edit.ref, edit.after ?? edit.before);
  for (const [ref] of pairs) {
    if (ref.mode === 'childId') states.set(ref, ref.id);
    else if (!states.has(ref)) states.set(ref, set.visible(ref, input.actor));
  }
  return states;
}

/** What a merge's seen values have against its edit of the target, if anything. */
function fieldConflict(
  step: Step,
  locks: Locks,
  records: unknown,
  queried: unknown,
  edits: Edit[],
) {
  const { seen, target, input } = step.attempt.mutation;
  const edit = seen && edits.find(({ ref }) => ref === target);
  if (!edit) return undefined;
  return conflictProblem(edit, seen, (body) => {
    const given = new Map(pairUp(locks, records));
    const after = freeze(edit.after);
    const blank = (given.get(edit.ref) as { blank?: unknown }).blank;
    given.set(edit.ref, edit.ref.mode === 'upsert' ? { existing: after, blank } : after);
    const edited = resolveLocks(locks, (ref) => given.get(ref));
    const { next } = runHandler(step, edited, queried, { ...input, body });
    return (new Map(pairUp(locks, next)).get(edit.ref) ?? after) as StoredRecord;
  });
}

function applyTo(
  step: Step,
  locks: Locks,
  records: unknown,
  queried?: unknown,
): Result | Promise<Result> {
  const { section, attempt } = step;
  const { mutation } = attempt;
  const { unit, next } = runHandler(step, records, queried);
  const pairs = pairUp(locks, next);
  const edits = editsOf(step, pairs);
  const conflict = fieldConflict(step, locks, records, queried, edits);
  if (conflict) return refused(conflict);
  // By itself it finds the record, or its insert meets the primary key.
  if (edits.some((edit) => replacesHidden(edit, section.set, mutation.input.actor)))
    return againAlone;
  const cascades = edits.some(
    ({ ref, after }) => !after && section.store.references.to(ref.kind).length > 0,
  );
  if (cascades && !attempt.needsOwnTransaction) {
    attempt.needsOwnTransaction = true;
    return again;
  }

  const applied = (final: Edit[]): Applied => {
    for (const [ref] of pairs) if (ref.mode === 'childId') section.set.take(ref);
    unit.addTo(section.changes);
    const states = statesAfter(mutation, pairs, final, section.set);
    const edit = final.find(({ ref }) => ref === mutation.target);
    return {
      status: 'applied',
      target: edit ? edit.after : (states.get(mutation.target as Ref) as Applied['target']),
      created: !!edit && !edit.before,
      movedVersion: !!edit?.after && edit.after.version !== edit.before?.version,
      unit,
      committed: () => resolveLocks(locks, (ref) => states.get(ref)),
    };
  };
  // A mutation is staged whole or not at all: only a cascade can still fail, and that ends the transaction.
  section.unheld.note(edits, attempt.refs);
  if (cascades) return stageWithCascades(section, attempt, edits).then(applied);
  for (const edit of edits) section.stage(edit);
  return applied(edits);
}

async function queryAndApply(step: Step, locks: Locks, records: unknown): Promise<Result> {
  const { spec, input } = step.attempt.mutation;
  const { tx } = step.section;
  await tx.batch([{ text: 'savepoint free_queries' }]);
  try {
    // Not awaited: a cascade that fails must end the transaction.
    return applyTo(step, locks, records, await spec.query?.(input, records, drizzleOn(tx)));
  } catch (error) {
    // An error of the database is the transaction's, not the handler's.
    if (databaseFailure(error)) throw error;
    // The transaction goes on, because a push commits its refusals.
    await tx.batch([{ text: 'rollback to free_queries' }]);
    return resultOfError(error);
  }
}

/** Checks one mutation, and stages in the section what its handler makes of the records. */
export function applyMutation(
  attempt: Attempt,
  terms: Terms,
  section: Section,
): Result | Promise<Result> {
  const step = { attempt, terms, section };
  try {
    const first = obstacle(step);
    if (first) return first;
    const locks = allLocks(step);
    if (!locks) return again;
    const second = locks === attempt.mutation.locks ? undefined : obstacle(step);
    if (second) return second;
    const records = recordsFor(locks, step);
    if (attempt.mutation.queries) return queryAndApply(step, locks, records);
    return applyTo(step, locks, records);
  } catch (error) {
    return resultOfError(error);
  }
}
