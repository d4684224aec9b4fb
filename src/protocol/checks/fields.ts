// Walks a value along its schema.

import { isObject } from '../merge-patch.js';
import type { Shape } from './shape.js';

export const pointerToken = (key: string) => key.replaceAll('~', '~0').replaceAll('/', '~1');

/** A copy with only the fields that the schema lists, and none that is `writeOnly`. */
export function readable(outer: Shape, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (outer.parts.length === 0) return value;
  if ('toJSON' in value && typeof value.toJSON === 'function')
    return readable(outer, value.toJSON());
  const shape = outer.narrowed(value);
  if (Array.isArray(value)) return value.map((item, index) => readable(shape.item(index), item));
  const fields: [string, unknown][] = [];
  for (const [key, member] of Object.entries(value)) {
    const field = shape.member(key);
    if (field && !field.is('writeOnly')) fields.push([key, readable(field, member)]);
  }
  return Object.fromEntries(fields);
}

/** Deletes the fields that have a mark, at any depth. The value need not be valid. */
export function deleteMarked(outer: Shape, value: unknown, mark: 'readOnly' | 'writeOnly'): void {
  if (typeof value !== 'object' || value === null || !outer.holds(mark)) return;
  const shape = outer.narrowed(value);
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) deleteMarked(shape.item(index), item, mark);
  if (!isObject(value)) return;
  for (const key of Object.keys(value)) {
    const field = shape.member(key);
    if (field?.is(mark)) delete value[key];
    else if (field) deleteMarked(field, value[key], mark);
  }
}

export interface Marked {
  /** What the keyword is set to. */
  mark: unknown;
  value: unknown;
  pointer: string;
}

/** The values, other than null, whose schema has a keyword. */
export function findMarked(root: Shape, body: unknown, keyword: string): Marked[] {
  const found: Marked[] = [];
  function visit(outer: Shape, value: unknown, pointer: string) {
    if (value === null || value === undefined) return;
    const shape = outer.narrowed(value);
    const mark = shape.get(keyword);
    if (mark !== undefined) found.push({ mark, value, pointer });
    else if (typeof value === 'object') {
      for (const key of Object.keys(value)) {
        const field = Array.isArray(value) ? shape.item(Number(key)) : shape.member(key);
        if (field?.holds(keyword))
          visit(field, value[key as never], `${pointer}/${pointerToken(key)}`);
      }
    }
  }
  if (root.holds(keyword)) visit(root, body, '');
  return found;
}
