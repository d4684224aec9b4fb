import { getTableConfig, type PgTable } from 'drizzle-orm/pg-core';
import type { ListQuery } from '../../../protocol/index.js';
import type { Statement } from '../../db/database.js';
import type { ListColumn } from './columns.js';
import { inIndexOrder } from './paging.js';

const byStatistics: Statement = {
  text: `select set_config('plan_cache_mode', 'force_custom_plan', true)`,
};

/** The names of each index's columns, without the tenant's. */
function indexesOf(table: PgTable): (string | undefined)[][] {
  const { indexes, primaryKeys, uniqueConstraints } = getTableConfig(table);
  return [...indexes.map(({ config }) => config), ...primaryKeys, ...uniqueConstraints].map(
    ({ columns }) =>
      columns.map((own) => ('name' in own ? own.name : '')).filter((name) => name !== 'tenant_id'),
  );
}

/**
 * Makes a function that gives the setting under which a page is planned. As a rule, a page is read
 * in the order of an index, by a plan that is made once. But if one index has the order and another
 * a filter, as in `listId=…&sort=title`, the better one depends on how many rows have that value.
 */
export function planning(table: PgTable, ordinal: string, columnOf: (field: string) => ListColumn) {
  const indexes = indexesOf(table);
  return ({ filters, sorts: [sort] }: ListQuery, hasOwnCondition: boolean): Statement => {
    const ordering = sort ? columnOf(sort.field).keyName : ordinal;
    const competes = filters.some((filter) => {
      if (filter.operator === 'null' && filter.value) return false;
      const { valueName, keyName } = columnOf(filter.field);
      const name = filter.operator === 'in' ? valueName : keyName;
      const own = indexes.filter(([first]) => first === name);
      const isSingle = filter.operator === 'in' && filter.values.length === 1;
      const hasOrder = name === ordering || (isSingle && own.some(([, next]) => next === ordering));
      return own.length > 0 && !hasOrder;
    });
    return competes || (sort && hasOwnCondition) ? byStatistics : inIndexOrder;
  };
}

const mostPrepared = 200;

/** The contract has few of these, and most requests are one. */
const isPlain = ({ filters: [filter, ...more], sorts, search }: ListQuery) =>
  sorts.length + more.length === 0 && !search && (!filter || filter.operator === 'in');

/**
 * Callers can combine filters and sorts into millions of statements, and each connection keeps a
 * plan of every one that it has prepared. So beside the plain ones, only the first few hundred are.
 */
export function preparedFew(): (text: string, values: unknown[], query: ListQuery) => Statement {
  const prepared = new Set<string>();
  return (text, values, query) => {
    if (isPlain(query)) return { text, values };
    if (prepared.size < mostPrepared) prepared.add(text);
    return { text, values, once: !prepared.has(text) };
  };
}
