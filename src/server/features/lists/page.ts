import {
  type ListPlace,
  type ListQuery,
  tiesDescend,
  writeListCursor,
} from '../../../protocol/index.js';
import type { Statement } from '../../db/database.js';
import type { Actor } from '../../model/actor.js';
import { Serialized } from '../../model/operation-io.js';
import { rowsAs, type Tenancy } from '../../model/tenancy.js';
import { readInChunks } from './chunks.js';
import { cursorValue } from './columns.js';
import {
  type AddValue,
  afterCondition,
  matchConditions,
  type OrderKey,
  orderBy,
} from './conditions.js';
import type { ListTable } from './list-table.js';
import { defaultPageSize } from './paging.js';

/** The rows that one caller may list. */
export interface Rows {
  /** What follows `from`, with a `where`, and its parameters. */
  from: string;
  values: readonly unknown[];
  /** That `where` has a condition of the handler's, which an index may serve. */
  narrowed: boolean;
  /** SQL for a row as JSON. */
  json: string;
  decode(json: unknown): object;
  serialize(rows: readonly unknown[]): string;
  newestFirst: boolean | undefined;
}

export interface PageSource {
  store: Tenancy;
  statement(text: string, values: unknown[], query: ListQuery): Statement;
}

/** Rows that one statement reads in order. */
interface Run {
  condition: string;
  keys: OrderKey[];
  after: ListPlace | undefined;
}

/**
 * Nulls come last in both directions, which no one index can give. So the rows that have a value for
 * the first key are read first, and then the others.
 */
function runsAfter(keys: OrderKey[], after: ListPlace | undefined): Run[] {
  const [first, ...rest] = keys as [OrderKey, ...OrderKey[]];
  if (!first.nullable) return [{ condition: 'true', keys, after }];
  const nulls = { condition: `${first.key} is null`, keys: rest, after: undefined };
  if (after?.values[0] === null)
    return [{ ...nulls, after: { ...after, values: after.values.slice(1) } }];
  const notNull = [{ ...first, nullable: false }, ...rest];
  return [{ condition: `${first.key} is not null`, keys: notNull, after }, nulls];
}

/** The answer of a list: `{ items, nextCursor }`, and `total` if the query asks for it. */
export async function readPage(
  { store, statement }: PageSource,
  actor: Actor,
  { columnOf, ordinal, planFor }: ListTable,
  rows: Rows,
  query: ListQuery,
): Promise<Serialized> {
  const { sorts } = query;
  const keys = [
    ...sorts.map(({ field, descending }) => ({ ...columnOf(field), descending })),
    { ...ordinal, descending: tiesDescend(sorts, rows.newestFirst) },
  ];
  const adding =
    (values: unknown[]): AddValue =>
    (value, cast) =>
      `$${values.push(value)}::${cast}`;
  const matchValues = [...rows.values];
  const conditions = matchConditions(query, columnOf, adding(matchValues));
  const matching = [rows.from, ...conditions].join(' and ');
  const plan = planFor(query, rows.narrowed);

  function readRun({ condition, keys, after }: Run, most: number) {
    const values = [...matchValues];
    const add = adding(values);
    // PostgreSQL works out a volatile column after a sort: for the page, and not for every row.
    const text = `select case when random() >= 0 then ${rows.json} end
      from ${matching} and ${condition} and ${after ? afterCondition(keys, after, add) : 'true'}
      order by ${orderBy(keys)} limit ${add(most, 'bigint')}`;
    return rowsAs<[unknown]>(store, actor, plan, statement(text, values, query));
  }

  function placeOf(json: unknown): ListPlace {
    const record = rows.decode(json);
    const values = sorts.map(({ field }) => cursorValue(columnOf(field), record));
    return { values, ordinal: Number(cursorValue(ordinal, record)) };
  }

  async function fetch({ after }: Pick<ListQuery, 'after'>, size: number) {
    const found: unknown[] = [];
    for (const run of runsAfter(keys, after)) {
      if (found.length > size) break;
      for (const [json] of await readRun(run, size + 1 - found.length)) found.push(json);
    }
    const next = found.length > size ? { after: placeOf(found[size - 1]) } : undefined;
    return { rows: found.slice(0, size), next };
  }

  async function count() {
    const counting = statement(`select count(*)::float8 from ${matching}`, matchValues, query);
    return (await rowsAs<[number]>(store, actor, plan, counting))[0]?.[0];
  }

  const source = { fetch, serialize: rows.serialize };
  const { json, next } = await readInChunks(source, query, query.limit ?? defaultPageSize);
  const nextCursor = next?.after ? writeListCursor(next.after, sorts) : null;
  const rest = JSON.stringify({ nextCursor, total: query.total ? await count() : undefined });
  return new Serialized(`{"items":${json},${rest.slice(1)}`);
}
