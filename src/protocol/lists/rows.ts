import { type ListPlace, writeListCursor } from './cursor.js';
import type { ListFilter, ListQuery, ListSort } from './query.js';
import { searchPattern } from './text.js';
import { type ListValue, type SortKey, valueTypeOf } from './values.js';

type Row = Readonly<Record<string, unknown>>;

/** A place's keys, made once so that each comparison is cheap. The last is the ordinal. */
export type PlaceKeys = (SortKey | null)[];

function valueTest(filter: ListFilter): (value: unknown) => boolean {
  if (filter.operator === 'null') return (value) => (value == null) === filter.value;
  const { key, exact } = valueTypeOf(filter.type);
  if (filter.operator === 'in') {
    const identity = exact ? String : key;
    const wanted = new Set(filter.values.map((value) => identity(value)));
    return (value) => value != null && wanted.has(identity(value));
  }
  const { operator } = filter;
  const bound = key(filter.value);
  return (value) => {
    if (value == null) return false;
    const own = key(value);
    return own === bound ? operator.endsWith('e') : own > bound === operator.startsWith('g');
  };
}

/** Tells whether a row passes a query's filters and search. */
export function listPredicate({ filters, search }: ListQuery): (row: Row) => boolean {
  const tests = filters.map((filter) => {
    const passes = valueTest(filter);
    return (row: Row) => passes(row[filter.field]);
  });
  if (search) {
    const pattern = searchPattern(search.part);
    tests.push((row) => search.fields.some((field) => pattern.test(String(row[field] ?? ''))));
  }
  return (row) => tests.every((test) => test(row));
}

/** Ties are in the order of creation, in the direction of the last sort, so that one index serves both directions. */
export const tiesDescend = (sorts: readonly ListSort[], newestFirst: boolean | undefined) =>
  sorts.at(-1)?.descending ?? !!newestFirst;

/** The order of a list. Nulls come last in both directions. */
export function listOrder(sorts: readonly ListSort[], newestFirst?: boolean) {
  const types = sorts.map(({ type }) => valueTypeOf(type));
  const descending = [...sorts.map((sort) => sort.descending), tiesDescend(sorts, newestFirst)];
  return {
    placeOf: (row: Row, ordinal: number): ListPlace => ({
      values: sorts.map(({ field }) => (row[field] ?? null) as ListValue | null),
      ordinal,
    }),
    keysOf: ({ values, ordinal }: ListPlace): PlaceKeys => [
      ...types.map(({ key }, at) => (values[at] === null ? null : key(values[at]))),
      ordinal,
    ],
    compare(a: PlaceKeys, b: PlaceKeys): number {
      for (let at = 0; at < descending.length; at++) {
        const first = a[at];
        const second = b[at];
        if (first === second) continue;
        if (first == null || second == null) return first == null ? 1 : -1;
        return first < second === descending[at] ? 1 : -1;
      }
      return 0;
    },
  };
}

/** A list's answer, from all of its rows. Without a `limit` it is one page. */
export function listPage<T extends Row>(
  rows: readonly T[],
  query: ListQuery,
  { ordinalOf, newestFirst }: { ordinalOf(row: T): number; newestFirst?: boolean },
) {
  const { sorts, after, limit = rows.length } = query;
  const { placeOf, keysOf, compare } = listOrder(sorts, newestFirst);
  const passes = listPredicate(query);
  const start = after && keysOf(after);
  const found: { row: T; place: ListPlace; keys: PlaceKeys }[] = [];
  let total = 0;
  for (const row of rows) {
    if (!passes(row)) continue;
    total++;
    const place = placeOf(row, ordinalOf(row));
    const keys = keysOf(place);
    if (!start || compare(keys, start) > 0) found.push({ row, place, keys });
  }
  found.sort((a, b) => compare(a.keys, b.keys));
  const last = found.length > limit && found[limit - 1];
  return {
    items: found.slice(0, limit).map(({ row }) => row),
    nextCursor: last ? writeListCursor(last.place, sorts) : null,
    ...(query.total && { total }),
  };
}
