import { type Queries, rowsOf } from '../../db/database.js';
import type { KindModel, StoredRecord } from '../../model/kind-model.js';
import { isUuid } from '../../model/refs.js';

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

/** Scripts without letter case often have no spaces between words either. */
const letter = String.raw`[\p{Cased}\p{N}]`;

function matcherOf({ text, isEmail, isDistinctive }: Identifier): RegExp {
  const [before, after] = isEmail ? [String.raw`[\w.+-]`, String.raw`[.-]?\w`] : [letter, letter];
  // "May" and "Open" are names too, so a single word must have the same case.
  return new RegExp(
    `(?<!${before})${RegExp.escape(text)}(?!${after})`,
    isDistinctive ? 'giu' : 'gu',
  );
}

/** JSON that is stored as text, such as a refusal. Its escapes would hide a name. */
function objectIn(text: string): object | undefined {
  try {
    return text.startsWith('{"') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives a function that replaces the identifiers in every string of a value. It keeps what has none as it is. */
export function redactor(identifiers: readonly Identifier[], personId: string) {
  // Each person gets another, and an email stays one, so that unique indexes and formats still hold.
  const mark = personId.slice(-8);
  const replacements = identifiers.map(
    (one) =>
      [
        matcherOf(one),
        one.isEmail ? `erased-${mark}@example.invalid` : `[erased ${mark}]`,
      ] as const,
  );
  return function redact<T>(value: T): T {
    if (typeof value === 'string' && !isUuid(value)) {
      const stored = objectIn(value);
      if (!stored)
        return replacements.reduce(
          (text, [found, by]) => text.replace(found, by),
          value as string,
        ) as T;
      const next = redact(stored);
      return next === stored ? value : (JSON.stringify(next) as T);
    }
    const isPlain =
      typeof value === 'object' && value && Object.getPrototypeOf(value) === Object.prototype;
    if (!isPlain && !Array.isArray(value)) return value;
    const entries = Object.entries(value as object);
    // A key is data where it is an email or a full name, as in a map by person.
    const next = entries.map(([key, inner]) => [
      /[@\s]/.test(key) ? redact(key) : key,
      redact(inner),
    ]);
    if (next.every(([key, inner], at) => key === entries[at]?.[0] && inner === entries[at]?.[1]))
      return value;
    return (isPlain ? Object.fromEntries(next) : next.map(([, inner]) => inner)) as T;
  };
}
