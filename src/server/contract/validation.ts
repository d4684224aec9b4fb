import {
  Ajv2020,
  type ErrorObject,
  type KeywordDefinition,
  type ValidateFunction,
} from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { type FieldError, type Problem, problem } from '../../protocol/index.js';
import { hexPattern, isUuid } from '../model/refs.js';
import type { Schema } from './document.js';

const mostErrors = 100;
const mostDepth = 32;
/** An input with more values reports its first error only: listing all could take far more memory than it. */
const mostValuesExplained = 10_000;

/** Gives what is left of `allowed` after counting the values in `value`, and stops below zero. */
function countDown(value: unknown, allowed: number): number {
  let left = allowed - 1;
  if (typeof value !== 'object' || value === null) return left;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (left < 0) break;
    left = countDown(member, left);
  }
  return left;
}

function isStorable(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return !value.includes('\0') && value.isWellFormed();
  if (typeof value !== 'object' || value === null) return true;
  if (depth >= mostDepth) return false;
  return Object.entries(value).every(
    ([key, member]) => isStorable(key) && isStorable(member, depth + 1),
  );
}

const uuidV7 = hexPattern('xxxxxxxx-xxxx-7xxx-[89abAB]xxx-xxxxxxxxxxxx');

const { validate: isDateTime } = formats.default.get('date-time') as {
  validate(text: string): boolean;
};
const normalInstant = /^(?!0000)[\d-]{10}T\d\d:\d\d:[0-5]\d\.\d{3}Z$/;

interface Place {
  parentData: Record<string | number, unknown>;
  parentDataProperty: string | number;
}

/** A keyword that checks a value and may put a normal form in its place. */
function keyword(
  name: string,
  message: string,
  check: (value: unknown, put: (normal: unknown) => true) => boolean,
) {
  const validate = (value: unknown, place?: Place) =>
    check(value, (normal) => {
      if (place) place.parentData[place.parentDataProperty] = normal;
      return true;
    });
  return {
    keyword: name,
    schema: false,
    modifying: true,
    errors: false,
    error: { message },
    validate,
  } satisfies KeywordDefinition;
}

const keywords = [
  keyword(
    'storable',
    `must hold no NUL or broken Unicode, and nest at most ${mostDepth} deep`,
    (value) => isStorable(value),
  ),
  keyword(
    'uuid',
    'must be a UUID',
    (id, put) => typeof id !== 'string' || (isUuid(id) && put(id.toLowerCase())),
  ),
  keyword('newId', 'must be a UUIDv7; leave it out to have one minted', (id, put) => {
    if (id === null || id === '') return put(undefined);
    return id === undefined || (typeof id === 'string' && uuidV7.test(id) && put(id.toLowerCase()));
  }),
  // In the form that the database gives back, so that a repeat of a write changes nothing. It checks
  // the format itself, because Ajv's check would come after the rewriting.
  keyword(
    'instant',
    'must be an RFC 3339 time with an offset, such as 2027-03-01T10:00:00Z',
    (text, put) => {
      if (typeof text !== 'string') return true;
      if (!isDateTime(text)) return false;
      if (normalInstant.test(text)) return true;
      const instant = new Date(text.replace(/(:\d\d(?:\.\d+)?[+-]\d\d)$/, '$1:00'));
      const year = instant.getUTCFullYear();
      return year >= 1 && year <= 9999 && put(instant.toISOString());
    },
  ),
];

const subschemas = ['items', 'additionalProperties', 'propertyNames', 'not', 'if', 'then', 'else'];
const subschemaLists = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];

/** Adds the kernel's keywords where a schema calls for them. */
function withKeywords(schema: Schema): Schema {
  if (schema['x-new-id']) return { newId: true };
  const envelope = schema['x-envelope'] as string[] | undefined;
  const properties = Object.entries(schema.properties ?? {})
    .filter(([key]) => !envelope || envelope.includes(key))
    .map(([key, property]) => [key, withKeywords(property)]);
  if (envelope)
    return { type: 'object', required: envelope, properties: Object.fromEntries(properties) };

  const made: Schema = { ...schema, properties: Object.fromEntries(properties) };
  for (const key of subschemas) {
    if (typeof schema[key] === 'object') made[key] = withKeywords(schema[key] as Schema);
  }
  for (const key of subschemaLists)
    made[key] = (schema[key] as Schema[] | undefined)?.map(withKeywords);
  const types = [schema.type].flat();
  const open = types.includes('object') && schema.additionalProperties !== false && !schema.allOf;
  if (schema.format === 'uuid') return { ...made, format: undefined, uuid: true };
  if (schema.format === 'date-time') return { ...made, format: undefined, instant: true };
  return open || types.includes('string') ? { ...made, storable: true } : made;
}

const escapeKey = (key: unknown) =>
  String(key).slice(0, 100).toWellFormed().replaceAll('~', '~0').replaceAll('/', '~1');

function fieldError({
  instancePath,
  params,
  message,
  keyword,
  parentSchema,
}: ErrorObject): FieldError {
  const unknown = params.additionalProperty ?? params.unevaluatedProperty;
  if (unknown !== undefined)
    return { pointer: `${instancePath}/${escapeKey(unknown)}`, detail: 'is not a known field' };
  if (keyword === 'required')
    return {
      pointer: `${instancePath}/${escapeKey(params.missingProperty)}`,
      detail: 'is required',
    };
  if (keyword === 'minLength' && params.limit === 1)
    return { pointer: instancePath, detail: 'must not be empty' };
  if (keyword === 'pattern' && parentSchema?.description) {
    return {
      pointer: instancePath,
      detail: `has the wrong form: ${parentSchema.description.replace(/\.\s*$/, '')}`,
    };
  }
  const allowed = keyword === 'enum' ? `: ${params.allowedValues.map(String).join(', ')}` : '';
  return { pointer: instancePath, detail: `${message}${allowed}` };
}

export function invalidFields(
  errors: FieldError[],
  code: 'validation_failed' | 'invalid_id' = 'validation_failed',
) {
  const first = errors
    .slice(0, 3)
    .map(({ pointer, detail }) => `${pointer || 'The body'} ${detail}`);
  return problem(code, `${first.join('; ')}${errors.length > 3 ? '; and more' : ''}.`, { errors });
}

/** Gives what is wrong with a value, and fills in its defaults and normal forms. */
export type Validate = (value: unknown) => Problem | undefined;

/** `coerce` is for paths and queries, whose values arrive as text. A body is never coerced. */
export function createValidators(coerce: boolean): (schema: Schema) => Validate {
  const [quick, thorough] = [false, true].map((allErrors) => {
    const ajv = new Ajv2020({
      allErrors,
      verbose: allErrors,
      strict: false,
      strictNumbers: true,
      validateSchema: false,
      useDefaults: true,
      coerceTypes: coerce && 'array',
      keywords,
    });
    formats.default(ajv);
    return ajv;
  }) as [Ajv2020, Ajv2020];

  return (source) => {
    // Compiled on first use, so that the server starts sooner.
    let schema: Schema | undefined;
    let passes: ValidateFunction | undefined;
    return (value) => {
      schema ??= withKeywords(source);
      passes ??= quick.compile(schema);
      if (passes(value)) return undefined;
      const explain = countDown(value, mostValuesExplained) < 0 ? passes : thorough.compile(schema);
      explain(value);
      const errors = (explain.errors ?? []).slice(0, mostErrors);
      const badId = errors.some((error) => error.keyword === 'newId');
      // One entry per field. Its own keywords come last, and say more than the kernel's.
      const fields = new Map(errors.map(fieldError).map((error) => [error.pointer, error]));
      return invalidFields([...fields.values()], badId ? 'invalid_id' : 'validation_failed');
    };
  };
}
