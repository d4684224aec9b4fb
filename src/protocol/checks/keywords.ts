// What the keywords that Pawl adds to Ajv do. The server and the generated checks call the same code.

import { fullFormats } from 'ajv-formats/dist/formats.js';
import { isObject } from '../merge-patch.js';
import { isUuid, uuidV7 } from './uuids.js';

export const mostDepth = 32;

/** With the `u` flag, a surrogate matches only where it lacks its partner. */
const nulOrBroken = /[\0\ud800-\udfff]/u;

function isStorable(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return !nulOrBroken.test(value);
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  if (depth >= mostDepth) return false;
  return Object.entries(value).every(
    ([key, member]) => isStorable(key) && isStorable(member, depth + 1),
  );
}

const { validate: isDateTime } = fullFormats['date-time'] as { validate(text: string): boolean };
const normalInstant = /^(?!0000)[\d-]{10}T\d\d:\d\d:[0-5]\d\.\d{3}Z$/;

/** A number as it is written: 19.99 is 1999 times ten to the -2. */
function decimalOf(value: number): [digits: bigint, exponent: number] {
  const [mantissa = '', exponent] = value.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return [BigInt(whole + fraction), Number(exponent) - fraction.length];
}

/** In decimal, because in binary 19.99 / 0.01 is no whole number. */
function isMultiple(step: number, value: number): boolean {
  const [[digits, exponent], [stepDigits, stepExponent]] = [decimalOf(value), decimalOf(step)];
  const scale = (from: number) => 10n ** BigInt(from - Math.min(exponent, stepExponent));
  return (digits * scale(exponent)) % (stepDigits * scale(stepExponent)) === 0n;
}

const inKeyOrder = (_: string, value: unknown) =>
  isObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Ajv would compare every item with every other, which takes minutes for a large array. */
const areDistinct = (items: unknown[]) =>
  new Set(
    items.map((item) => JSON.stringify(item, typeof item === 'object' ? inKeyOrder : undefined)),
  ).size === items.length;

/** One run of a validator, which Ajv passes to the keywords as `this`. */
export class Run {
  visits: Map<object, number> | undefined;
}

/** Where two options of a schema refer back to it, each level of a value doubles the work. */
export class TooManyVisits extends Error {}

const mostVisits = 64;

function countVisit(this: Run, value: unknown): true {
  if (typeof value !== 'object' || value === null) return true;
  this.visits ??= new Map();
  const count = (this.visits.get(value) ?? 0) + 1;
  if (count > mostVisits) throw new TooManyVisits();
  this.visits.set(value, count);
  return true;
}

type Parent = Record<string, unknown> | undefined;

/** Puts a value's normal form in its place. */
function put(parent: Parent, key: string, normal: unknown): true {
  if (parent) parent[key] = normal;
  return true;
}

/** RFC 3339 allows more spellings than the one that every engine's `Date` must read. */
function parseInstant(text: string): Date {
  const [, fraction = '', hours, minutes = '00'] =
    /^(?:\.(\d+))?(?:z|([+-]\d\d):?(\d\d)?)$/i.exec(text.slice(19)) ?? [];
  const time = `${text.slice(11, 19)}.${fraction.padEnd(3, '0').slice(0, 3)}`;
  return new Date(`${text.slice(0, 10)}T${time}${hours ? `${hours}:${minutes}` : 'Z'}`);
}

export const keywordChecks = {
  storable: isStorable,
  uuid: (id: unknown, parent: Parent, key: string) =>
    typeof id !== 'string' || (isUuid(id) && put(parent, key, id.toLowerCase())),
  newId(id: unknown, parent: Parent, key: string) {
    if (id === null || id === '') return put(parent, key, undefined);
    if (typeof id !== 'string') return id === undefined;
    return uuidV7.test(id) && put(parent, key, id.toLowerCase());
  },
  // In the form that the database gives back, so that a repeat of a write changes nothing. It checks
  // the format itself, because Ajv's check would come after the rewriting.
  instant(text: unknown, parent: Parent, key: string) {
    if (typeof text !== 'string') return true;
    if (!isDateTime(text)) return false;
    if (normalInstant.test(text)) return true;
    const instant = parseInstant(text);
    const year = instant.getUTCFullYear();
    return year >= 1 && year <= 9999 && put(parent, key, instant.toISOString());
  },
  decimalStep: isMultiple,
  distinct: areDistinct,
  counted: countVisit,
};
