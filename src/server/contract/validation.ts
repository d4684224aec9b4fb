import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';
import { type FieldError, type Problem, problem } from '../../protocol/index.js';
import { deleteMarked, pointerToken } from './schemas/fields.js';
import { formats } from './schemas/formats.js';
import { keywords, Run, TooManyVisits } from './schemas/keywords.js';
import { compilePattern } from './schemas/patterns.js';
import { type RequestOptions, requestSchema } from './schemas/request-schema.js';
import type { Schema } from './schemas/schema.js';
import { shapeOf } from './schemas/shape.js';

const mostErrors = 100;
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

const escapeKey = (key: unknown) => pointerToken(String(key).slice(0, 100).toWellFormed());

function fieldError({
  instancePath,
  params,
  message,
  keyword,
  parentSchema,
  data,
}: ErrorObject): FieldError {
  if (data === Infinity || data === -Infinity)
    return { pointer: instancePath, detail: 'is too large a number to keep exactly' };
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
  if (keyword === 'false schema') return { pointer: instancePath, detail: 'is not allowed' };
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

/** Gives what is wrong with a value. It deletes `readOnly` fields, and fills in defaults and normal forms. */
export type Validate = (value: unknown) => Problem | undefined;

export type CreateValidator = (schema: Schema, options?: RequestOptions) => Validate;

/** Gives undefined for a value that would take too long. */
function errorsOf(validate: ValidateFunction, value: unknown): ErrorObject[] | undefined {
  try {
    validate.call(new Run(), value);
    return validate.errors ?? [];
  } catch (error) {
    if (error instanceof TooManyVisits) return undefined;
    throw error;
  }
}

function problemOf(all: ErrorObject[]): Problem {
  // An `if` only repeats that its `then` has failed.
  const errors = all.filter(({ keyword }) => keyword !== 'if').slice(0, mostErrors);
  const badId = errors.some((error) => error.keyword === 'newId');
  // One entry per field. Its own keywords come last, and say more than the kernel's.
  const fields = new Map(errors.map(fieldError).map((error) => [error.pointer, error]));
  return invalidFields([...fields.values()], badId ? 'invalid_id' : 'validation_failed');
}

export function createValidators(): CreateValidator {
  const [quick, thorough] = [false, true].map(
    (allErrors) =>
      new Ajv2020({
        allErrors,
        verbose: allErrors,
        strict: false,
        strictNumbers: true,
        validateSchema: false,
        useDefaults: true,
        passContext: true,
        code: { regExp: Object.assign((text: string) => compilePattern(text), { code: '' }) },
        formats,
        keywords,
      }),
  ) as [Ajv2020, Ajv2020];

  function compile(source: Schema, options: RequestOptions): Validate {
    const [schema, shape] = [requestSchema(source, options), shapeOf(source)];
    const passes = quick.compile(schema);
    const hasReadOnly = !options.keepsReadOnly && shape.holds('readOnly');
    return (value) => {
      if (hasReadOnly) deleteMarked(shape, value, 'readOnly');
      const first = errorsOf(passes, value);
      if (!first) return invalidFields([{ pointer: '', detail: 'nests too deep for its schema' }]);
      if (first.length === 0) return undefined;
      const isSmall = countDown(value, mostValuesExplained) >= 0;
      const all = isSmall ? errorsOf(thorough.compile(schema), value) : undefined;
      return problemOf(all?.length ? all : first);
    };
  }

  return (source, options = {}) => {
    // Compiled on first use, so that the server starts sooner.
    let validate: Validate | undefined;
    return (value) => {
      validate ??= compile(source, options);
      return validate(value);
    };
  };
}
