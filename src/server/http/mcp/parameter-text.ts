// Writes a parameter's value as text: the reverse of `contract/text-values.ts`.

import { isObject } from '../../../protocol/index.js';
import type { Parameter } from '../../contract/document.js';
import { isSpread } from '../../contract/parameters.js';
import { separatorOf } from '../../contract/text-values.js';

/** Thrown with what is wrong; the caller adds the argument. */
export class Unwritable extends Error {}

/** A number that JavaScript cannot hold is read as Infinity. JSON would make it null, and so clear a field. */
export const exactJson = (value: unknown) =>
  JSON.stringify(value, (key, member) => {
    if (typeof member !== 'number' || Number.isFinite(member)) return member;
    throw new Unwritable(`has too large a number in ${JSON.stringify(key.slice(0, 100))}`);
  });

export function scalarText(value: unknown): string {
  const isText = typeof value === 'string' && value.isWellFormed();
  if (isText || typeof value === 'boolean' || Number.isFinite(value)) return String(value);
  throw new Unwritable('must be valid text, a number or a boolean; leave it out if you have none');
}

const separators: Record<string, string> = { spaceDelimited: ' ', pipeDelimited: '|' };

/** The value as one text. */
export function textOf(parameter: Parameter, value: unknown): string {
  if (parameter.content) return exactJson(value);
  if (!Array.isArray(value)) return scalarText(value);
  const separator = separators[parameter.style ?? ''] ?? ',';
  const items = value.map(scalarText);
  if (items.some((item) => item.includes(separator)))
    throw new Unwritable(`cannot hold "${separator}" in an item, because that separates the items`);
  return items.join(separator);
}

type Pair = [name: string, text: string];

/** `{ size: { min: 1 } }` under `filter` is `filter[size][min]=1`. */
function nestedPairs(name: string, value: unknown): Pair[] {
  if (!isObject(value)) return [value].flat().map((item) => [name, scalarText(item)]);
  return Object.entries(value).flatMap(([key, member]) => {
    if (/[[\]]/.test(key)) throw new Unwritable('cannot have [ or ] in the name of a field');
    return nestedPairs(`${name}[${scalarText(key)}]`, member);
  });
}

export function queryPairs(parameter: Parameter, value: unknown): Pair[] {
  const { name, content, style } = parameter;
  // The server reads a spread object in this form too, in which a field cannot pass for another parameter.
  const isNested = style === 'deepObject' || isSpread(parameter);
  const isRepeated = Array.isArray(value) && !separatorOf(parameter);
  return !content && (isNested || isRepeated)
    ? nestedPairs(name, value)
    : [[name, textOf(parameter, value)]];
}
