import type { FieldError } from '../problems.js';
import { type ListPlace, readListCursor } from './cursor.js';
import { type FieldType, hasRanges, type ListValue, valueTypeOf } from './values.js';

/** An operation's `x-list`, with the types that its rows' schema gives. */
export interface ListShape {
  filters: readonly string[];
  sorts?: readonly string[];
  searches?: readonly string[];
  /** It takes `total`. */
  counts?: true;
  /** The type of each field above that is not text. */
  types?: Readonly<Record<string, FieldType>>;
}

export interface ListField {
  field: string;
  type: FieldType;
}

export type RangeOperator = 'gt' | 'gte' | 'lt' | 'lte';

export type ListFilter = ListField &
  (
    | { operator: 'in'; values: ListValue[] }
    | { operator: RangeOperator; value: ListValue }
    | { operator: 'null'; value: boolean }
  );

export interface ListSort extends ListField {
  descending: boolean;
}

/** What a request asks of a list, with every value in its normal form. */
export interface ListQuery {
  filters: ListFilter[];
  sorts: ListSort[];
  search?: { part: string; fields: readonly string[] };
  total?: boolean;
  limit?: number;
  /** The last row of the page before. */
  after?: ListPlace;
}

/** A field with one of these names is filtered only by operators, as in `total.gte`. */
export const listParameterNames = ['sort', 'q', 'total', 'limit', 'cursor'];

export const listLimits = { values: 100, sorts: 4, searchChars: 200, cursorChars: 8000 };

export const listField = ({ types }: ListShape, field: string): ListField => ({
  field,
  type: types?.[field] ?? 'text',
});

/** Thrown with what is wrong; the caller adds the parameter. */
class BadValue extends Error {}

function need(condition: unknown, detail: string): asserts condition {
  if (!condition) throw new BadValue(detail);
}

function readValue(type: FieldType, given: unknown): ListValue {
  const { read, expected } = valueTypeOf(type);
  const [first, ...more] = [given].flat();
  need(more.length === 0, 'may be given only once');
  const value = read(String(first));
  need(value !== undefined, `must be ${expected}`);
  return value;
}

function readFilter(shape: ListShape, name: string, given: unknown): ListFilter | undefined {
  const [, field = name, operator] = /^(.+)\.(gte?|lte?|null)$/.exec(name) ?? [];
  if (!shape.filters.includes(field) || listParameterNames.includes(name)) return undefined;
  const { type } = listField(shape, field);
  if (operator === 'null') return { field, type, operator, value: !!readValue('boolean', given) };
  if (operator) {
    if (!hasRanges(type)) return undefined;
    return { field, type, operator: operator as RangeOperator, value: readValue(type, given) };
  }
  const values = [given].flat();
  need(values.length <= listLimits.values, `may be given at most ${listLimits.values} times`);
  return { field, type, operator: 'in', values: values.map((value) => readValue(type, value)) };
}

function readSorts(shape: ListShape, given: unknown): ListSort[] {
  const keys = String(readValue('text', given)).split(',');
  const fields = keys.map((key) => key.replace(/^-/, ''));
  need(
    fields.every((field) => shape.sorts?.includes(field)),
    `must be fields out of ${shape.sorts?.join(', ')}, with commas between them and - before a descending one`,
  );
  need(new Set(fields).size === fields.length, 'must not name a field twice');
  need(fields.length <= listLimits.sorts, `must name at most ${listLimits.sorts} fields`);
  return fields.map((field, at) => ({
    ...listField(shape, field),
    descending: field !== keys[at],
  }));
}

/** Takes one parameter into `query`. Gives false if it is none of the list's. */
function readParameter(shape: ListShape, query: ListQuery, name: string, given: unknown): boolean {
  if (name === 'sort' && shape.sorts) query.sorts = readSorts(shape, given);
  else if (name === 'total' && shape.counts) query.total = !!readValue('boolean', given);
  else if (name === 'q' && shape.searches) {
    const part = String(readValue('text', given));
    const most = listLimits.searchChars;
    need([...part].length <= most, `must have at most ${most} characters`);
    query.search = { part, fields: shape.searches };
  } else if (name === 'limit') {
    query.limit = Number(readValue('integer', given));
    need(query.limit > 0, 'must be at least 1');
  } else if (name === 'cursor') {
    const place = readListCursor(String(given), query.sorts);
    need(typeof place !== 'string', `${place}. Leave it out to start again`);
    query.after = place;
  } else {
    const filter = readFilter(shape, name, given);
    return !!filter && query.filters.push(filter) > 0;
  }
  return true;
}

/**
 * Reads a list's query parameters, whether they are text or typed. One that is empty counts as left
 * out. `others` names those that are not the list's.
 */
export function readListQuery(
  shape: ListShape,
  { cursor, ...parameters }: Record<string, unknown>,
) {
  const query: ListQuery = { filters: [], sorts: [] };
  const [errors, others]: [FieldError[], string[]] = [[], []];
  // The cursor comes last, because it must fit the sort.
  for (const [name, given] of Object.entries({ ...parameters, cursor })) {
    if ([given ?? []].flat().length === 0 || given === '') continue;
    if (name === 'cursor' && errors.length > 0) continue;
    try {
      if (!readParameter(shape, query, name, given)) others.push(name);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      errors.push({ pointer: `/${name}`, detail: error.message });
    }
  }
  return { query, errors, others };
}
