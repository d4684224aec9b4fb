import { camelCase, kebabCase, noCase, pascalCase, snakeCase } from 'change-case';
import pluralize from 'pluralize';
import { SetupError } from '../../server/app/cli-entry.js';

/** One name, as each kind of file spells it. */
export interface Name {
  camel: string;
  pascal: string;
  kebab: string;
  snake: string;
  words: string;
}

/** Two such names fit into an index's name, which PostgreSQL cuts at 63 bytes. */
const longestName = 29;

export function nameOf(text: string, what: string): Name {
  if (!/^[a-z][a-z\d]*([-_ ][a-z\d]+)*$/i.test(text))
    throw new SetupError(
      `"${text}" cannot name a ${what}. Begin with a letter, and use a to z, digits, dashes and underscores.`,
    );
  const merge = { mergeAmbiguousCharacters: true };
  const [camel, pascal] = [camelCase(text, merge), pascalCase(text, merge)];
  const name = { camel, pascal, kebab: kebabCase(camel), snake: snakeCase(camel) };
  if (name.snake.length > longestName)
    throw new SetupError(
      `"${text}" is too long for a ${what}: the most is ${longestName} characters.`,
    );
  return { ...name, words: noCase(camel) };
}

/** Takes either number, unless `plural` is given. */
export function singularAndPlural(text: string, plural?: string): [one: Name, many: Name] {
  const given = nameOf(text, 'resource');
  if (plural) return [given, nameOf(plural, 'resource')];
  const one = pluralize.singular(given.words);
  return [nameOf(one, 'resource'), nameOf(pluralize.plural(one), 'resource')];
}

const keywords = `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package
  private protected public return static super switch this throw true try typeof undefined var void while with yield`;

export const isKeyword = (name: string) => keywords.split(/\s+/).includes(name);
