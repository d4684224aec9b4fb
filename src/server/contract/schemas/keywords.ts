// The keywords that the kernel adds to Ajv. `request-schema.ts` says where each is used.

import type { KeywordDefinition } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { isObject } from '../../../protocol/index.js';
import { hexPattern, isUuid } from '../../model/refs.js';

const mostDepth = 32;

function isStorable(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return !value.includes('\0') && value.isWellFormed();
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  if (depth >= mostDepth) return false;
  return Object.entries(value).every(
    ([key, member]) => isStorable(key) && isStorable(member, depth + 1),
  );
}

const uuidV7 = hexPattern('xxxxxxxx-xxxx-7xxx-[89abAB]xxx-xxxxxxxxxxxx');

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

interface Place {
  parentData: Record<string | number, unknown> | undefined;
  parentDataProperty: string | number;
}

/** A keyword that checks a value and may put a normal form in its place. */
function keyword(
  name: string,
  message: string,
  check: (value: unknown, put: (normal: unknown) => true) => boolean,
) {
  const validate = (value: unknown, place?: Place) =>
    check(value, (normal) => {
      if (place?.parentData) place.parentData[place.parentDataProperty] = normal;
      return true;
    });
  return {
    keyword: name,
    schema: false,
    modifying: true,
    errors: false,
    error: { message },
    validate,
  } satisfies KeywordDefinition;
}

export const keywords: KeywordDefinition[] = [
  {
    keyword: 'storable',
    schema: false,
    errors: false,
    error: {
      message: `must hold no NUL, broken Unicode or number too large to keep exactly, and nest at most ${mostDepth} deep`,
    },
    validate: (value: unknown) => isStorable(value),
  },
  keyword(
    'uuid',
    'must be a UUID',
    (id, put) => typeof id !== 'string' || (isUuid(id) && put(id.toLowerCase())),
  ),
  keyword('newId', 'must be a UUIDv7; leave it out to have one minted', (id, put) => {
    if (id === null || id === '') return put(undefined);
    return id === undefined || (typeof id === 'string' && uuidV7.test(id) && put(id.toLowerCase()));
  }),
  // In the form that the database gives back, so that a repeat of a write changes nothing. It checks
  // the format itself, because Ajv's check would come after the rewriting.
  keyword(
    'instant',
    'must be an RFC 3339 time with an offset, such as 2027-03-01T10:00:00Z',
    (text, put) => {
      if (typeof text !== 'string') return true;
      if (!isDateTime(text)) return false;
      if (normalInstant.test(text)) return true;
      const instant = new Date(text.replace(/(:\d\d(?:\.\d+)?[+-]\d\d)$/, '$1:00'));
      const year = instant.getUTCFullYear();
      return year >= 1 && year <= 9999 && put(instant.toISOString());
    },
  ),
  {
    keyword: 'decimalStep',
    type: 'number',
    errors: false,
    error: { message: ({ schema }) => `must be a multiple of ${schema}` },
    validate: isMultiple,
  },
  {
    keyword: 'distinct',
    type: 'array',
    schema: false,
    errors: false,
    error: { message: 'must not have the same item twice' },
    validate: areDistinct,
  },
  {
    keyword: 'fileOfBytes',
    errors: false,
    error: {
      message: ({ schema: [least, most] }) =>
        `must be a file${least ? ` of at least ${least} bytes` : ''}${most === undefined ? '' : ` of at most ${most} bytes`}`,
    },
    validate: ([least = 0, most = Infinity]: number[], file: unknown) =>
      file instanceof File && file.size >= least && file.size <= most,
  },
  { keyword: 'counted', schema: false, errors: false, validate: countVisit },
];
