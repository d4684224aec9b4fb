import type { ListFilter, ListPlace, ListQuery, ListValue } from '../../../protocol/index.js';
import type { ListColumn } from './columns.js';
import { searchExpression } from './search.js';

/** Adds a value to a statement, and gives its placeholder. */
export type AddValue = (value: ListValue, cast: string) => string;

const signs = { gt: '>', gte: '>=', lt: '<', lte: '<=' };

const arrayLiteral = (values: readonly ListValue[]) =>
  `{${values.map((value) => `"${String(value).replace(/["\\]/g, '\\$&')}"`)}}`;

function filterCondition(filter: ListFilter, column: ListColumn, add: AddValue): string {
  const { value, cast, indexed, key, keyOf } = column;
  if (filter.operator === 'null') return `${indexed ?? value} is ${filter.value ? '' : 'not '}null`;
  if (filter.operator !== 'in')
    return `${key} ${signs[filter.operator]} ${keyOf(add(filter.value, cast))}`;
  const [only, ...more] = filter.values as [ListValue, ...ListValue[]];
  // An index gives its rows in order only for a single value.
  const wanted =
    more.length > 0 ? `any(${add(arrayLiteral(filter.values), `${cast}[]`)})` : add(only, cast);
  return `${indexed ? `${indexed} = ${wanted} and ` : ''}${value} = ${wanted}`;
}

/** The conditions of a query's filters and search. */
export function matchConditions(
  { filters, search }: ListQuery,
  columnOf: (field: string) => ListColumn,
  add: AddValue,
): string[] {
  const conditions = filters.map((filter) => filterCondition(filter, columnOf(filter.field), add));
  if (!search) return conditions;
  const pattern = add(searchExpression(search.part), 'text');
  const tests = search.fields.map((field) => `${columnOf(field).value} ~ ${pattern}`);
  return [...conditions, `(${tests.join(' or ')})`];
}

/** One term of an `order by`. The last is the ordinal. */
export interface OrderKey extends Pick<ListColumn, 'key' | 'keyOf' | 'cast' | 'nullable'> {
  descending: boolean;
}

export const orderBy = (keys: readonly OrderKey[]) =>
  keys
    .map(({ key, descending, nullable }) =>
      descending ? `${key} desc${nullable ? ' nulls last' : ''}` : key,
    )
    .join(', ');

/** Holds for the rows that come after `bounds`, which has SQL or null for each key. */
function follows(keys: readonly OrderKey[], bounds: readonly (string | null)[]): string {
  const [{ key, descending, nullable }, ...laterKeys] = keys as [OrderKey, ...OrderKey[]];
  const [bound, ...laterBounds] = bounds;
  const sign = descending ? '<' : '>';
  // An index can start at a comparison of rows, however many rows tie on the first key.
  if (keys.every((own) => own.descending === descending && !own.nullable))
    return `(${keys.map((own) => own.key)}) ${sign} (${bounds.map(String)})`;
  const later = follows(laterKeys, laterBounds);
  if (bound === null) return `${key} is null and ${later}`;
  const notNull = `${key} ${sign}= ${bound} and (${key} ${sign} ${bound} or ${later})`;
  return nullable ? `(${notNull} or ${key} is null)` : notNull;
}

/** Holds for the rows that come after `place`. */
export function afterCondition(keys: readonly OrderKey[], place: ListPlace, add: AddValue): string {
  const values = [...place.values, place.ordinal];
  const bounds = keys.map(({ keyOf, cast }, at) => {
    const value = values[at] ?? null;
    return value === null ? null : keyOf(add(value, cast));
  });
  return follows(keys, bounds);
}
