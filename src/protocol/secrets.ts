import { isObject } from './merge-patch.js';

/** A copy of a value without the fields of these names, at any depth. Dates and bytes stay as they are. */
export function withoutFields<T>(value: T, names: readonly string[]): T {
  if (names.length === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withoutFields(item, names)) as T;
  if (!isObject(value) || value instanceof Date || ArrayBuffer.isView(value)) return value;
  const kept = Object.entries(value).filter(([name]) => !names.includes(name));
  return Object.fromEntries(kept.map(([name, field]) => [name, withoutFields(field, names)])) as T;
}
