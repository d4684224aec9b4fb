import { insertRows } from '../../db/row-sets.js';
import { type FieldMap, mapTable } from '../../db/table-map.js';
import type { ChangeListener } from '../../engine/changes.js';
import type { Edit } from '../../engine/edits.js';
import type { StoredRecord } from '../../model/kind-model.js';
import { digestOf } from './own-creates.js';
import { trail } from './tables.js';

const table = mapTable(trail);
// Both sides are written as JSON text at once: as objects, each path would become a property name.
const fields = table.fields
  .filter(({ key }) => key !== 'id' && key !== 'tenantId' && key !== 'at')
  .map((field) => (field.type === 'json' ? { ...field, toText: String } : field));
const kernelFields = new Set(['id', 'ordinal', 'createdAt', 'updatedAt', 'version']);

/** `,"path":value`, or nothing for a null, which is how a missing field reads. */
function member(path: string, { key, toText }: FieldMap, row: StoredRecord): string {
  const value = row[key] ?? null;
  if (value === null) return '';
  const plain = typeof value === 'bigint' || value instanceof Uint8Array ? toText(value) : value;
  return `,"${path}${key}":${JSON.stringify(plain)}`;
}

/** One side of an edit, by path: `title`, or `stages/<id>/label` for a child. */
function side(edit: Edit, which: 'before' | 'after'): string | undefined {
  const record = edit[which];
  if (!record) return undefined;
  const { untrailed } = edit.ref.kind;
  let text = '';
  for (const field of edit.fields) {
    if (!kernelFields.has(field.key) && !untrailed.has(field.key))
      text += member('', field, record);
  }
  for (const change of edit.children) {
    const state = change[which];
    if (!state) continue;
    const path = `${change.child.name}/${change.id}/`;
    if (change.before?.position !== change.after?.position)
      text += `,"${path}position":${state.position}`;
    for (const field of change.fields) {
      if (field.key === 'id' || untrailed.has(`${change.child.name}.${field.key}`)) continue;
      text += member(path, field, state.row);
    }
  }
  return `{${text.slice(1)}}`;
}

/** The scope that an edit was made in, as JSON. A move between two scopes belongs to neither. */
function scopeOf({ ref, before, after }: Edit): string | undefined {
  if (ref.kind.scope.length === 0) return undefined;
  const values = ref.kind.scope.map(({ key }) => {
    const [from, to] = [before?.[key], after?.[key]];
    return [key, from && to && from !== to ? 'moved' : (from ?? to)];
  });
  return JSON.stringify(Object.fromEntries(values));
}

/** Adds a trail entry for each edit. */
export const writeTrail: ChangeListener = ({ edits }, tenantId) => {
  if (edits.length === 0) return undefined;
  const rows = edits.map((edit) => {
    const { mutation } = edit;
    const { actor } = mutation.input;
    const isDeviceCreate = actor.deviceId && !edit.before && edit.ref === mutation.target;
    return {
      recordId: edit.ref.id,
      kind: edit.ref.kind.name,
      operation: mutation.name,
      userId: actor.role === 'system' ? undefined : actor.userId,
      deviceId: actor.deviceId ?? undefined,
      correlationId: mutation.correlationId,
      madeAt: edit.madeAt,
      version: (edit.after ?? edit.before)?.version,
      before: side(edit, 'before'),
      after: side(edit, 'after'),
      scope: scopeOf(edit),
      digest: isDeviceCreate && mutation.queueable ? digestOf(mutation) : undefined,
    };
  });
  return { statements: [insertRows(table, fields, tenantId, rows)] };
};
