import { getTableColumns } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { type ListShape, listField, Refusal, readListQuery } from '../../../protocol/index.js';
import type { Operation } from '../../contract/operations.js';
import { invalidFields } from '../../contract/validation.js';
import { SetupError } from '../../db/setup-error.js';
import { type ListColumn, listColumn } from './columns.js';
import { planning } from './planning.js';

export type ListTable = ReturnType<typeof bindListTable>;

const noFields: ListShape = { filters: [] };

const schemasFor: [RegExp, string][] = [
  [/^numeric/, 'type: string with format: decimal'],
  [/^(small|big)?(int|serial)/, 'type: integer'],
  [/^(real|double)/, 'type: number'],
  [/^timestamp.*zone$/, 'format: date-time'],
  [/^date$/, 'format: date'],
  [/^(text|varchar)/, 'type: string, and no format of a UUID, a date or a number'],
];

/**
 * Finds the column of each field in an operation's `x-list`, or refuses the operation.
 * `ordinal` is the table's column for the order of creation. `renamed` has the fields that are
 * served under another name than their column's key.
 */
export function bindListTable(
  { id, list: shape = noFields }: Pick<Operation, 'id' | 'list'>,
  ordinal: PgColumn,
  renamed: Readonly<Record<string, PgColumn>> = {},
) {
  const { table } = ordinal;
  const all: Record<string, PgColumn | undefined> = { ...getTableColumns(table), ...renamed };
  const columns = new Map<string, ListColumn>();
  for (const field of [...shape.filters, ...(shape.sorts ?? []), ...(shape.searches ?? [])]) {
    const column = all[field];
    if (column?.table !== table) {
      throw new SetupError(
        `${id}: x-list names "${field}", which is no column of the list's table. If a column is served under that name, say which: list({ columns: { ${field}: table.column } }).`,
      );
    }
    const bound = listColumn(listField(shape, field).type, column);
    if (!bound) {
      const stored = column.getSQLType();
      const advice = schemasFor.find(([type]) => type.test(stored))?.[1];
      throw new SetupError(
        `${id}: x-list names "${field}", whose column of type ${stored} does not compare as its schema says. ${advice ? `Give the field ${advice}` : 'Take it out of x-list'}.`,
      );
    }
    columns.set(field, bound);
  }
  const columnOf = (field: string) => columns.get(field) as ListColumn;
  return {
    fields: [...columns].map(([field, { recordKey }]) => ({
      ...listField(shape, field),
      recordKey,
    })),
    columnOf,
    ordinal: listColumn('integer', ordinal) as ListColumn,
    planFor: planning(table, ordinal.name, columnOf),
    /** Throws a 422 that names each bad parameter. */
    readQuery(parameters: object) {
      const { query, errors } = readListQuery(shape, { ...parameters });
      if (errors.length > 0) throw new Refusal(invalidFields(errors));
      return query;
    },
  };
}
