import { getTableColumns } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { type FieldType, type ListField, valueTypeOf } from '../../../protocol/index.js';
import { fieldOf } from '../../db/table-map.js';
import type { KindModel, StoredRecord } from '../../model/kind-model.js';

const instant = '2027-03-01T00:00:00.000Z';

/** A value that the column could hold. Each `n` gives another, as far as the type has that many. */
function sampleOf(column: PgColumn, n: number, flag: boolean, type?: FieldType): unknown {
  const stored = fieldOf(column).type;
  const values = typeof type === 'object' ? type : column.enumValues;
  if (values?.length) return values.at(flag ? 0 : -1);
  if (column.dataType === 'date') return new Date(instant);
  if (column.dataType === 'bigint') return BigInt(100 + n);
  if (column.dataType === 'number') return 100 + n;
  if (column.dataType === 'boolean') return flag;
  if (stored === 'uuid') return `01900000-0000-7000-8000-${String(n).padStart(12, '0')}`;
  if (stored === 'numeric') return String(100 + n);
  if (stored === 'date') return instant.slice(0, 10);
  if (stored.startsWith('timestamp')) return instant;
  if (column.dataType !== 'string') return column.notNull ? [] : null;
  return type === 'code' ? `SAMPLE${n}` : `Sample text ${n}`;
}

type BoundField = ListField & { recordKey: string };

function sampleRecord(kind: KindModel, flag: boolean, fields: readonly BoundField[] = []) {
  const columns = Object.entries(getTableColumns(kind.table.source));
  return Object.fromEntries([
    ...columns.map(([key, column], n) => {
      const type = fields.find(({ recordKey }) => recordKey === key)?.type;
      return [key, sampleOf(column, n, flag, type)];
    }),
    ...kind.children.map(({ name }) => [name, []]),
  ]) as StoredRecord;
}

function tryPresent(kind: KindModel, record: StoredRecord) {
  try {
    return kind.present(record) as Record<string, unknown>;
  } catch {
    // It needs real data, such as JSON of some shape.
    return undefined;
  }
}

/** Finds a field that no column stores and `present` passes on: a write would answer with it, and lose it. */
export function findUnstoredField(kind: KindModel, names: readonly string[]): string | undefined {
  const [record, given] = [sampleRecord(kind, true), 'given'];
  return names.find(
    (name) =>
      !(name in record) &&
      tryPresent(kind, record)?.[name] === undefined &&
      tryPresent(kind, { ...record, [name]: given })?.[name] === given,
  );
}

/**
 * Finds a field that `present` serves with another value than its column's, by trying it on two
 * made-up records. A filter on such a field would show what `present` hides, and a device, which has
 * only the served value, would find other rows.
 */
export function findChangedField(
  kind: KindModel,
  fields: readonly BoundField[],
): string | undefined {
  for (const flag of [true, false]) {
    const record = sampleRecord(kind, flag, fields);
    const served = tryPresent(kind, record);
    if (!served) continue;
    const changed = fields.find(({ field, type, recordKey }) => {
      const { key, exact } = valueTypeOf(type);
      const [shown, stored] = [served[field], record[recordKey]].map((value) => {
        const plain = value instanceof Date ? value.toJSON() : value;
        if (type === 'date') return String(plain).slice(0, 10);
        return exact || plain == null ? String(plain) : key(plain);
      });
      return shown !== stored;
    });
    if (changed) return changed.field;
  }
  return undefined;
}
