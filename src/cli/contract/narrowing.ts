import { isDeepStrictEqual } from 'node:util';
import type { Schema } from '../../server/app/cli-entry.js';
import { isObject, objectsIn } from './references.js';

const annotations = new Set([
  ...['title', 'description', 'example', 'examples', 'deprecated', 'externalDocs', 'xml'],
  ...['$comment', 'writeOnly'],
]);

/** A copy with only the keywords that decide which values pass. */
export function withoutProse(schema: Schema): Schema {
  const copy = JSON.parse(JSON.stringify(schema));
  for (const node of objectsIn(copy)) {
    for (const key of Object.keys(node))
      if (annotations.has(key) || (key.startsWith('x-') && key !== 'x-new-id')) delete node[key];
  }
  return copy;
}

/** Folds `allOf` into one schema, so that moving fields into a shared part is no change. */
function flattened(given: unknown): Schema {
  if (!isObject(given)) return given === false ? { enum: [] } : {};
  const { allOf = [], const: only, ...own } = given as Schema;
  const flat: Schema = 'const' in given ? { ...own, enum: [only] } : own;
  for (const { properties, required, ...rest } of allOf.map(flattened)) {
    for (const [key, value] of Object.entries(rest)) {
      if (!(key in flat)) flat[key] = value;
      else if (!isDeepStrictEqual(flat[key], value))
        flat.allOf = [...(flat.allOf ?? []), { [key]: value }];
    }
    for (const [name, field] of Object.entries(properties ?? {})) {
      const twin = flat.properties?.[name];
      flat.properties = { ...flat.properties, [name]: twin ? { allOf: [twin, field] } : field };
    }
    if (required) flat.required = [...(flat.required ?? []), ...required];
  }
  return flat;
}

/** Each alternative of a union, with the keywords beside it. Several types are a union too. */
function alternativesOf({ oneOf, anyOf, ...rest }: Schema): Schema[] | undefined {
  const types = Array.isArray(rest.type) ? rest.type : undefined;
  if (!oneOf && !anyOf)
    return types?.map((type) => (type === 'null' ? { type } : { ...rest, type }));
  const beside = oneOf && anyOf ? { ...rest, anyOf } : rest;
  return ((oneOf ?? anyOf) as Schema[]).map((option) => ({ allOf: [beside, option] }));
}

/** Whether the keyword `key`, now `value`, passes all that `old` did. */
function stillPasses(key: string, value: unknown, old: Schema): boolean {
  const before = old[key];
  // `readOnly: false` and `uniqueItems: false` say nothing.
  if (key === 'default' || (value === false && /^(readOnly|uniqueItems)$/.test(key))) return true;
  if (value === 0 && /^min(Length|Items|Properties)$/.test(key)) return true;
  if (key === 'type' && value === 'number' && before === 'integer') return true;
  if (key === 'format' && value === 'int64' && before === 'int32') return true;
  if (/^(min|exclusiveMin)/.test(key)) return Number(value) <= Number(before);
  if (/^(max|exclusiveMax)/.test(key)) return Number(value) >= Number(before);
  return isDeepStrictEqual(value, before);
}

function fieldNarrowing(old: Schema, next: Schema, at: string): string | undefined {
  const fields = next.properties ?? {};
  // Even where unknown fields pass, the handler would no longer read this one.
  const gone = Object.keys(old.properties ?? {}).find((name) => !Object.hasOwn(fields, name));
  if (gone) return `${at}${gone} is gone`;
  const required = next.required?.find(
    (name) =>
      !old.required?.includes(name) &&
      fields[name]?.default === undefined &&
      !fields[name]?.readOnly,
  );
  if (required) return `${at}${required} is now required`;
  return Object.entries(old.properties ?? {})
    .map(([name, field]) => narrowing(field, fields[name], at + name))
    .find(Boolean);
}

/**
 * Says how `after` refuses a value that `before` took, or gives undefined. Where it cannot tell, as
 * for a changed pattern, it reports the change.
 */
export function narrowing(before: unknown, after: unknown, at = ''): string | undefined {
  if (isDeepStrictEqual(before, after)) return undefined;
  const [old, next] = [flattened(before), flattened(after)];
  const olds = alternativesOf(old);
  if (olds) return olds.map((each) => narrowing(each, after, at)).find(Boolean);
  const faults = alternativesOf(next)?.map((each) => narrowing(old, each, at));
  if (faults) return faults.every(Boolean) ? faults[0] : undefined;

  const { properties, required, enum: values, ...keywords } = next;
  if (values && !old.enum) return `${at} now takes only some values`;
  const lost = old.enum?.find((value) => values?.every((each) => !isDeepStrictEqual(each, value)));
  if (lost !== undefined) return `${at} no longer takes ${JSON.stringify(lost)}`;
  for (const [key, value] of Object.entries(keywords)) {
    if (key === 'items' || key === 'additionalProperties') {
      if (value === false && old[key] !== false) return `${at} now has ${key}: false`;
      const fault = old[key] !== false && narrowing(old[key], value, `${at}.*`);
      if (fault) return fault;
    } else if (!stillPasses(key, value, old))
      return `${at} now has ${key}: ${JSON.stringify(value)}`;
  }
  return fieldNarrowing(old, next, at && `${at}.`);
}
