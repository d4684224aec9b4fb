import { arrayOf, quoteText, type Statement } from '../db/database.js';
import { type Actor, systemActor } from '../model/actor.js';
import type { KindModel } from '../model/kind-model.js';
import { idsIn, type Reference, type References } from '../model/references.js';
import { claimsId, isUuid, type Ref } from '../model/refs.js';
import { switchTo } from '../model/tenancy.js';
import type { Edit } from './edits.js';
import type { WorkingSet } from './working-set.js';

const touches = ({ fields, children }: Edit, { child, field }: Reference) =>
  child
    ? children.some((change) => change.child === child && change.fields.includes(field))
    : fields.includes(field);

/**
 * The ids that a section stores in references without having locked their records, as a job does, or a
 * handler that computes one. The commit locks and checks them. An `x-ref` field's id never comes here.
 */
export class UnheldReferences {
  private readonly ids = new Map<Reference, Set<string>>();

  constructor(
    private readonly references: References,
    private readonly set: WorkingSet,
  ) {}

  /** Takes a mutation's edits before they are staged, and its refs. */
  note(edits: readonly Edit[], refs: readonly Ref[]): void {
    let held: Map<KindModel, Set<string>> | undefined;
    for (const edit of edits) {
      const { userId } = edit.mutation.input.actor;
      for (const reference of this.references.from(edit.ref.kind)) {
        if (!edit.after || !touches(edit, reference)) continue;
        const { to } = reference;
        for (const id of idsIn(edit.after, reference)) {
          if (this.set.locked(to, id) || (id === userId && to.name === 'users')) continue;
          held ??= new Map();
          if (held.getOrInsertComputed(to, () => this.heldThrough(edits, refs, to)).has(id))
            continue;
          this.ids.getOrInsertComputed(reference, () => new Set()).add(id);
        }
      }
    }
  }

  /** What the mutation creates, and what its locked records refer to: a delete of that must lock those. */
  private heldThrough(
    edits: readonly Edit[],
    refs: readonly Ref[],
    target: KindModel,
  ): Set<string> {
    const held = new Set(edits.filter(({ ref }) => ref.kind === target).map(({ ref }) => ref.id));
    for (const ref of refs) {
      const record = claimsId(ref) ? undefined : this.set.locked(ref.kind, ref.id);
      for (const reference of record ? this.references.from(ref.kind) : [])
        if (reference.to === target) for (const id of idsIn(record, reference)) held.add(id);
    }
    return held;
  }

  /** They run after the section's writes, and past its scope. */
  takeStatements(actor: Actor): Statement[] {
    if (this.ids.size === 0) return [];
    const checks = [...this.ids].flatMap(([reference, ids]) =>
      lockAndCheck(reference, [...ids], actor.tenantId),
    );
    this.ids.clear();
    return actor.scope
      ? [switchTo(systemActor(actor.tenantId)), ...checks, switchTo(actor)]
      : checks;
  }
}

function lockAndCheck(
  { to: { table }, path, implied }: Reference,
  ids: string[],
  tenantId: string,
): Statement[] {
  const refuse = `select pawl.refuse_missing_reference(${quoteText(`/${path.join('/')}`)})`;
  if (!implied && !ids.every(isUuid)) return [{ text: refuse }];
  const values = [tenantId, arrayOf(ids.filter(isUuid))];
  const rows = `from ${table.sql} where tenant_id = $1::uuid and ${table.field('id').sql}`;
  // A column that only shares its name with an `x-ref` field may hold ids of another kind.
  const isMissing = implied
    ? `exists (select from pawl.deleted_ids where tenant_id = $1::uuid and relation = ${quoteText(table.name)} and id = wanted.named) and`
    : '';
  return [
    { text: `select ${rows} = any($2::uuid[]) for key share`, values },
    {
      text: `${refuse} from unnest($2::uuid[]) as wanted (named) where ${isMissing} (select true ${rows} = wanted.named limit 1) is null`,
      values,
    },
  ];
}
