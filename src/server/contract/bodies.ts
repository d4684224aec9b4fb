// Reads an operation's Request Body object.

import { isBinary, type Schema } from '../../protocol/checks/schema.js';
import { shapeOf } from '../../protocol/checks/shape.js';
import { ContractError } from './contract-error.js';
import type { Content, OperationObject, Parameter } from './document.js';
import { essenceOf, isFormType, isJsonType, isXmlType, multipartType } from './media-types.js';
import { checkStyle } from './parameters.js';

export interface FormField extends Parameter {
  /** For a file: the media types that it may have. */
  fileTypes?: string[];
}

export interface RequestBody {
  /** The media types that it is taken in, JSON first. */
  types: string[];
  /** The schema of a body that Pawl parses, from JSON or a form. Without one, the handler gets a stream. */
  json: Schema | undefined;
  /** The fields of a form, by its media type. */
  forms: Map<string, FormField[]>;
  required: boolean;
  example: unknown;
}

/** Some generators write the range of all types where they mean JSON. */
export const holdsJson = (type: string, schema: Schema | undefined) =>
  isJsonType(type) ||
  (type === '*/*' && !!schema && !shapeOf(schema).types?.includes('string') && !isBinary(schema));

const isForm = (type: string, schema: Schema | undefined) =>
  isFormType(type) && shapeOf(schema).widened().keys.size > 0;

function formFields(type: string, { schema, encoding = {} }: Content[string]): FormField[] {
  const shape = shapeOf(schema).widened();
  const stray = Object.keys(encoding).find((name) => !shape.keys.has(name));
  if (stray) throw new ContractError(encoding, `The form has no field ${stray}.`, stray);
  return [...shape.keys].map((name) => {
    const own = encoding[name] ?? {};
    if (own.headers) {
      const detail = 'Pawl does not read the headers of a part. Send the value as a field.';
      throw new ContractError(own, detail, 'headers');
    }
    const member = shape.member(name) ?? shapeOf();
    const field = { ...own, name, in: 'query', schema: { allOf: [...member.parts] } };
    const value = member.types?.includes('array') ? member.item() : member;
    if (type === multipartType && (value.parts.some(isBinary) || value.parts.every(isEmpty)))
      return {
        ...field,
        fileTypes: (own.contentType ?? mediaTypeOf(value.get('contentMediaType')))
          .split(',')
          .map(essenceOf),
      };
    // Unless it is given a style, an object in a form is JSON.
    const isStyled = own.style !== undefined || own.explode !== undefined;
    if (isJsonType(own.contentType ?? '') || (!isStyled && value.types?.includes('object')))
      return { ...field, content: { 'application/json': {} } };
    checkStyle(field);
    return field;
  });
}

const isEmpty = (schema: Schema) => Object.keys(schema).every((key) => key === 'description');

/** `application/octet-stream` stands for any bytes. */
const mediaTypeOf = (declared: unknown) =>
  typeof declared === 'string' && declared !== 'application/octet-stream' ? declared : '*/*';

const describesBytes =
  /^(x-.*|type|format|content(MediaType|Encoding)|title|description|examples?|deprecated|\$comment)$/;

/** The handler gets the bytes as they come, so nothing can check them against a schema. */
function checkStream(type: string, schema: Schema | undefined): void {
  const key = Object.keys(schema ?? {}).find((keyword) => !describesBytes.test(keyword));
  if (!schema || !key) return;
  const advice =
    'List application/json too, or write schema: { type: string, format: binary } and parse it in the handler. x-body-limit limits its size.';
  throw new ContractError(schema, `Pawl cannot check ${key} in a body of ${type}. ${advice}`, key);
}

export function readBody(method: string, source: OperationObject): RequestBody | undefined {
  if (!source.requestBody) return undefined;
  if (method === 'get')
    throw new ContractError(
      source,
      'A GET has no body. Use query parameters, or POST.',
      'requestBody',
    );
  const { content, required = false } = source.requestBody;
  const entries = Object.entries(content);
  const json = entries.filter(([type, { schema }]) => holdsJson(type, schema));
  const forms = entries.filter(([type, { schema }]) => isForm(type, schema));
  const parsed = [...json, ...forms];
  const [firstType, first] = parsed[0] ?? [];
  for (const [type, { schema }] of entries) {
    const isParsed = parsed.some(([other]) => other === type);
    if (!first) checkStream(type, schema);
    else if (
      isParsed ? JSON.stringify(schema) !== JSON.stringify(first.schema) : !isXmlType(type)
    ) {
      const advice = isParsed ? 'Give both the same schema' : 'Remove it';
      const detail = `A handler gets one kind of body, and ${type} differs from ${firstType}. ${advice}, or give it an operation of its own.`;
      throw new ContractError(content, detail, type);
    }
  }
  // Pawl's clients send all JSON as application/json.
  const types = (first ? parsed : entries).map(([type]) => essenceOf(type));
  return {
    types: [...new Set(json.length > 0 ? ['application/json', ...types] : types)],
    json: first && (first.schema ?? {}),
    forms: new Map(
      forms.map(([type, media]) => [essenceOf(type), formFields(essenceOf(type), media)]),
    ),
    required,
    example: first?.example,
  };
}
