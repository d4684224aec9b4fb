import { yieldToEventLoop } from '../db/time-budget.js';
import type { Transaction } from '../db/transaction.js';
import { systemActor } from '../model/actor.js';
import { isRestricted, type KindModel, type StoredRecord } from '../model/kind-model.js';
import { findVisible } from '../model/load.js';
import type { Ref } from '../model/refs.js';
import { changedChildren, changedFields } from './diff.js';
import { type Edit, editOf } from './edits.js';
import type { Mutation } from './mutation.js';
import { Section } from './section.js';
import type { Store } from './store.js';

/** An open transaction in which the kernel changes records that no handler named. It runs without a scope. */
export interface Rewriting {
  store: Store;
  tx: Transaction;
  /** The write that they follow from. The trail and events name it. */
  cause: Mutation;
  now: string;
  versionFloor: number;
  afterCommit: (() => void)[];
  onEdit?(edit: Edit): void;
}

const recordsPerRound = 500;

const differs = ({ fields, children }: KindModel, before: StoredRecord, after: StoredRecord) =>
  changedFields(fields, before, after).length + changedChildren(children, before, after).length > 0;

/**
 * Changes any number of records that the transaction has locked, a few hundred at a time. Each goes
 * the way of a handler's edit, to the trail, events and replicas, and its version moves. Null deletes.
 */
export async function rewrite(
  rewriting: Rewriting,
  kind: KindModel,
  ids: Iterable<string>,
  change: (record: StoredRecord) => StoredRecord | null,
): Promise<void> {
  const { store, tx, cause, now } = rewriting;
  const { actor } = cause.input;
  const system = systemActor(actor.tenantId);
  const byCaller: Mutation = { ...cause, guard: 'own', target: undefined };
  // The audit log shows admins their own changes, so one to a record that they cannot see is not theirs.
  const bySystem: Mutation = { ...byCaller, input: { ...cause.input, actor: system } };
  const all = [...ids];
  for (let start = 0; start < all.length; start += recordsPerRound) {
    const refs = all
      .slice(start, start + recordsPerRound)
      .map((id): Ref => ({ kind, id, mode: 'find' }));
    const section = new Section(store, tx, system);
    section.set.versionFloor = rewriting.versionFloor;
    for (const ref of refs) section.set.want(ref, system, false);
    const seen = new Set<number>();
    const wants = isRestricted(kind) && refs.map(({ id }) => ({ id, actor }));
    await tx.batch([
      ...section.loads(),
      ...(wants ? [findVisible(kind, wants, (at) => seen.add(at))] : []),
    ]);

    for (const [index, ref] of refs.entries()) {
      const before = section.set.visible(ref, system);
      if (!before) continue;
      const after = change(before);
      if (after && !differs(kind, before, after)) continue;
      const next = after?.version === undefined ? after : { ...after, version: after.version + 1 };
      const edit = editOf(bySystem, ref, next, { set: section.set, now }) as Edit;
      if (!wants || seen.has(index)) edit.mutation = byCaller;
      section.stage(edit);
      rewriting.onEdit?.(edit);
    }
    await tx.batch(section.takeWrites());
    rewriting.afterCommit.push(...section.afterCommit);
    await yieldToEventLoop();
  }
}
