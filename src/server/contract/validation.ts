import { Ajv2020, type KeywordDefinition, type Options } from 'ajv/dist/2020.js';
import { errorsOf, invalidFields, nestsTooDeep, problemOf } from '../../protocol/checks/errors.js';
import { deleteMarked } from '../../protocol/checks/fields.js';
import { formats } from '../../protocol/checks/formats.js';
import { compilePattern } from '../../protocol/checks/patterns.js';
import type { Schema } from '../../protocol/checks/schema.js';
import { shapeOf } from '../../protocol/checks/shape.js';
import type { Problem } from '../../protocol/index.js';
import { keywords } from './schemas/keywords.js';
import { type RequestOptions, requestSchema } from './schemas/request-schema.js';

export { invalidFields };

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

/** Gives what is wrong with a value. It deletes `readOnly` fields, and fills in defaults and normal forms. */
export type Validate = (value: unknown) => Problem | undefined;

export type CreateValidator = (schema: Schema, options?: RequestOptions) => Validate;

const regExp = Object.assign((text: string) => compilePattern(text), { code: 'compilePattern' });

export function createAjv(options: Options): Ajv2020 {
  const ajv = new Ajv2020({
    ...options,
    strict: false,
    strictNumbers: true,
    validateSchema: false,
    useDefaults: true,
    passContext: true,
    code: { regExp, ...options.code },
    formats,
    keywords,
  });
  // A description says more to a person than a pattern does.
  (ajv.getKeyword('pattern') as KeywordDefinition).error = {
    message: ({ schema, parentSchema }) =>
      parentSchema?.description
        ? `has the wrong form: ${parentSchema.description.replace(/\.\s*$/, '')}`
        : `must match pattern "${schema}"`,
  };
  return ajv;
}

export function createValidators(): CreateValidator {
  const [quick, thorough] = [createAjv({}), createAjv({ allErrors: true, verbose: true })];

  function compile(source: Schema, options: RequestOptions): Validate {
    const [schema, shape] = [requestSchema(source, options), shapeOf(source)];
    const passes = quick.compile(schema);
    const hasReadOnly = !options.keepsReadOnly && shape.holds('readOnly');
    return (value) => {
      if (hasReadOnly) deleteMarked(shape, value, 'readOnly');
      const first = errorsOf(passes, value);
      if (!first) return nestsTooDeep();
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
