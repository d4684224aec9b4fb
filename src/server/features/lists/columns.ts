import type { PgColumn } from 'drizzle-orm/pg-core';
import type { FieldType, ListValue } from '../../../protocol/index.js';
import { quoteText } from '../../db/database.js';
import { fieldOf, mapTable } from '../../db/table-map.js';
import { isSortKey, sortKeyName } from '../../model/columns.js';

/** A field of a list, in SQL. It compares as `protocol/lists/values.ts` does on a device. */
export interface ListColumn {
  /** The column's key in a record. */
  recordKey: string;
  nullable: boolean;
  /** The value as REST serves it, and the SQL type of a parameter that is compared with it. */
  value: string;
  cast: string;
  /** The column itself, where an index on it can find an equal text, but `value` would hide that. */
  indexed?: string;
  /** What orders it, and the same for a parameter. */
  key: string;
  keyOf(parameter: string): string;
  /** The names of the columns that `value` and `key` read. */
  valueName: string;
  keyName: string;
}

const integers = ['smallint', 'integer', 'bigint'];

/** A column as text, compared by its bytes whatever collation it has. */
function asText(column: PgColumn): string | undefined {
  const { select, type } = fieldOf(column);
  // A cast would drop the padding of a char(n), which REST serves.
  if (type === 'bpchar') return `textin(bpcharout(${select})) collate "C"`;
  if (column.dataType !== 'string' || /^(numeric|timestamp|date|interval)/.test(type))
    return undefined;
  return `${select}::text collate "C"`;
}

/** The value and its SQL type, if the column can hold a field of `type`. */
function servedValue(type: FieldType, column: PgColumn): [value: string, cast: string] | undefined {
  const { sql, type: stored } = fieldOf(column);
  const own = `${mapTable(column.table).sql}.${sql}`;
  const isInteger = integers.includes(stored);
  switch (type) {
    case 'id':
      return stored === 'uuid' ? [own, stored] : undefined;
    case 'boolean':
    case 'date':
      return stored === type ? [own, stored] : undefined;
    case 'integer':
      return isInteger ? [own, 'bigint'] : undefined;
    case 'decimal':
      return isInteger || stored === 'numeric' ? [own, 'numeric'] : undefined;
    case 'number':
      // A real is served as its shortest text, so 0.1 must equal 0.1.
      if (stored === 'real') return [`${own}::text::float8`, 'float8'];
      if (!isInteger && stored !== 'numeric' && stored !== 'double precision') return undefined;
      return [`${own}::float8`, 'float8'];
    case 'instant': {
      const zoned = stored === 'timestamp with time zone';
      if (!zoned && !(stored === 'timestamp' && column.dataType === 'date')) return undefined;
      // REST serves milliseconds.
      const isExact = /\([0-3]\)/.test(column.getSQLType());
      return [isExact ? own : `date_trunc('milliseconds', ${own})`, stored];
    }
    default: {
      const text = asText(column);
      return text ? [text, 'text'] : undefined;
    }
  }
}

/** Gives undefined if the column would compare otherwise than a field of `type`. */
export function listColumn(type: FieldType, column: PgColumn): ListColumn | undefined {
  const [value, cast] = servedValue(type, column) ?? [];
  if (!value || !cast) return undefined;
  const field = fieldOf(column);
  const plain: ListColumn = {
    recordKey: field.key,
    nullable: !field.required,
    value,
    cast,
    indexed: field.type === 'text' || field.type === 'varchar' ? field.select : undefined,
    key: value,
    keyOf: (parameter) => parameter,
    valueName: field.name,
    keyName: field.name,
  };
  if (typeof type !== 'string') {
    const cases = type.map((name, at) => `when ${quoteText(name)} then ${at}`).join(' ');
    const keyOf = (text: string) =>
      `(case when ${text} is not null then case ${text} ${cases} else -1 end end)`;
    return { ...plain, key: keyOf(value), keyOf };
  }
  if (cast !== 'text') return plain;
  const table = mapTable(column.table);
  const stored = table.fields.find((own) => isSortKey(own) && own.name === sortKeyName(field.name));
  return {
    ...plain,
    key: stored ? `${table.sql}.${stored.sql}` : `pawl.sort_key(${value})`,
    // In a subquery it is worked out once, and not for each row.
    keyOf: (parameter) => `(select pawl.sort_key(${parameter}))`,
    keyName: stored?.name ?? '',
  };
}

/** A record's value as a cursor holds it. */
export function cursorValue({ recordKey, cast }: ListColumn, record: object): ListValue | null {
  const value = (record as Record<string, ListValue | bigint | Date | null>)[recordKey] ?? null;
  if (value instanceof Date) return value.toISOString().slice(0, cast === 'date' ? 10 : undefined);
  return typeof value === 'bigint' ? String(value) : value;
}
