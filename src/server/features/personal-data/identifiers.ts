import { type Queries, rowsOf } from '../../db/database.js';
import type { KindModel, StoredRecord } from '../../model/kind-model.js';

/** A name, an email or a phone number that a person has, or once had. */
export interface Identifier {
  text: string;
  isEmail: boolean;
  /** It would not be there by chance: an email, a name of several words, or a long number. */
  isDistinctive: boolean;
}

function identifierOf(text: string): Identifier {
  const isEmail = /^\S+@\S+$/.test(text);
  return { text, isEmail, isDistinctive: isEmail || /\S\S\s+\S\S|\d{7}/.test(text) };
}

/** The values of a record's `personal` fields, as they are and as its trail has them. The longest come first. */
export async function readIdentifiers(
  tx: Queries,
  { name, personal }: KindModel,
  id: string,
  record: StoredRecord | undefined,
): Promise<Identifier[]> {
  const keys = personal.map(({ key }) => key);
  const past = await rowsOf<[string]>(tx, {
    text: `select distinct side ->> key from pawl.trail, unnest(array[before, after]) as side,
      json_array_elements_text($3::json) as key where record_id = $1::uuid and kind = $2`,
    values: [id, name, JSON.stringify(keys)],
  });
  const texts = [...keys.map((key) => record?.[key]), ...past.flat()]
    .flatMap((value) => (typeof value === 'string' ? [value.trim()] : []))
    // An initial or a dash identifies nobody. Two characters of Chinese do.
    .filter((text) => Buffer.byteLength(text) >= 3 && /[\p{L}\p{N}]/u.test(text));
  return [...new Set(texts)].sort((a, b) => b.length - a.length).map(identifierOf);
}

/** One character in any case. The database's locale may know no cases outside ASCII. */
function anyCase(char: string): string {
  // In JSON and in arrays these are escaped, maybe twice.
  if (/["\\\p{Cc}]/u.test(char)) return '.{1,8}';
  const cases = new Set(
    [char, char.toLowerCase(), char.toUpperCase()].filter((one) => [...one].length === 1),
  );
  if (cases.size > 1) return `[${[...cases].join('')}]`;
  return /[.*+?^${}()|[\]]/.test(char) ? `\\${char}` : char;
}

/** The parameter of `mayMention`. */
export const patternsOf = (identifiers: readonly Identifier[]) =>
  JSON.stringify(identifiers.map(({ text }) => [...text].map(anyCase).join('')));

/** SQL that holds for every row that has an identifier in one of `columns`, and for a few more. */
export const mayMention = (columns: readonly string[], patterns: string) =>
  `concat_ws(' ', ${["''", ...columns]}) ~ any(array(select json_array_elements_text(${patterns}::json)))`;
