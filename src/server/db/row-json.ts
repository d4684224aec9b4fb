import { freeze } from '../../protocol/index.js';
import type { FieldMap } from './table-map.js';

/** More of a row: SQL that gives JSON, and how to read that. */
export interface Nested {
  key: string;
  select: string;
  decode(json: unknown): unknown;
  decodeFrozen?(json: unknown): unknown;
}

/** Compiled, because V8 builds and freezes a literal many times faster than an object filled in a loop. */
function decoderFor<Row>(
  fields: readonly (FieldMap | Nested)[],
  frozen: boolean,
): (json: unknown) => Row {
  const members = fields.map(({ key, decode }, index) => {
    const value = `values[${index}]`;
    const decoded = `${value} === null ? null : ${frozen ? 'freeze' : ''}(decoders[${index}](${value}))`;
    return `${JSON.stringify(key)}: ${decode ? decoded : value}`;
  });
  const decoders = fields.map(
    (field) => (frozen && 'decodeFrozen' in field && field.decodeFrozen) || field.decode,
  );
  const body = `return (values) => ${frozen ? 'Object.freeze' : ''}({ ${members} })`;
  return new Function('decoders', 'freeze', body)(decoders, freeze);
}

/**
 * Loads a row as one JSON array, which PostgreSQL writes and Node parses much faster than an object
 * that repeats every key. Gives the SQL, and the functions that make the object. A write needs it frozen.
 */
export const rowJson = <Row>(fields: readonly (FieldMap | Nested)[]) => ({
  select: `json_build_array(${fields.map((field) => field.select)})`,
  decode: decoderFor<Row>(fields, false),
  decodeFrozen: decoderFor<Row>(fields, true),
});
