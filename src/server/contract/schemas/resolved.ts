// What becomes of a schema once its references are resolved.

import { constantsOf, propertiesOf, type Schema } from '../../../protocol/checks/schema.js';
import { ContractError } from '../contract-error.js';

const limiting = /^(properties|required|items|enum|pattern|(all|any|one)Of|m(in|ax)[A-Zi].*)$/;

/** Keywords beside a `$ref` apply as well as its target's. A description or default replaces the target's. */
export function withSiblings(target: Schema, own: Schema): Schema {
  const overlaps = Object.keys(own).some(
    (key) => limiting.test(key) && Object.hasOwn(target, key) && typeof own[key] !== 'boolean',
  );
  if (!overlaps) return { ...target, ...own };
  const { properties, additionalProperties, unevaluatedProperties, ...shared } = target;
  return { ...shared, ...own, allOf: [target, ...(own.allOf ?? [])] };
}

/** The X of `oneOf: [X, { type: 'null' }]`, or of the same with `anyOf`. */
export function nullableOption({ oneOf, anyOf }: Schema): Schema | undefined {
  const options = oneOf && anyOf ? undefined : (oneOf ?? anyOf);
  if (!Array.isArray(options) || options.length !== 2) return undefined;
  const others = options.filter((option) => option?.type !== 'null');
  return others.length === 1 ? others[0] : undefined;
}

/** These would refuse null, whatever the `type` beside them says. */
const forAllTypes = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'const', '$ref'];

/** `oneOf: [X, null]` becomes X with a second type, which validates and serialises without a search. */
function foldNullable(schema: Schema): Schema {
  const other = nullableOption(schema);
  if (!other?.type || forAllTypes.some((key) => key in other)) return schema;
  const { oneOf, anyOf, ...rest } = schema;
  const type = [...new Set([other.type, 'null'].flat())];
  return { ...other, ...rest, type, ...(other.enum && { enum: [...other.enum, null] }) };
}

/** Writes into each option the values of the discriminator that select it. */
function withTags(schema: Schema, source: Schema): Schema {
  const key = schema.oneOf ? 'oneOf' : 'anyOf';
  const { propertyName, mapping = {} } = schema.discriminator ?? {};
  if (typeof propertyName !== 'string' || !Array.isArray(schema[key])) return schema;
  const options = schema[key].map((option, index): Schema => {
    if (option.type === 'null') return option;
    const ref = source[key]?.[index]?.$ref as string | undefined;
    const name = ref?.split('/').at(-1);
    const mapped = Object.keys(mapping).filter((tag) => [ref, name].includes(mapping[tag]));
    const constants = () => constantsOf(propertiesOf(option)[propertyName]);
    if (!name && !constants()) {
      const advice = `Give its ${propertyName} a const, or make the option a $ref.`;
      throw new ContractError(option, `No value of the discriminator selects this. ${advice}`);
    }
    const tag = {
      // A getter, because the option may refer back to a schema that is not resolved yet.
      get enum() {
        return mapped.length > 0 ? mapped : (constants() ?? [name]);
      },
    };
    const properties = { [propertyName]: tag };
    return { type: 'object', required: [propertyName], properties, allOf: [option] };
  });
  return { ...schema, [key]: options };
}

/** `source` is the same schema as it was written, in which the options still have their names. */
export const simplified = (schema: Schema, source: Schema) =>
  foldNullable(withTags(schema, source));
