import fastJson from 'fast-json-stringify';
import { readable } from '../../../protocol/checks/fields.js';
import { type Schema, schemasIn } from '../../../protocol/checks/schema.js';
import { type Shape, shapeOf } from '../../../protocol/checks/shape.js';

const structure = [
  'properties',
  'patternProperties',
  'additionalProperties',
  'items',
  'prefixItems',
];

/** Whether the fields to write depend on the value. `anyOf: [{ required: … }, …]` adds none. */
const varies = (shape: Shape) =>
  shape.isIrregular ||
  schemasIn([...shape.options, ...shape.conditionals]).some((schema) =>
    structure.some((keyword) => keyword in schema),
  );

/**
 * The few keywords that fast-json-stringify needs. It reads the others by an older draft, and knows
 * no `writeOnly`. Where these cannot say what to write, it gets `{}` and a filtered copy of the value.
 */
function outline(root: Shape): { schema: Schema; needsFilter: boolean } {
  let needsFilter = root.holds('writeOnly');

  function of(shape: Shape, outer: readonly Shape[]): Schema {
    if (varies(shape) || outer.includes(shape)) {
      needsFilter = true;
      return {};
    }
    const inner = (one: Shape) => of(one, [...outer, shape]);
    const implied = shape.keys.size > 0 ? ['object'] : shape.get('items') ? ['array'] : [];
    const types = shape.types ?? implied;
    const schema: Schema = { default: shape.get('default') };
    if (types.length > 0) schema.type = types.length === 1 ? types[0] : types;
    // For these formats, a Date is written in the right form.
    const format = String(shape.get('format'));
    if (types.includes('string') && ['date', 'time', 'date-time'].includes(format))
      schema.format = format;
    if (types.includes('array')) schema.items = inner(shape.item());
    if (!types.includes('object')) return schema;
    const isServed = (key: string) => !shape.member(key)?.is('writeOnly');
    const served = [...shape.keys].filter(isServed);
    return {
      ...schema,
      properties: Object.fromEntries(served.map((key) => [key, inner(shape.member(key) as Shape)])),
      required: shape.required.filter(isServed),
      additionalProperties: !!shape.rest && inner(shape.rest),
    };
  }

  const schema = of(root, []);
  return { schema, needsFilter };
}

export type Serialize = (value: unknown) => string;

/** Writes the fields that `source` lists, and no others. */
export function compileSerializer(source: Schema | undefined): Serialize {
  const shape = shapeOf(source);
  const { schema, needsFilter } = outline(shape);
  const serialize = fastJson(JSON.parse(JSON.stringify(schema)));
  return needsFilter ? (value) => serialize(readable(shape, value)) : serialize;
}

/** The same, compiled on first use, so that the server starts sooner. */
export function serializerFor(schema: Schema | undefined): Serialize {
  let serialize: Serialize | undefined;
  return (value) => {
    serialize ??= compileSerializer(schema);
    return serialize(value);
  };
}
