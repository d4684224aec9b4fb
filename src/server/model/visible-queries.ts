import { getTableConfig } from 'drizzle-orm/pg-core';
import type { Queries, Statement } from '../db/database.js';
import { aliased, aliasOf, replaceInCode, tablePattern } from '../db/sql-text.js';
import { fieldOf, mapTable, type TableMap } from '../db/table-map.js';
import { type Db, drizzleOn } from '../db/transaction.js';
import type { Actor } from './actor.js';
import type { KindModel } from './kind-model.js';
import { asViewer, viewerValues } from './load.js';
import type { Module } from './module.js';

/** A table, and the query for the rows of it that a viewer may see. */
interface Filter {
  table: TableMap;
  pattern: RegExp;
  rows: string;
}

const filterOf = (table: TableMap, condition: string): Filter => ({
  table,
  pattern: new RegExp(tablePattern(table), 'i'),
  rows: `select ${table.sql}.* from ${asViewer}, ${table.sql} where ${condition}`,
});

const namesVisible = (column: string, { table, visible }: KindModel) =>
  `(${column} is null or exists (select from ${table.sql} where ${table.field('id').select} = ${column} and ${visible} offset 0))`;

/** A row of a child table, or of a table that `belongsTo` a record, is seen with its record. */
function filtersOf(modules: readonly Module[]): Filter[] {
  const kinds = modules.flatMap((module) => module.kinds.map((kind) => kind.model));
  const hiding = kinds.filter((kind) => (kind.audience || kind.permission) && !kind.builtIn);
  const others = modules.flatMap((module) => module.tables ?? []);
  return [
    ...hiding.flatMap((kind) => [
      filterOf(kind.table, kind.visible),
      ...kind.children.map(({ table, parent }) =>
        filterOf(table, namesVisible(parent.select, kind)),
      ),
    ]),
    ...others.flatMap((table) => {
      const conditions = getTableConfig(table).foreignKeys.flatMap((key) => {
        const { columns, foreignColumns, foreignTable } = key.reference();
        const kind = hiding.find((kind) => kind.table === mapTable(foreignTable));
        const column = columns[foreignColumns.findIndex((to) => fieldOf(to).key === 'id')];
        return kind && column ? namesVisible(fieldOf(column).select, kind) : [];
      });
      return conditions.length > 0 ? filterOf(mapTable(table), conditions.join(' and ')) : [];
    }),
  ];
}

/** Puts a subquery of the visible rows in the place of each table that the statement names. */
function filtered(statement: Statement, filters: readonly Filter[], actor: Actor): Statement {
  const { text, values = [] } = statement;
  const used = filters.filter(({ pattern }) => pattern.test(text));
  if (used.length === 0) return statement;
  const renumber = (rows: string) =>
    replaceInCode(rows, '\\$(\\d)', (_, n) => `$${values.length + Number(n)}`);
  // The rules come first, since a name in a WITH hides its table from all that follows.
  const queries = [
    ...used.map(({ rows }, n) => `pawl_visible_${n} as not materialized (${renumber(rows)})`),
    ...used.map(
      ({ table }, n) => `${aliasOf(table)} as not materialized (table pawl_visible_${n})`,
    ),
  ];
  const tables = used.map(({ table }) => table);
  const own = aliased(text.replace(/;\s*$/, ''), tables);
  return {
    ...statement,
    text: `with ${queries} select * from (${own}\n) as answer`,
    values: [...values, ...viewerValues(actor)],
  };
}

/** Drizzle for a reading handler: a query finds only the rows that the actor may see. */
export type VisibleDb = (queries: Queries, actor: Actor) => Db;

export function visibleDbFor(modules: readonly Module[]): VisibleDb {
  const filters = filtersOf(modules);
  return (queries, actor) =>
    drizzleOn(
      actor.role === 'system'
        ? queries
        : {
            batch: (statements) =>
              queries.batch(statements.map((one) => filtered(one, filters, actor))),
          },
    );
}
