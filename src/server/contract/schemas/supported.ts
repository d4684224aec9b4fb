// Refuses, by name, what a schema says and Pawl would not enforce.

import leven from 'leven';
import { formats } from '../../../protocol/checks/formats.js';
import { compilePattern } from '../../../protocol/checks/patterns.js';
import {
  applicators,
  inPlace,
  type Schema,
  schemasIn,
  subschemasOf,
  targetOf,
} from '../../../protocol/checks/schema.js';
import { isObject } from '../../../protocol/index.js';
import { ContractError } from '../contract-error.js';

type Kind = [description: string, test: (value: unknown) => boolean];

const isText = (value: unknown) => typeof value === 'string';
const isSchema = (value: unknown) => isObject(value) || typeof value === 'boolean';
const isNames = (value: unknown) => Array.isArray(value) && value.every(isText);
const mapOf = (test: Kind[1]) => (value: unknown) =>
  isObject(value) && Object.values(value).every(test);
const listOf = (test: Kind[1]) => (value: unknown) =>
  Array.isArray(value) && value.length > 0 && value.every(test);

const types = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];
const isTypes = listOf((type) => types.includes(type as string));

const all = (keywords: string | string[], ...kind: Kind) =>
  (Array.isArray(keywords) ? keywords : keywords.split(' ')).map((key) => [key, kind] as const);

/** The keywords that Pawl takes, with the value that each must have. */
const keywords = new Map([
  ...all(applicators.one, 'a schema', isSchema),
  ...all(applicators.list, 'a list of schemas', listOf(isSchema)),
  ...all(applicators.map, 'a map from names to schemas', mapOf(isSchema)),
  ...all('type', `one or more of ${types.join(', ')}, with "null" in quotes`, (type) =>
    isTypes([type].flat()),
  ),
  ...all('minimum maximum exclusiveMinimum exclusiveMaximum', 'a number', Number.isFinite),
  ...all('multipleOf', 'a number above 0', (value) => Number.isFinite(value) && Number(value) > 0),
  ...all(
    'minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties',
    'a whole number',
    (value) => Number.isInteger(value) && Number(value) >= 0,
  ),
  ...all(
    'uniqueItems readOnly writeOnly deprecated',
    'true or false',
    (value) => value === !!value,
  ),
  ...all('pattern format contentMediaType', 'a string', isText),
  ...all('contentEncoding', 'base64 or base64url', (value) => /^base64(url)?$/.test(`${value}`)),
  ...all('required', 'a list of names, in the schema of the object that has them', isNames),
  ...all('dependentRequired', 'a map from names to lists of names', mapOf(isNames)),
  ...all(
    'enum',
    'a list of values',
    listOf(() => true),
  ),
  ...all('discriminator', '{ propertyName, mapping }', (value) =>
    isText((value as Schema | null)?.propertyName),
  ),
  ...all(
    'const default title description example examples externalDocs xml ' +
      '$ref $defs definitions $comment $id $schema $anchor',
    'anything',
    () => true,
  ),
]);

const useRef = 'Use $ref, by which a schema may also refer to itself.';
const replacements = new Map(
  Object.entries({
    nullable: 'It is from OpenAPI 3.0. Add "null" to the type, as in type: [string, "null"].',
    dependencies: 'Use dependentRequired or dependentSchemas.',
    additionalItems: 'Use prefixItems for the first items, and items for the rest.',
    contentSchema: 'Declare the field as an object, or parse the text in the handler.',
    $dynamicRef: useRef,
    $dynamicAnchor: useRef,
    $recursiveRef: useRef,
    $recursiveAnchor: useRef,
    $vocabulary: 'Remove it.',
  }),
);

function unknownKeyword(key: string): string {
  const meant = keywords.keys().find((known) => leven(key, known) <= 2);
  const advice = meant
    ? `Did you mean ${meant}?`
    : `A field belongs under properties, and a note of your own is written x-${key}.`;
  return `Pawl does not take the schema keyword ${key}. ${replacements.get(key) ?? advice}`;
}

function faultOf(key: string, value: unknown): string | undefined {
  const kind = keywords.get(key);
  if (!kind) return unknownKeyword(key);
  if (key.startsWith('exclusive') && typeof value === 'boolean')
    return `${key}: ${value} is from OpenAPI 3.0. Give it the limit itself, as in ${key}: 0.`;
  if (key === 'items' && Array.isArray(value)) return 'items takes one schema. Use prefixItems.';
  if (!kind[1](value)) return `${key} must be ${kind[0]}.`;
  if (key === 'format' && !Object.hasOwn(formats, value as string))
    return `Pawl cannot check the format ${value}. Use a pattern, or write x-format to keep it as a note.`;
  return undefined;
}

function checkKeywords(schema: Schema): void {
  for (const [key, value] of Object.entries(schema)) {
    const fault = key.startsWith('x-') || value === undefined ? undefined : faultOf(key, value);
    if (fault) throw new ContractError(schema, fault, key);
  }
  if (schema.readOnly && schema.writeOnly)
    throw new ContractError(schema, 'A field cannot be both readOnly and writeOnly.', 'writeOnly');
  for (const pattern of [
    schema.pattern ?? [],
    Object.keys(schema.patternProperties ?? {}),
  ].flat()) {
    try {
      compilePattern(String(pattern));
    } catch (error) {
      const detail = `The pattern ${pattern} must be in JavaScript's syntax, with the u flag.`;
      const cause = (error as Error).message.split(': ').at(-1);
      throw new ContractError(schema, `${detail} ${cause}.`, 'pattern');
    }
  }
}

/** A schema that applies itself to the same value again could never be evaluated. */
function checkRecursion(schema: Schema): void {
  if (!schemasIn([targetOf(schema)], inPlace).includes(schema)) return;
  const advice =
    'A schema may refer to itself only in a field or an item. Move what its options share into a schema of its own.';
  throw new ContractError(schema, `${schema.$ref} is defined by itself. ${advice}`);
}

/** A parent that names no subtypes can be extended, but a value of it would lose their fields. */
function checkDiscriminator(schema: Schema): void {
  if (!schema.discriminator || schema.oneOf || schema.anyOf) return;
  const detail =
    'Pawl does not search for the subtypes of a discriminator. Where any of them may appear, list them in a oneOf, with the discriminator beside it.';
  throw new ContractError(schema, detail, 'discriminator');
}

const ofValues = [...applicators.one, 'prefixItems', 'properties', 'patternProperties'];

/** Operations share most of their schemas, and a server's start waits for this check. */
const checked = new WeakSet<Schema>();

/** Throws a ContractError for the first fault in any of the schemas. */
export function checkSchemas(roots: readonly (Schema | undefined)[]): void {
  const isNew = (schema?: Schema): schema is Schema =>
    typeof schema === 'object' && !checked.has(schema);
  const found = new Set(roots.filter(isNew));
  for (const schema of found) {
    checkKeywords(schema);
    for (const inner of subschemasOf(schema)) if (isNew(inner)) found.add(inner);
  }
  for (const schema of found) if (schema.$ref) checkRecursion(schema);
  const values = [...found].flatMap((schema) => subschemasOf(schema, ofValues));
  for (const schema of [...roots, ...values]) if (schema) checkDiscriminator(schema);
  for (const schema of found) checked.add(schema);
}
