import { freeze } from '../../protocol/index.js';
import type { FieldMap } from './table-map.js';

/** More of a row: SQL that gives JSON, and how to read that. */
export interface Nested {
  key: string;
  select: string;
  decode(json: unknown): unknown;
}

/**
 * Loads a row as one JSON array, which PostgreSQL writes and Node parses much faster than an object
 * that repeats every key. Gives the SQL, and the function that makes the frozen object.
 */
export function rowJson<Row>(fields: readonly (FieldMap | Nested)[]) {
  const members = fields.map(({ key, decode }, index) => {
    const value = `values[${index}]`;
    const decoded = `${value} === null ? null : freeze(decoders[${index}](${value}))`;
    return `${JSON.stringify(key)}: ${decode ? decoded : value}`;
  });
  // Compiled, because V8 builds and freezes a literal many times faster than an object filled in a loop.
  const compile = new Function(
    'decoders',
    'freeze',
    `return (values) => Object.freeze({ ${members} })`,
  );
  const decoders = fields.map((field) => field.decode);
  return {
    select: `json_build_array(${fields.map((field) => field.select)})`,
    decode: compile(decoders, freeze) as (json: unknown) => Row,
  };
}
