/** Only this many characters of a text decide its order, so that it fits an index and a cursor. */
const sortedChars = 200;

/** The part of a text that decides its order. */
export const sortedPart = (text: string) =>
  text.length > sortedChars
    ? [...text.slice(0, 2 * sortedChars)].slice(0, sortedChars).join('')
    : text;

/** Letters that sort otherwise than Unicode's decomposition suggests. */
const spelled: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ł: 'l',
  þ: 'th',
  ς: 'σ',
  й: 'й',
};

function foldLetter(letter: string): string {
  const lower = letter.toLowerCase();
  return spelled[lower] ?? lower.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
}

/**
 * Drops the case and accents of Latin, Greek, Cyrillic and Armenian letters: "Émile" gives "emile".
 * Texts are ordered by the code points of this. A locale's collation is not used, because those of
 * a database and a browser differ. The SQL function `pawl.sort_key` gives the same, and its results
 * are stored, so this must never change.
 */
export function foldText(text: string): string {
  const part = sortedPart(text);
  return /[^ -~]/.test(part)
    ? part.replace(/[A-Z\xc0-\u058f\u1e00-\u1fff]/g, foldLetter)
    : part.toLowerCase();
}

/** A text's key for `<`, which compares UTF-16 units. Surrogates move up, to give code point order. */
export const textKey = (text: string) =>
  foldText(text).replace(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < '\ue000' ? 0x2000 : -0x800)),
  );

/** Finds `part` as it is written, in any letter case. */
export const searchPattern = (part: string) =>
  new RegExp(part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu');

/** A field with `x-code` as it is stored, however it was typed or printed. */
export const normalCode = (code: string) => code.replace(/[ -]/g, '').toUpperCase();
