import { Refusal, refusal } from '../../protocol/index.js';
import { invalidFields } from '../contract/validation.js';
import type { FieldMap } from '../db/table-map.js';
import { HandlerError } from '../model/handler-error.js';
import type { KindModel, StoredRecord } from '../model/kind-model.js';
import { mayCreate, type Ref } from '../model/refs.js';
import { type ChildChange, changedChildren, changedFields } from './diff.js';
import type { Mutation } from './mutation.js';
import type { WorkingSet } from './working-set.js';

/** What one mutation does to one record. */
export interface Edit {
  mutation: Mutation;
  /** When a queued mutation was made. */
  madeAt: string | undefined;
  ref: Ref;
  before: StoredRecord | undefined;
  after: StoredRecord | undefined;
  /** The fields that differ: all of them for a create or a delete. */
  fields: readonly FieldMap[];
  children: readonly ChildChange[];
  /** It changes something that decides who sees the record. */
  movesAudience: boolean;
}

function nextVersion(
  mutation: Mutation,
  ref: Ref,
  base: StoredRecord,
  next: StoredRecord,
  floor: number,
) {
  if (base.version === undefined || next.version === base.version) return base.version;
  const isTarget = ref.kind === mutation.target?.kind && ref.id === mutation.target.id;
  if (mutation.guard === 'own' || (mutation.guard === 'guarded' && isTarget))
    return Math.max(base.version + 1, floor);
  throw new HandlerError(
    `${mutation.name} moved the version of a record among ${ref.kind.name} that no If-Match guards. ` +
      'Require If-Match on the operation and lock that record first, or remove its increment().',
  );
}

function checkScope({ input: { actor } }: Mutation, kind: KindModel, record: StoredRecord) {
  for (const { key } of actor.scope ? kind.scope : []) {
    const [own, value] = [actor.scope?.[key], record[key] ?? null];
    if (own === undefined || value === null || String(value) === own) continue;
    throw refusal('out_of_scope', `This device is limited to another ${key}.`);
  }
}

function checkFields({ name }: Mutation, fields: readonly FieldMap[], row: StoredRecord) {
  for (const { key, required, generated, columnError } of fields) {
    const value = row[key] ?? null;
    if (value === null && required && !generated) {
      throw new HandlerError(
        `${name} gave no value for "${key}". A column's default does not apply: apply gives every field.`,
      );
    }
    const detail = value !== null && columnError?.(value);
    if (detail) throw new Refusal(invalidFields([{ pointer: `/${key}`, detail }]));
  }
}

function decidesAudience(
  { audience, scope }: KindModel,
  fields: Edit['fields'],
  children: Edit['children'],
) {
  return (
    fields.some((field) => scope.includes(field) || audience?.fields.includes(field)) ||
    children.some(({ child }) => audience?.joins.some((join) => join.table === child.table))
  );
}

/** Compares what `apply` gave for `ref` with what it got. Gives undefined if nothing differs. */
export function editOf(
  mutation: Mutation,
  ref: Ref,
  next: StoredRecord | null,
  { set, now }: { set: WorkingSet; now: string },
): Edit | undefined {
  const { kind } = ref;
  const creates = ref.mode === 'create' || ref.mode === 'createOnce';
  const before = creates ? undefined : set.visible(ref, mutation.input.actor);
  if (next === before || (!next && !before)) return undefined;
  const allowed = before ? ref.mode !== 'read' : mayCreate(ref) && !(creates && set.isTaken(ref));
  if (!allowed) {
    throw new HandlerError(
      `${mutation.name} wrote a record among ${kind.name} that it had not locked for that.`,
    );
  }
  if (!next)
    return {
      mutation,
      madeAt: undefined,
      ref,
      before,
      after: undefined,
      fields: kind.fields,
      children: [],
      movesAudience: false,
    };

  const base = before ?? set.blank(ref, now);
  const after: Record<string, unknown> & { id: string } = { ...next, id: base.id };
  after.ordinal = base.ordinal;
  after.createdAt = base.createdAt;
  after.updatedAt = base.updatedAt;
  if (kind.versioned) after.version = nextVersion(mutation, ref, base, next, set.versionFloor);
  const fields = before ? changedFields(kind.fields, before, after) : kind.fields;
  const children = changedChildren(kind.children, before, after);
  if (fields.length === 0 && children.length === 0) return undefined;
  if (
    mutation.guard === 'guarded' &&
    ref === mutation.target &&
    after.version === before?.version
  ) {
    throw new HandlerError(
      `${mutation.name} is guarded, and changed its target without increment(): old tags would still match.`,
    );
  }
  checkFields(mutation, fields, after);
  for (const child of children)
    if (child.after) checkFields(mutation, child.fields, child.after.row);
  checkScope(mutation, kind, after);
  after.updatedAt = now;
  const movesAudience = !!before && decidesAudience(kind, fields, children);
  return { mutation, madeAt: undefined, ref, before, after, fields, children, movesAudience };
}

/** Whether the edit may change who sees this record or others. */
export const changesVisibility = (
  { ref, after, children, movesAudience }: Edit,
  kinds: readonly KindModel[],
) =>
  movesAudience ||
  kinds.some(
    ({ audience }) =>
      audience?.joins.some(
        (join) =>
          join.table === ref.kind.table ||
          (audience !== ref.kind.audience &&
            children.some(({ child }) => child.table === join.table)),
      ) ||
      (!after && audience?.parents.some((parent) => parent.kind === ref.kind)),
  );
