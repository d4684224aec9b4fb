import { freeze, problem } from '../../protocol/index.js';
import { drizzleOn, type Transaction } from '../db/transaction.js';
import { jobs } from '../features/jobs/tables.js';
import { HandlerError } from '../model/handler-error.js';
import type { StoredRecord } from '../model/kind-model.js';
import { type Locks, pairUp, type Ref, refsIn, resolveLocks, sameRef } from '../model/refs.js';
import { earlyProblem, takenId, unknownReference, unlocked } from './checks.js';
import { type Edit, editOf } from './edits.js';
import { again, type Mutation, type Verdict } from './mutation.js';
import type { Store } from './store.js';
import { type Appended, PendingUnit } from './unit.js';
import type { WorkingSet } from './working-set.js';

/** One transaction of the write path, and all that it has to write so far. */
export interface Batch {
  set: WorkingSet;
  tenantId: string;
  tx: Transaction;
  jobs: Store['jobs'];
  now: string;
  nowMs: number;
  startedMs: number;
  edits: [Mutation, Edit][];
  appended: Appended[];
  /** How many of each have been turned into statements. */
  written: { edits: number; appended: number };
}

function given(mutation: Mutation, locks: Locks, { set, now }: Batch): unknown {
  const { actor } = mutation.input;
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
function allLocks(mutation: Mutation, batch: Batch): Locks | undefined {
  const { spec, input, locks, refs } = mutation;
  if (!spec.thenLocks) return locks;
  const named = spec.thenLocks(input, given(mutation, locks, batch));
  // A ref from an earlier batch is kept, because the batch drew an ordinal for that very one.
  const more = resolveLocks(
    named,
    (ref) => refs.find((known) => sameRef(known, ref)) ?? ref,
  ) as Locks;
  const added = refsIn(more).filter((ref) => !refs.includes(ref));
  mutation.refs = [...refs, ...added];
  mutation.discovered = refsIn(more);
  const covered = added.every((ref) => batch.set.covers(ref, input.actor));
  if (covered) return { ...locks, ...more } as Locks;
  if (++mutation.lockRounds < mostLockRounds) return undefined;
  throw new HandlerError(
    `The thenLocks of ${mutation.name} names new records every time. Put a create() without an id in locks.`,
  );
}

function obstacle(mutation: Mutation, batch: Batch): Verdict | undefined {
  const { set } = batch;
  const early = earlyProblem(mutation, set);
  if (early) return { status: 'refused', problem: early };
  const busy = mutation.unprepared ? undefined : unlocked(mutation, set);
  if (busy)
    return { status: 'contended', record: busy.kind.name + busy.id, sinceMs: batch.startedMs };
  const late = takenId(mutation, set) ?? unknownReference(mutation, set);
  if (late) return { status: 'refused', problem: late };
  if (!mutation.unprepared) return undefined;
  return { status: 'unprepared', records: given(mutation, mutation.locks, batch) };
}

/** Whether an edit would create a record over one that the batch holds for another viewer. */
function replacesHidden({ ref, before }: Edit, set: WorkingSet): boolean {
  const { stored, created } = set.entry(ref);
  return !before && !!ref.kind.audience && (!!stored || created);
}

function applyTo(
  mutation: Mutation,
  locks: Locks,
  records: unknown,
  queried: unknown,
  batch: Batch,
): Verdict {
  const { spec, input, madeAt, offline, prepared } = mutation;
  const unit = new PendingUnit(
    mutation,
    batch.now,
    madeAt ?? batch.now,
    offline,
    prepared?.value,
    queried,
  );
  const next = spec.apply(input, records, unit);
  if (next instanceof Promise) {
    next.catch(() => {});
    throw new HandlerError(
      `The apply of ${mutation.name} must be synchronous. Put what it awaits in prepare or query.`,
    );
  }
  const unknown = unit.appended.find(
    ([table, [job]]) => table === jobs && !batch.jobs.has(job?.name),
  );
  if (unknown)
    throw new HandlerError(
      `${mutation.name} enqueued ${unknown[1][0]?.name}, which no module lists in its jobs.`,
    );
  const pairs = pairUp(locks, next);

  const edits: Edit[] = [];
  for (const [ref, next] of pairs) {
    if (next === undefined || ref.mode === 'childId') continue;
    const edit = editOf(mutation, ref, next as StoredRecord | null, batch);
    if (!edit) continue;
    if (ref.mode === 'upsert' && replacesHidden(edit, batch.set)) {
      // By itself it finds the record, or its insert meets the primary key.
      mutation.alone = true;
      return again;
    }
    if (edits.some((other) => other.ref.id === ref.id && other.ref.kind === ref.kind)) {
      throw new HandlerError(
        `${mutation.name} gave two next states for one record among ${ref.kind.name}.`,
      );
    }
    edits.push(edit);
  }

  // Nothing below throws, so a mutation is staged whole or not at all.
  const editFor = (ref: Ref | undefined) => edits.find((edit) => edit.ref === ref);
  const states = new Map<Ref, unknown>();
  for (const edit of edits) {
    batch.set.put(edit.ref, input.actor, edit.after);
    batch.edits.push([mutation, edit]);
  }
  for (const [ref] of pairs) {
    if (ref.mode === 'childId') batch.set.take(ref);
    const edit = editFor(ref);
    const state = edit ? (edit.after ?? edit.before) : batch.set.visible(ref, input.actor);
    states.set(ref, ref.mode === 'childId' ? ref.id : state);
  }
  batch.appended.push(
    ...unit.appended.filter(([table, [job]]) => table !== jobs || batch.jobs.get(job?.name)),
  );

  const edit = editFor(mutation.target);
  const untouched = mutation.target && (states.get(mutation.target) as StoredRecord | undefined);
  return {
    status: 'applied',
    target: edit ? edit.after : untouched,
    created: !!edit && !edit.before,
    movedVersion: !!edit?.after && edit.after.version !== edit.before?.version,
    unit,
    committed: () => resolveLocks(locks, (ref) => states.get(ref)),
  };
}

async function queryAndApply(mutation: Mutation, locks: Locks, records: unknown, batch: Batch) {
  await batch.tx.batch([{ text: 'savepoint free_queries' }]);
  try {
    const queried = await mutation.spec.query?.(mutation.input, records, drizzleOn(batch.tx));
    return applyTo(mutation, locks, records, queried, batch);
  } catch (error) {
    // The transaction goes on, because a push commits its refusals.
    await batch.tx.batch([{ text: 'rollback to free_queries' }]);
    throw error;
  }
}

const unconfirmed: Verdict = {
  status: 'stalled',
  problem: problem('unauthenticated', 'The token no longer stands for the same caller.'),
};

/** Checks one mutation and applies it in memory. Throws what its handler throws. */
export function applyMutation(mutation: Mutation, batch: Batch): Verdict | Promise<Verdict> {
  if (mutation.presumed?.confirmed === false) return unconfirmed;
  const first = obstacle(mutation, batch);
  if (first) return first;
  const locks = allLocks(mutation, batch);
  if (!locks) return again;
  const second = locks === mutation.locks ? undefined : obstacle(mutation, batch);
  if (second) return second;
  const records = given(mutation, locks, batch);
  if (mutation.queries) return queryAndApply(mutation, locks, records, batch);
  return applyTo(mutation, locks, records, undefined, batch);
}
