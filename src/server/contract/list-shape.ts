import { shapeOf } from '../../protocol/checks/shape.js';
import type { FieldType, ListShape } from '../../protocol/index.js';
import { propertiesOf, type Schema } from './document.js';
import { fieldsOf, need } from './policies.js';

const formats: Record<string, FieldType> = {
  uuid: 'id',
  'date-time': 'instant',
  date: 'date',
  decimal: 'decimal',
  int64: 'decimal',
};

/** A field's schema, with what its `allOf` brings. */
export const flatSchema = (schema: Schema): Schema =>
  Object.assign({}, ...(schema.allOf ?? []).map(flatSchema), schema);

/** How a list compares a field of this schema, if it can. */
function fieldTypeOf(field: Schema | undefined): FieldType | undefined {
  const schema = flatSchema(field ?? {});
  const values = schema.enum?.filter((value) => value !== null);
  if (values?.every((value) => typeof value === 'string')) return values;
  const [type, ...others] = [schema.type].flat().filter((type) => type !== 'null');
  if (others.length > 0) return undefined;
  if (type === 'integer' || type === 'number' || type === 'boolean') return type;
  if (type !== 'string') return undefined;
  return schema['x-code'] ? 'code' : (formats[schema.format ?? ''] ?? 'text');
}

function typesOf(names: readonly string[], fields: Record<string, Schema>) {
  const types = names.flatMap((name) => {
    const type = fieldTypeOf(fields[name]);
    return type && type !== 'text' ? [[name, type] as const] : [];
  });
  return types.length > 0 ? { types: Object.fromEntries(types) } : {};
}

/** Reads `x-list`. `row` is the schema of the list's rows. */
export function readList(declared: unknown, row: Schema | undefined): ListShape {
  need(row, 'x-list belongs on a GET that answers { items, nextCursor }');
  const list = fieldsOf(declared, 'x-list', ['filter', 'sort', 'search']);
  const fields = propertiesOf(row);
  const [filters = [], sorts = [], searches = []] = ['filter', 'sort', 'search'].map((use) => {
    const names = list[use] ?? [];
    need(Array.isArray(names), `x-list.${use} must be a list of fields, such as [title]`);
    for (const name of names) {
      const named = `x-list.${use} names "${name}"`;
      // Otherwise a filter would tell a caller what the rows leave out.
      need(Object.hasOwn(fields, name), `${named}, which is no field of the list's rows`);
      need(!shapeOf(row).member(name)?.is('writeOnly'), `${named}, which is writeOnly`);
      need(/^[\w$][\w$-]*$/.test(name), `${named}, but a field's name must be letters and digits`);
      const type = fieldTypeOf(fields[name]);
      need(type, `${named}, which is not a string, a number or a boolean`);
      need(use !== 'search' || type === 'text' || type === 'code', `${named}, which is not text`);
    }
    return [...new Set<string>(names)];
  });
  return {
    filters,
    ...(sorts.length > 0 && { sorts }),
    ...(searches.length > 0 && { searches }),
    counts: true,
    ...typesOf([...filters, ...sorts], fields),
  };
}

/** For a device, a parameter that a contract declares by hand filters by the field of its name. */
export function withOwnFilters(
  shape: ListShape | undefined,
  parameters: readonly string[],
  row: Schema,
): ListShape {
  const fields = propertiesOf(row);
  const own = parameters.filter((name) => fieldTypeOf(fields[name]));
  const filters = [...new Set([...(shape?.filters ?? []), ...own])];
  return { ...shape, filters, ...typesOf([...filters, ...(shape?.sorts ?? [])], fields) };
}
