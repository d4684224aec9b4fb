import {
  type FieldType,
  hasRanges,
  type ListShape,
  listField,
  listLimits,
  listParameterNames,
} from '../../protocol/index.js';
import {
  type Contract,
  ContractError,
  flatSchema,
  type OperationObject,
  operationsOf,
  propertiesOf,
  rowSchemaOf,
  type Schema,
} from '../../server/app/cli-entry.js';
import { kernelRef } from './kernel-part.js';

const valueSchemas: Record<FieldType & string, Schema> = {
  text: { type: 'string' },
  code: { type: 'string' },
  id: { type: 'string', format: 'uuid' },
  integer: { type: 'integer' },
  number: { type: 'number' },
  decimal: { type: 'string', format: 'decimal' },
  boolean: { type: 'boolean' },
  date: { type: 'string', format: 'date' },
  instant: { type: 'string', format: 'date-time' },
};

const ranges = { gt: 'above', gte: 'at least', lt: 'below', lte: 'at most' };
const timeRanges = { gt: 'after', gte: 'at or after', lt: 'before', lte: 'at or before' };

const parameter = (name: string, description: string, schema: Schema) => ({
  name,
  in: 'query',
  description,
  schema,
});

function filterParameters(field: string, type: FieldType, schema: Schema) {
  const { type: types, enum: values, pattern, maxLength, description } = flatSchema(schema);
  const nullable = [types].flat().includes('null') || values?.includes(null);
  const value = typeof type === 'string' ? valueSchemas[type] : { type: 'string', enum: [...type] };
  const only = `Only rows whose \`${field}\` is`;
  const words = type === 'date' || type === 'instant' ? timeRanges : ranges;
  // A mistyped code is an error, and not an empty list.
  const items = type === 'code' ? { ...value, pattern, maxLength, description } : value;
  const anyOf = { type: 'array', items, maxItems: listLimits.values, 'x-one-or-many': true };
  return [
    !listParameterNames.includes(field) && parameter(field, `${only} one of these.`, anyOf),
    ...Object.entries(hasRanges(type) ? words : {}).map(([operator, word]) =>
      parameter(`${field}.${operator}`, `${only} ${word} this.`, value),
    ),
    nullable &&
      parameter(`${field}.null`, `${only} null, or with false, is not.`, valueSchemas.boolean),
  ];
}

function parametersOf(shape: ListShape, row: Schema | undefined) {
  const { filters, sorts, searches } = shape;
  const fields = propertiesOf(row);
  const named = (names: readonly string[]) => names.map((name) => `\`${name}\``);
  const key = `-?(${sorts?.join('|').replaceAll('$', '\\$')})`;
  return [
    searches &&
      parameter('q', `A part of ${named(searches).join(' or ')}, in any letter case.`, {
        type: 'string',
        maxLength: listLimits.searchChars,
      }),
    sorts &&
      parameter(
        'sort',
        `Fields out of ${named(sorts).join(', ')}, with commas between them. A \`-\` before one makes it descend. Nulls come last.`,
        { type: 'string', pattern: `^${key}(,${key})*$`, 'x-sort-fields': sorts },
      ),
    parameter('total', 'Adds `total` to the answer.', valueSchemas.boolean),
    ...filters.flatMap((field) =>
      filterParameters(field, listField(shape, field).type, fields[field] ?? {}),
    ),
  ].filter((made) => !!made);
}

/** The object that `part` is or refers to. */
function target<T extends object>(contract: Contract, part: T): T {
  if (!('$ref' in part)) return part;
  const keys = String(part.$ref).split('/').slice(1);
  const found = keys.reduce(
    (node, key) => node[decodeURIComponent(key)] as Schema,
    contract as Schema,
  );
  return target(contract, found as T);
}

/** Writes out what each `x-list` stands for: its query parameters, and `total` in the answer. */
export function addListParameters(contract: Contract): void {
  for (const operation of operationsOf(contract)) {
    const { id, list, success } = operation;
    if (!list) continue;
    const source = contract.paths[operation.path]?.get as OperationObject;
    const has = (name: string) =>
      operation.parameters.some((own) => own.in === 'query' && own.name === name);
    const made = parametersOf(list, rowSchemaOf(operation));
    const twin = made.find(({ name }) => has(name));
    if (twin) {
      const message = `${id}: x-list gives the parameter "${twin.name}". Remove the one that the operation declares.`;
      throw new ContractError(source, message, 'x-list');
    }
    const cursor = operation.parameters.find(({ name }) => name === 'cursor')?.schema;
    if (list.sorts && Number(cursor?.maxLength) < listLimits.cursorChars) {
      const message = `${id}: the cursor of a sorted list has up to ${listLimits.cursorChars} characters. Remove the operation's own "cursor" parameter.`;
      throw new ContractError(source, message, 'x-list');
    }
    const paging = ['Limit', 'Cursor']
      .filter((name) => !has(name.toLowerCase()))
      .map((name) => kernelRef(contract, 'parameters', name) as never);
    source.parameters = [...(source.parameters ?? []), ...paging, ...made];

    const { content } = target(contract, source.responses[success.status] ?? {});
    const page = target(contract, content?.['application/json']?.schema ?? {});
    const description = 'With `total=true`: how many rows match, on all pages together.';
    page.properties = { ...page.properties, total: { type: 'integer', description } };
  }
}
