// Turns the text of paths, queries, headers and forms into the values that their schemas describe.
// Text that does not fit stays as it is, for the validator to refuse.

import { isObject } from '../merge-patch.js';
import { exactNumber, parseJson } from './exact-numbers.js';
import type { Shape } from './shape.js';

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
  if (isObject(value) && !(value instanceof Blob)) {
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

const mostDepth = 32;

/** How deep a JSON text nests. */
export function depthOf(json: string): number {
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

/** For a parameter with a `schema`. */
export const textDecoder = (shape: Shape, separator: RegExp | undefined) => (value: unknown) =>
  typed(value, shape, separator);

/** For a parameter with `content: application/json`. */
export function jsonDecoder(shape: Shape): (value: unknown) => unknown {
  // An array comes as one text, or as one for each item.
  const isList = shape.types?.includes('array');
  return (value) => {
    if (isObject(value)) return typed(value, shape);
    return isList ? [value].flat().flatMap(fromJson) : fromJson(value);
  };
}
