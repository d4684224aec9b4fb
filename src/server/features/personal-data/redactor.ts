import { isUuid } from '../../model/refs.js';
import type { Identifier } from './identifiers.js';

/** Changes the strings in a value, which is stored under the name `field`. What it does not change stays the same object. */
export type Redact = <T>(value: T, field?: string) => T;

/** Scripts without letter case often have no spaces between words either. */
const letter = String.raw`[\p{Cased}\p{N}]`;

const isFullName = ({ text, isDistinctive }: Identifier) =>
  isDistinctive && /\s/.test(text) && /\p{L}/u.test(text);

/** What must not come before and after it. A word or a number may also be a part of an id, an address or a path. */
function boundariesOf(one: Identifier): [string, string] {
  if (one.isEmail) return [String.raw`[\w.+-]`, String.raw`[.-]?\w`];
  return isFullName(one) ? [letter, letter] : [`${letter}[-_./@]?`, `[-_./@]?${letter}`];
}

function matcherOf(one: Identifier, anyCase: boolean): RegExp {
  const [before, after] = boundariesOf(one);
  // "Walk In" and "May" are names too, and "walk in" and "may" are not.
  const spellings = isFullName(one) ? [one.text, one.text.toUpperCase()] : [one.text];
  const pattern = spellings.map((text) => RegExp.escape(text)).join('|');
  return new RegExp(`(?<!${before})(?:${pattern})(?!${after})`, anyCase ? 'giu' : 'gu');
}

/** It is no longer than the identifier, so that a field's limit still holds, and an email stays one. */
function replacementOf({ text, isEmail }: Identifier, personId: string): string {
  const [mark, { length }] = [personId.slice(-8), [...text]];
  const choices = isEmail
    ? [`erased-${mark}@example.invalid`, 'erased@x.invalid', 'x@x.invalid', 'x@x.x']
    : [`[erased ${mark}]`, '[erased]'];
  return choices.find((choice) => choice.length <= length) ?? '*'.repeat(length);
}

const codeField = /(code|sku)s?$/i;
const proseField =
  /(name|title|label|note|text|description|detail|comment|message|resolution|phone)s?$/i;

/** A program may read it, as it does `EUR` or `Europe/Paris`. */
const looksLikeCode = (text: string, field: string) =>
  /^[!-~]+$/.test(text) && !proseField.test(field);

/** JSON that is stored as text, such as a refusal. Its escapes would hide a name. */
function objectIn(text: string): object | undefined {
  try {
    return text.startsWith('{"') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function inEveryString(change: (text: string, field: string) => string): Redact {
  return function redact<T>(value: T, field = ''): T {
    if (typeof value === 'string' && !isUuid(value)) {
      const stored = objectIn(value);
      if (!stored) return change(value, field) as T;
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
      redact(inner, isPlain ? key : field),
    ]);
    if (next.every(([key, inner], at) => key === entries[at]?.[0] && inner === entries[at]?.[1]))
      return value;
    if (!isPlain) return next.map(([, inner]) => inner) as T;
    // Two keys may get the same replacement, and neither value may be lost.
    const object: Record<string, unknown> = Object.create(null);
    for (let [key, inner] of next) {
      while (key in object) key += '*';
      object[key] = inner;
    }
    return { ...object } as T;
  };
}

/** Replaces the identifiers, except in codes. */
export function redactor(identifiers: readonly Identifier[], personId: string): Redact {
  const rules = identifiers.map((one) => ({
    isEmail: one.isEmail,
    found: matcherOf(one, one.isEmail),
    by: replacementOf(one, personId),
  }));
  return inEveryString((text, field) => {
    if (codeField.test(field)) return text;
    const isCode = looksLikeCode(text, field);
    return rules.reduce(
      (next, { isEmail, found, by }) => (isCode && !isEmail ? next : next.replace(found, by)),
      text,
    );
  });
}

/** Tells whether a value has one of the identifiers, also in a code or in a letter case that is not replaced. */
export function detector(identifiers: readonly Identifier[]): (value: unknown) => boolean {
  const matchers = identifiers.map((one) => matcherOf(one, one.isDistinctive));
  const without = inEveryString((text) =>
    matchers.reduce((next, found) => next.replace(found, ''), text),
  );
  return (value) => without(value) !== value;
}
