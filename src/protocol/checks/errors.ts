// Turns Ajv's errors into a problem.

import type { ErrorObject, ValidateFunction } from 'ajv/dist/2020.js';
import { type FieldError, type Problem, problem } from '../problems.js';
import { pointerToken } from './fields.js';
import { Run, TooManyVisits } from './keywords.js';

export const mostErrors = 100;

const escapeKey = (key: unknown) =>
  pointerToken(
    String(key)
      .slice(0, 100)
      .replace(/[\ud800-\udfff]/gu, '\ufffd'),
  );

function fieldError({ instancePath, params, message, keyword, data }: ErrorObject): FieldError {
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

export const nestsTooDeep = () =>
  invalidFields([{ pointer: '', detail: 'nests too deep for its schema' }]);

/** For a queued write, whose pointers lead into its body unless they begin with `/params`. */
export const invalidParams = (errors: FieldError[]) =>
  invalidFields(errors.map((error) => ({ ...error, pointer: `/params${error.pointer}` })));

/** Gives undefined for a value that would take too long. */
export function errorsOf(validate: ValidateFunction, value: unknown): ErrorObject[] | undefined {
  try {
    validate.call(new Run(), value);
    return validate.errors ?? [];
  } catch (error) {
    if (error instanceof TooManyVisits) return undefined;
    throw error;
  }
}

export function problemOf(all: ErrorObject[]): Problem {
  // An `if` only repeats that its `then` has failed.
  const errors = all.filter(({ keyword }) => keyword !== 'if').slice(0, mostErrors);
  const badId = errors.some((error) => error.keyword === 'newId');
  // One entry per field. Its own keywords come last, and say more than the kernel's.
  const fields = new Map(errors.map(fieldError).map((error) => [error.pointer, error]));
  return invalidFields([...fields.values()], badId ? 'invalid_id' : 'validation_failed');
}
