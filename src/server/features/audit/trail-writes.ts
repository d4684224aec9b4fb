import { hash } from 'node:crypto';
import type { Statement } from '../../db/database.js';
import { insertRows } from '../../db/row-sets.js';
import { type FieldMap, mapTable } from '../../db/table-map.js';
import type { Edit } from '../../engine/edits.js';
import type { Mutation } from '../../engine/mutation.js';
import type { StoredRecord } from '../../model/kind-model.js';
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

/** The same text for equal JSON values, whatever the order of their keys. Lengths make it unambiguous. */
function canonical(value: unknown): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (typeof value !== 'object' || value === null) return `${value};`;
  let text = '';
  if (Array.isArray(value)) for (const item of value) text += canonical(item);
  else
    for (const key of Object.keys(value).sort())
      text += canonical(key) + canonical(value[key as never]);
  return Array.isArray(value) ? `[${text}]` : `{${text}}`;
}

/** The same for two mutations with the same operation and input, in any order of keys. */
export const digestOf = ({ name, input }: Mutation) =>
  hash('sha256', name + canonical(input.params) + canonical(input.body), 'base64').slice(0, 22);

export function trailStatements(edits: readonly [Mutation, Edit][], tenantId: string): Statement[] {
  if (edits.length === 0) return [];
  const rows = edits.map(([mutation, edit]) => {
    const { actor } = mutation.input;
    const isDeviceCreate = actor.deviceId && !edit.before && edit.ref === mutation.target;
    return {
      recordId: edit.ref.id,
      kind: edit.ref.kind.name,
      operation: mutation.name,
      userId: actor.role === 'system' ? undefined : actor.userId,
      deviceId: actor.deviceId ?? undefined,
      correlationId: mutation.correlationId,
      madeAt: mutation.madeAt,
      version: (edit.after ?? edit.before)?.version,
      before: side(edit, 'before'),
      after: side(edit, 'after'),
      digest: isDeviceCreate && mutation.queueable ? digestOf(mutation) : undefined,
    };
  });
  return [insertRows(table, fields, tenantId, rows)];
}
