import type { Statement } from './database.js';
import type { FieldMap, Fields, TableMap } from './table-map.js';

/*
 * Whole sets of rows, one statement each. A column travels as one array, or as one value where
 * all rows agree, which PostgreSQL reads several times faster than JSON.
 */

/** An update looks each row up in its arrays, so its cost grows with the square of this. */
const rowsPerUpdate = 250;

const needsEscape = /["\\]/;

function quoted(text: string): string {
  return needsEscape.test(text) ? `"${text.replace(/["\\]/g, '\\$&')}"` : `"${text}"`;
}

/** Collects a statement's parameters, of which the first is the tenant. */
class Parameters {
  readonly values: unknown[];

  constructor(
    tenantId: string,
    private readonly rows: readonly Fields[],
  ) {
    this.values = [tenantId];
  }

  /** The SQL for a field that every row has the same value in; undefined if they differ. */
  shared({ key, type, toText }: FieldMap): string | undefined {
    const value = this.rows[0]?.[key] ?? null;
    for (const row of this.rows) if ((row[key] ?? null) !== value) return undefined;
    if (value === null) return `null::${type}`;
    return `$${this.values.push(value instanceof Uint8Array ? value : toText(value))}::${type}`;
  }

  /** The SQL for an array of each row's value. An array column's values travel as text. */
  array({ key, type, toText, isCompactJson }: FieldMap): string {
    const texts = (write: (text: string) => string) =>
      this.rows.map((row) => {
        const value = row[key] ?? null;
        return value === null ? 'NULL' : write(toText(value));
      });
    // JSON is full of quotes, and splitting at line breaks spares their escaping.
    if (isCompactJson)
      return `(select string_to_array($${this.values.push(texts(String).join('\n'))}, chr(10), 'NULL'))`;
    return `$${this.values.push(`{${texts(quoted).join(',')}}`)}::${type.endsWith(']') ? 'text' : type}[]`;
  }
}

export function insertRows(
  table: TableMap,
  fields: readonly FieldMap[],
  tenantId: string,
  rows: readonly Fields[],
): Statement {
  const parameters = new Parameters(tenantId, rows);
  const selected = fields.map((field, index) => {
    // One array at least, or rows that agree in everything would become one.
    const shared = (index > 0 || rows.length === 1) && parameters.shared(field);
    return shared || `unnest(${parameters.array(field)})::${field.type}`;
  });
  const columns = fields.map((field) => field.sql);
  return {
    text: `insert into ${table.sql} (tenant_id, ${columns}) select $1::uuid, ${selected}`,
    values: parameters.values,
  };
}

/** The table, and the columns that tell its rows apart: the id, after the record's for a child. */
export interface Keyed {
  table: TableMap;
  keys: readonly [FieldMap] | readonly [FieldMap, FieldMap];
}

/** The condition that picks the rows, and the SQL for a picked row's place among them. */
function matching(
  { keys: [first, second] }: Keyed,
  parameters: Parameters,
  rows: readonly Fields[],
) {
  const ofTenant = 'tenant_id = $1::uuid';
  if (rows.length === 1) {
    const equal = (second ? [first, second] : [first]).map(
      (key) => `${key.sql} = ${parameters.shared(key)}`,
    );
    return { where: [...equal, ofTenant].join(' and '), place: '1' };
  }
  const firsts = parameters.array(first);
  const where = `${first.sql} = any(${firsts}) and ${ofTenant}`;
  if (!second) return { where, place: `array_position(${firsts}, ${first.sql})` };
  // Not `= any` twice: the index would be searched for every pairing of the two.
  const pairs = rows.map((row) => quoted(`${row[first.key]}${row[second.key]}`.toLowerCase()));
  const wanted = `$${parameters.values.push(`{${pairs.join(',')}}`)}::text[]`;
  const place = `array_position(${wanted}, ${first.sql}::text || ${second.sql}::text)`;
  return { where: `${where} and ${place} is not null`, place };
}

function inChunks(
  rows: readonly Fields[],
  make: (chunk: readonly Fields[]) => Statement,
): Statement[] {
  const statements: Statement[] = [];
  for (let start = 0; start < rows.length; start += rowsPerUpdate) {
    statements.push(make(rows.slice(start, start + rowsPerUpdate)));
  }
  return statements;
}

/** Sets `fields`, and no other column, from each of `rows`. `more` is a further assignment. */
export const updateRows = (
  keyed: Keyed,
  { fields, rows, more }: { fields: readonly FieldMap[]; rows: readonly Fields[]; more?: string },
  tenantId: string,
) =>
  inChunks(rows, (chunk) => {
    const parameters = new Parameters(tenantId, chunk);
    const { where, place } = matching(keyed, parameters, chunk);
    const assignments = fields.map((field) => {
      const value =
        parameters.shared(field) ?? `(${parameters.array(field)})[${place}]::${field.type}`;
      return `${field.sql} = ${value}`;
    });
    if (more) assignments.push(more);
    return {
      text: `update ${keyed.table.sql} set ${assignments} where ${where}`,
      values: parameters.values,
    };
  });

export const deleteRows = (keyed: Keyed, rows: readonly Fields[], tenantId: string) =>
  inChunks(rows, (chunk) => {
    const parameters = new Parameters(tenantId, chunk);
    const { where } = matching(keyed, parameters, chunk);
    return { text: `delete from ${keyed.table.sql} where ${where}`, values: parameters.values };
  });
