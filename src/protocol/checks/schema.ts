const target = Symbol('target');

/** A JSON Schema whose references are resolved, except those that lead back into it. */
export interface Schema {
  [keyword: string]: unknown;
  [target]?: () => Schema;
  type?: string | string[];
  format?: string;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
}

/** Stands where a schema refers to itself, so that every schema is a finite tree. */
export const backReference = ($ref: string, find: () => Schema): Schema => ({
  $ref,
  [target]: find,
});

/** The schema that a back reference stands for. Any other schema gives undefined. */
export const targetOf = (schema: Schema) => schema[target]?.();

/** A schema, and those that `allOf` and a back reference apply to the same value. */
export function partsOf(schema: Schema | undefined): Schema[] {
  if (typeof schema !== 'object') return [];
  return [...[targetOf(schema), ...(schema.allOf ?? [])].flatMap(partsOf), schema];
}

/** The values that a schema allows, if it lists them. */
export const constantsOf = (schema: Schema | undefined) =>
  partsOf(schema)
    .map((part) => ('const' in part ? [part.const] : part.enum))
    .findLast(Boolean);

/** A schema's properties, with those that `allOf` brings. */
export const propertiesOf = (schema: Schema | undefined): Record<string, Schema> =>
  Object.assign({}, ...partsOf(schema).map((part) => part.properties));

/** Each schema inside a body that has `keyword`, with its path. `*` stands for every item. */
export function markedFields(
  schema: Schema | undefined,
  keyword: string,
  outer: readonly Schema[] = [],
): [string[], unknown][] {
  if (!schema || outer.includes(schema)) return [];
  const inner = [...Object.entries(propertiesOf(schema)), ['*', schema.items] as const];
  const nested = inner.flatMap(([key, child]) =>
    markedFields(child, keyword, [...outer, schema]).map(([path, mark]): [string[], unknown] => [
      [key, ...path],
      mark,
    ]),
  );
  const options = partsOf(schema).flatMap(({ oneOf = [], anyOf = [] }) => [...oneOf, ...anyOf]);
  const inOptions = options.flatMap((option) => markedFields(option, keyword, [...outer, schema]));
  const own: [string[], unknown][] = schema[keyword] === undefined ? [] : [[[], schema[keyword]]];
  return [...own, ...nested, ...inOptions];
}

/** The keywords whose values are schemas: one, a list, or a map by name. */
export const applicators = {
  one: [
    ...['items', 'contains', 'unevaluatedItems', 'not', 'if', 'then', 'else'],
    ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ],
  list: ['allOf', 'anyOf', 'oneOf', 'prefixItems'],
  map: ['properties', 'patternProperties', 'dependentSchemas'],
};

/** Those that apply to the value itself, and not to its fields or items. */
export const inPlace = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependentSchemas'];

const allApplicators = Object.values(applicators).flat();

/** The schemas directly inside one, except `true` and `false`. */
export function subschemasOf(schema: Schema, keywords = allApplicators): Schema[] {
  const inner: unknown[] = [];
  for (const key of keywords) {
    const value = schema[key];
    if (typeof value !== 'object' || value === null) continue;
    inner.push(...(applicators.one.includes(key) ? [value] : Object.values(value)));
  }
  return [...inner, targetOf(schema)].filter((one) => typeof one === 'object') as Schema[];
}

/** The given schemas, and all inside them, each once. */
export function schemasIn(roots: readonly (Schema | undefined)[], keywords?: string[]): Schema[] {
  const found = new Set(roots.filter((root) => typeof root === 'object'));
  for (const schema of found) for (const inner of subschemasOf(schema, keywords)) found.add(inner);
  return [...found];
}

/** In a form, such a field is a file. */
export const isBinary = ({ format, contentMediaType: type, contentEncoding }: Schema) =>
  format === 'binary' || (!!type && !contentEncoding && !/^text\/|json$/.test(String(type)));
