import { getTableColumns } from 'drizzle-orm';
import { getTableConfig, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import { type ColumnCheck, columnCheckOf } from './column-error.js';
import { quoteName } from './database.js';

/** A row or record as the kernel handles it, whatever its table. */
export type Fields = Readonly<Record<string, unknown>>;

/** How one column is read and written, in whole sets of rows. */
export interface FieldMap {
  key: string;
  name: string;
  /** The column's quoted name. */
  sql: string;
  type: string;
  required: boolean;
  columnError: ColumnCheck | undefined;
  /** The database fills it, and takes no value for it. */
  generated: boolean;
  /** The expression that loads it. */
  select: string;
  /** Makes its value from the JSON of `select`. A field without it is a string, number or boolean as it is. */
  decode: ((json: unknown) => unknown) | undefined;
  /** PostgreSQL's text for a value that is not null. */
  toText(value: unknown): string;
  /** That text is JSON without a line break. */
  isCompactJson: boolean;
}

export interface TableMap {
  /** The unquoted name, with its schema if it has one. */
  name: string;
  sql: string;
  source: PgTable;
  fields: FieldMap[];
  field(key: string): FieldMap;
}

/** Without a length, so that a value that is too long is an error: a cast would cut it. */
const typeOf = (column: PgColumn) =>
  column
    .getSQLType()
    .replace(/\s?\([\d, ]+\)/, '')
    .replace(/^char\b/, 'bpchar')
    .replace(/^(big|small)serial$/, '$1int')
    .replace(/^serial$/, 'integer');

/** PostgreSQL's JSON in UTC ends in +00:00 and drops trailing zeros. */
function instantOf(json: unknown): string {
  const text = json as string;
  if (!text.endsWith('+00:00')) return text;
  return `${(text.slice(0, -6) + (text[19] === '.' ? '000' : '.000')).slice(0, 23)}Z`;
}

function driverText(column: PgColumn, value: unknown): string {
  const driven = column.mapToDriverValue(value);
  if (!(driven instanceof Uint8Array)) return String(driven);
  return `\\x${Buffer.from(driven.buffer, driven.byteOffset, driven.length).toString('hex')}`;
}

function mapField(table: string, key: string, column: PgColumn): FieldMap {
  const { name, notNull: required, dataType } = column;
  const [type, sql] = [typeOf(column), quoteName(name)];
  const field = {
    key,
    name,
    sql,
    type,
    required,
    generated: !!column.generated,
    select: `${table}.${sql}`,
    columnError: columnCheckOf(column),
    decode: undefined,
    toText: String,
    isCompactJson: dataType === 'json',
  };
  if (type === 'timestamp with time zone' && dataType !== 'date')
    return { ...field, decode: instantOf };
  if (dataType === 'json')
    return { ...field, decode: (json) => json, toText: (value) => JSON.stringify(value) };
  if (['string', 'number', 'boolean'].includes(dataType) && column.columnType !== 'PgNumeric')
    return field;
  return {
    ...field,
    select: `${field.select}::text`,
    decode: (text) => column.mapFromDriverValue(text),
    toText: (value) => driverText(column, value),
  };
}

const maps = new WeakMap<PgTable, TableMap>();

export function mapTable(table: PgTable): TableMap {
  const known = maps.get(table);
  if (known) return known;
  const config = getTableConfig(table);
  const path = config.schema ? [config.schema, config.name] : [config.name];
  const [name, sql] = [path.join('.'), path.map(quoteName).join('.')];
  const fields = Object.entries(getTableColumns(table)).map(([key, column]) =>
    mapField(sql, key, column),
  );
  const byKey = new Map(fields.map((field) => [field.key, field]));
  const field = (key: string) => {
    const found = byKey.get(key);
    if (!found) throw new Error(`The table ${name} has no column with the key "${key}".`);
    return found;
  };
  const map = { name, sql, source: table, fields, field };
  maps.set(table, map);
  return map;
}

export function fieldOf(column: PgColumn): FieldMap {
  return mapTable(column.table).fields.find((field) => field.name === column.name) as FieldMap;
}
