import { isDeepStrictEqual } from 'node:util';
import type { FieldMap, Fields } from '../db/table-map.js';
import type { ChildModel, StoredRecord } from '../model/kind-model.js';

const same = (a: unknown, b: unknown) =>
  a === b ||
  (typeof a === 'object' && a !== null ? isDeepStrictEqual(a, b) : (a ?? null) === (b ?? null));

export const changedFields = (fields: readonly FieldMap[], before: Fields, after: Fields) =>
  before === after ? [] : fields.filter(({ key }) => !same(before[key], after[key]));

/** A child that was added (no `before`), removed (no `after`), changed or moved. */
export interface ChildChange {
  child: ChildModel;
  id: string;
  before?: { row: StoredRecord; position: number };
  after?: { row: StoredRecord; position: number };
  fields: FieldMap[];
}

const childrenOf = (record: StoredRecord | undefined, child: ChildModel) =>
  (record?.[child.name] ?? []) as readonly StoredRecord[];

export function changedChildren(
  children: readonly ChildModel[],
  before: StoredRecord | undefined,
  after: StoredRecord,
): ChildChange[] {
  const changes: ChildChange[] = [];
  for (const child of children) {
    const [oldRows, newRows] = [childrenOf(before, child), childrenOf(after, child)];
    if (oldRows === newRows) continue;
    const unmatched = new Map<string, NonNullable<ChildChange['before']>>();
    oldRows.forEach((row, position) => {
      if (row !== newRows[position]) unmatched.set(row.id, { row, position });
    });
    for (let position = 0; position < newRows.length; position++) {
      const row = newRows[position] as StoredRecord;
      if (row === oldRows[position]) continue;
      const old = unmatched.get(row.id);
      unmatched.delete(row.id);
      const fields = old ? changedFields(child.fields, old.row, row) : child.fields;
      if (fields.length === 0 && old?.position === position) continue;
      changes.push({ child, id: row.id, before: old, after: { row, position }, fields });
    }
    for (const [id, old] of unmatched)
      changes.push({ child, id, before: old, fields: child.fields });
  }
  return changes;
}
