import { searchPattern } from '../../../protocol/index.js';

let letters: string | undefined;

/** Every character that has another case. Unicode has none past its second plane. */
function casedLetters(): string {
  letters ??= Array.from({ length: 0x20000 }, (_, point) => String.fromCodePoint(point))
    .filter((char) => /[\p{Changes_When_Casemapped}\p{Changes_When_Casefolded}]/u.test(char))
    .join('');
  return letters;
}

function anyCaseOf(char: string): string {
  const cases = casedLetters().match(new RegExp(searchPattern(char), 'giu'));
  // Not a class, which would match single bytes in a database whose encoding is SQL_ASCII.
  if (cases) return `(?:${cases.join('|')})`;
  return /[!-/:-@[-`{-~]/.test(char) ? `\\${char}` : char;
}

/**
 * PostgreSQL's regular expression for what `searchPattern` finds. It spells out each letter's cases,
 * because what `ilike` and `~*` know of them depends on the database's locale.
 */
export const searchExpression = (part: string) => Array.from(part, anyCaseOf).join('');
