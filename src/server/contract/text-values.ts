// Turns the text of paths, queries, headers and forms into the values that their schemas describe.
// Text that does not fit stays as it is, for the validator to refuse.

import { isObject } from '../../protocol/index.js';
import type { Parameter } from './document.js';
import { exactNumber, parseJson } from './exact-numbers.js';
import { isSpread, schemaOf } from './parameters.js';
import { type Shape, shapeOf } from './schemas/shape.js';

export type Fields = Record<string, unknown>;

const numeric = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function scalarOf(text: string, types: string[] | undefined): unknown {
  if (!types) return text;
  if ((types.includes('integer') || types.includes('number')) && numeric.test(text)) {
    const number = exactNumber(text);
    // Where text is allowed too, `007` is text.
    if (!types.includes('string') || String(number) === text) return number;
  }
  if (types.includes('boolean') && (text === 'true' || text === 'false')) return text === 'true';
  return text === 'null' && types.includes('null') && !types.includes('string') ? null : text;
}

function typed(value: unknown, shape: Shape | undefined, separator?: RegExp): unknown {
  if (!shape) return value;
  const { types } = shape;
  if (isObject(value) && !(value instanceof File)) {
    const wide = shape.widened();
    const fields = Object.entries(value).map(([key, one]) => [key, typed(one, wide.member(key))]);
    return Object.fromEntries(fields);
  }
  if (types?.includes('array')) {
    const item = shape.widened().item();
    return [value]
      .flat()
      .flatMap((one) => (separator && typeof one === 'string' ? one.split(separator) : [one]))
      .map((one) => typed(one, item));
  }
  // A push sends its path parameters as JSON.
  return typeof value === 'object' ? value : scalarOf(String(value), types);
}

export function separatorOf({ in: place, style = 'form', explode = style === 'form' }: Parameter) {
  if (place === 'header') return /[ \t]?,[ \t]*/;
  if (place === 'path') return /,/;
  if (explode) return undefined;
  return style === 'spaceDelimited' ? / / : style === 'pipeDelimited' ? /\|/ : /,/;
}

const mostDepth = 32;

/** How deep a JSON text nests. */
function depthOf(json: string): number {
  let [depth, most] = [0, 0];
  for (const [char] of json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?/gs, '').matchAll(/[[\]{}]/g))
    most = Math.max(most, char === '[' || char === '{' ? ++depth : --depth);
  return most;
}

function fromJson(value: unknown): unknown {
  if (typeof value !== 'string' || depthOf(value) > mostDepth) return value;
  try {
    return parseJson(value);
  } catch {
    return value;
  }
}

function decoderOf(parameter: Parameter): (value: unknown) => unknown {
  const [shape, separator] = [shapeOf(schemaOf(parameter)), separatorOf(parameter)];
  if (!parameter.content) return (value) => typed(value, shape, separator);
  // An array comes as one text, or as one for each item.
  const isList = shape.types?.includes('array');
  return (value) => {
    if (isObject(value)) return typed(value, shape);
    return isList ? [value].flat().flatMap(fromJson) : fromJson(value);
  };
}

/** Gives false if the place is taken by a value of another kind. */
function put(fields: Fields, [key = '', ...rest]: string[], value: unknown): boolean {
  if (rest.length === 0 && key in fields) return false;
  fields[key] ??= rest.length === 0 ? value : Object.create(null);
  return rest.length === 0 || (isObject(fields[key]) && put(fields[key], rest, value));
}

/** Gives a function that decodes fields by their parameters. It keeps the fields that none declares. */
export function createDecoder(parameters: readonly Parameter[]): (sent: Fields) => Fields {
  const decoders = new Map(parameters.map((one) => [one.name, decoderOf(one)]));
  const spread = new Map(
    parameters
      .filter(isSpread)
      .flatMap(({ name, schema }) => [...shapeOf(schema).widened().keys].map((key) => [key, name])),
  );
  const objects = parameters
    .filter((one) => shapeOf(schemaOf(one)).types?.includes('object'))
    .map(({ name }) => name);

  /** `filter[size][min]` is a path into the object `filter`. */
  function pathOf(key: string): string[] {
    if (decoders.has(key)) return [key];
    const owner = spread.get(key);
    if (owner) return [owner, key];
    const [, name = '', keys] = /^([^[]+)\[([^[\]]+(?:\]\[[^[\]]+){0,7})\]$/.exec(key) ?? [];
    return keys && objects.includes(name) ? [name, ...keys.split('][')] : [key];
  }

  function nested(sent: Fields): Fields {
    const fields: Fields = Object.create(null);
    for (const [key, value] of Object.entries(sent))
      if (!put(fields, pathOf(key), value)) fields[key] = value;
    return fields;
  }

  return (sent) => {
    const fields = { ...(objects.length > 0 ? nested(sent) : sent) };
    for (const [name, decode] of decoders) {
      if (Object.hasOwn(fields, name) && fields[name] !== undefined)
        fields[name] = decode(fields[name]);
    }
    return fields;
  };
}
