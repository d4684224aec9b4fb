import { type SQL, sql } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import type { FieldMap, TableMap } from './table-map.js';

/* Reads and rewrites the SQL that a team has written, with Drizzle or by hand. */

const literal = `'[^']*'`;

export const withoutLiterals = (text: string) => text.replace(new RegExp(literal, 'g'), `''`);

/** `String.replace`, except within string literals. `pattern` has at most one group. */
export const replaceInCode = (
  text: string,
  pattern: string,
  replace: (found: string, group: string) => string,
) =>
  text.replace(new RegExp(`${literal}|${pattern}`, 'gi'), (found, group) =>
    found.startsWith(`'`) ? found : replace(found, group),
  );

/** Matches a name, quoted or not. */
export const namePattern = (name: string) =>
  `(?:"${RegExp.escape(name)}"|(?<![\\w"])${RegExp.escape(name)}(?![\\w"]))`;

/** Matches a table's name, with its schema if it has one. */
export const tablePattern = ({ name }: TableMap) => name.split('.').map(namePattern).join('\\.');

/** Matches the table where it is a source of rows, and not the prefix of a column. */
export const sourcePattern = (table: TableMap) =>
  `(?<=(?:\\bfrom|\\bjoin|,)\\s*)${tablePattern(table)}(?!\\.)`;

export const timesReadIn = (text: string, table: TableMap) =>
  withoutLiterals(text).match(new RegExp(sourcePattern(table), 'gi'))?.length ?? 0;

const qualifiedColumn = /((?:"[^"]+"\.)?"[^"]+")\."[^"]+"/g;

/** The quoted tables whose columns the text names. */
export const tablesNamedIn = (text: string) =>
  [...withoutLiterals(text).matchAll(qualifiedColumn)].map(([, name]) => name as string);

/** The columns of `table` that the text may read. A bare name counts for each table that has it. */
export function fieldsReadIn(text: string, table: TableMap): FieldMap[] {
  const own = withoutLiterals(text)
    .replace(/\bviewer\.\w+/g, '')
    .replace(qualifiedColumn, (column, of) => (of === table.sql ? column : ''));
  return table.fields.filter(({ name }) => new RegExp(namePattern(name), 'i').test(own));
}

const dialect = new PgDialect();

/** Numbers a condition's parameters after the `taken` ones of the statement that it joins. */
export function numberedAfter(taken: readonly unknown[], condition: SQL) {
  const placeholders = sql.join(taken.map((value) => sql`${sql.param(value)}`));
  const { sql: text, params } = dialect.sqlToQuery(sql`${placeholders} ${condition}`);
  return { text: text.slice(text.indexOf(' ')), values: params };
}

/** The name that stands for a table where a subquery takes its place. A subquery can have no schema. */
export const aliasOf = ({ name }: TableMap) => `"${name.replaceAll('"', '""')}"`;

/** Makes the text name each of the tables by its alias. */
export const aliased = (text: string, tables: readonly TableMap[]) =>
  tables.reduce((rewritten, table) => {
    const inSchema = table.name.includes('.') ? '' : `${namePattern('public')}\\.`;
    return replaceInCode(rewritten, inSchema + tablePattern(table), () => aliasOf(table));
  }, text);
