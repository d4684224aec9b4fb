// The checks of an operation's input. None needs a request, so every way in shares them.

import { shapeOf } from '../../protocol/checks/shape.js';
import type { Problem } from '../../protocol/index.js';
import type { FormField, RequestBody } from './bodies.js';
import type { Parameter } from './document.js';
import { isWithin, multipartType } from './media-types.js';
import type { Operation } from './operations.js';
import { isForHandler, schemaOf } from './parameters.js';
import { createDecoder, type Fields } from './text-values.js';
import { type CreateValidator, invalidFields, type Validate } from './validation.js';

export interface Checked {
  values: Fields;
  invalid: Problem | undefined;
}

/** Decodes and validates fields that arrive as text. */
export type ReadFields = (sent: Fields) => Checked;

export interface InputChecks {
  readParams: ReadFields;
  readQuery: ReadFields;
  /** It takes all of a request's headers, by their names in lower case, and gives the declared ones. */
  readHeaders: ReadFields;
  checkBody: Validate;
  /** By media type. */
  formReaders: ReadonlyMap<string, ReadFields>;
}

export const parametersSchema = (parameters: readonly Parameter[]) => ({
  type: 'object',
  properties: Object.fromEntries(parameters.map((one) => [one.name, schemaOf(one)])),
  required: parameters.filter(({ required }) => required).map(({ name }) => name),
  additionalProperties: false,
});

export const parametersValidator = (parameters: readonly Parameter[], create: CreateValidator) =>
  create(parametersSchema(parameters), { keepsReadOnly: true });

function readerOf(parameters: readonly Parameter[], validate: Validate): ReadFields {
  let decode: ReturnType<typeof createDecoder> | undefined;
  return (sent) => {
    decode ??= createDecoder(parameters);
    const values = decode(sent);
    return { values, invalid: validate(values) };
  };
}

function withoutEmpty(sent: Fields, keepsEmpty: ReadonlySet<string>): Fields {
  const fields = Object.entries(sent);
  if (fields.every(([, value]) => value !== '')) return sent;
  return Object.fromEntries(fields.filter(([name, value]) => value !== '' || keepsEmpty.has(name)));
}

const namesOf = (parameters: readonly Parameter[]) => new Set(parameters.map(({ name }) => name));

function fileProblem(fields: readonly FormField[], values: Fields): Problem | undefined {
  const errors = fields.flatMap(({ name, fileTypes }) => {
    const isAllowed = (file: unknown) =>
      !(file instanceof File) ||
      fileTypes?.some((range) => isWithin(range, file.type.replace(/;.*/, '')));
    if (!fileTypes || [values[name]].flat().every(isAllowed)) return [];
    return { pointer: `/${name}`, detail: `must have the type ${fileTypes.join(' or ')}` };
  });
  return errors.length > 0 ? invalidFields(errors) : undefined;
}

function formReader(fields: readonly FormField[], validate: Validate): ReadFields {
  const read = readerOf(fields, validate);
  // A browser sends every input of a form, so an empty one that is not text counts as left out.
  const texts = namesOf(
    fields.filter(
      ({ schema, fileTypes }) => !fileTypes && shapeOf(schema).types?.includes('string'),
    ),
  );
  return (sent) => {
    const { values, invalid } = read(withoutEmpty(sent, texts));
    return { values, invalid: invalid ?? fileProblem(fields, values) };
  };
}

function bodyChecks(body: RequestBody | undefined, isPatch: boolean, create: CreateValidator) {
  const { json, forms = [] } = body ?? {};
  if (!json) return { checkBody: () => undefined, formReaders: new Map() };
  const readers = [...forms].map(([type, fields]) => {
    const validate = create(json, { isPatch, hasFiles: type === multipartType });
    return [type, formReader(fields, validate)] as const;
  });
  return { checkBody: create(json, { isPatch }), formReaders: new Map(readers) };
}

export function inputChecks(operation: Operation, create: CreateValidator): InputChecks {
  function placed(place: string) {
    const own = operation.parameters.filter((one) => one.in === place && isForHandler(one));
    return { own, read: readerOf(own, parametersValidator(own, create)) };
  }
  const [path, query, headers] = [placed('path'), placed('query'), placed('header')];
  const mayBeEmpty = namesOf(query.own.filter(({ allowEmptyValue }) => allowEmptyValue));
  return {
    readParams: path.read,
    // An empty parameter, as in `?cursor=`, counts as left out.
    readQuery: (sent) => query.read(withoutEmpty(sent, mayBeEmpty)),
    readHeaders(sent) {
      if (headers.own.length === 0) return { values: {}, invalid: undefined };
      const declared = headers.own.map(({ name }) => [name, sent[name.toLowerCase()]]);
      return headers.read(Object.fromEntries(declared.filter(([, value]) => value !== undefined)));
    },
    ...bodyChecks(operation.body, operation.method === 'patch', create),
  };
}
