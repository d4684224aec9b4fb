import { systemActor } from '../model/actor.js';
import { enter } from '../model/tenancy.js';
import type { Attempt } from './attempt.js';
import type { Edit } from './edits.js';
import { followReferences, RecordSet } from './follow-references.js';
import type { Section } from './section.js';

/**
 * Stages the edits of a mutation that has its transaction to itself, and deletes records that others may refer to.
 * Its other edits are written first, so that it may move a referrer away, and its deletes last, for foreign keys.
 * Gives the edits as the cascades have left them. It throws `still_referenced` to roll the transaction back.
 */
export async function stageWithCascades(
  section: Section,
  { mutation, refs }: Attempt,
  edits: readonly Edit[],
): Promise<Edit[]> {
  const { store, tx, actor, now, afterCommit, set } = section;
  const gone = new RecordSet();
  for (const edit of edits) {
    if (edit.after) section.stage(edit);
    else gone.of(edit.ref.kind).add(edit.ref.id);
  }
  await tx.batch([
    enter(store, actor, true),
    ...section.takeWrites(),
    enter(store, systemActor(actor.tenantId), true),
  ]);

  const final = new Map(edits.map((edit) => [edit.ref, edit]));
  const refsById = Map.groupBy(refs, ({ id }) => id);
  function onEdit(edit: Edit) {
    for (const ref of refsById.get(edit.ref.id) ?? [])
      if (ref.kind === edit.ref.kind)
        final.set(ref, { ...(final.get(ref) ?? edit), ref, after: edit.after });
  }
  const { versionFloor } = set;
  await followReferences(
    { store, tx, cause: mutation, now, versionFloor, afterCommit, onEdit },
    gone,
  );

  await tx.batch([enter(store, actor, true)]);
  for (const edit of edits) if (!edit.after) section.stage(edit);
  return [...final.values()];
}
