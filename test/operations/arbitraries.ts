import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { contract } from '../support/examples.js';

const oneOf = (...values) => fc.constantFrom(...values);
const weighted = (...pairs) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const sampleIds = [...new Set(JSON.stringify(contract).match(/01900000-[\da-f-]{27}/g))];
const freshId = fc
  .uint8Array({ minLength: 16, maxLength: 16 })
  .map((random) => v7({ random, msecs: 1_800_000_000_000 }));

/** Text that a schema allows, and that SQL, arrays, JSON, XML or an object's prototype may trip over. */
const awkwardText = oneOf(
  '',
  ' ',
  "'",
  '"',
  '\\',
  '{a,b}',
  'NULL',
  '$1',
  '%',
  '<&>',
  '\n',
  '😀',
  '\\u0000',
  '__proto__',
  'constructor',
);

const junk = fc.oneof(
  oneOf(null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53, -(2 ** 63), 1e308, 5e-324, [], {}, [[]], [null]),
  oneOf(
    '\0',
    'a\ud800',
    'x'.repeat(20_000),
    '0000-01-01',
    '2027-02-30',
    '0000-01-01T00:00:00+23:59',
    '9999-12-31T23:59:60-23:59',
  ),
  oneOf(...sampleIds, `urn:uuid:${sampleIds[0]}`, sampleIds[0].toUpperCase()),
  awkwardText,
  fc.jsonValue({ maxDepth: 2 }),
);

const between = (min, max) =>
  fc.date({ min: new Date(min), max: new Date(max), noInvalidDate: true });
const instants = weighted(
  [3, between('2026-12-01', '2027-04-01')],
  [1, between('0001-01-01', '9999-12-31')],
  [1, oneOf(new Date('0001-01-01'), new Date('9999-12-31T23:59:59.999Z'))],
).map((date) => date.toISOString());

const formats = {
  uuid: weighted([3, oneOf(...sampleIds)], [1, freshId]),
  date: instants.map((text) => text.slice(0, 10)),
  'date-time': instants,
  email: fc.emailAddress(),
};

function textOf({ format, pattern, minLength = 0, maxLength = 200, ...schema }) {
  if (schema['x-new-id']) return weighted([4, freshId], [1, formats.uuid]);
  if (formats[format]) return formats[format];
  if (pattern) return fc.stringMatching(new RegExp(pattern));
  return fc.oneof(
    fc.string({ minLength, maxLength, unit: 'grapheme' }),
    awkwardText,
    fc.constant('é'.repeat(maxLength)),
  );
}

function numberOf({ minimum: min = -(2 ** 53 - 1), maximum: max = 2 ** 53 - 1 }, whole) {
  const any = whole ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true });
  const small = fc.integer({ min: 0, max: 5 }).map((n) => Math.min(Math.max(n, min), max));
  return fc.oneof(any, small, oneOf(min, max));
}

function objectOf({ properties = {}, required = [] }, example) {
  const fields = Object.entries(properties).map(([key, field]) => [
    key,
    valuesOf(field, example?.[key]),
  ]);
  // What the example leaves out is mostly left out, so that most requests get past the domain's checks.
  const sparse = fields.map(([key, values]) => [
    key,
    required.includes(key)
      ? values
      : weighted([example?.[key] === undefined ? 1 : 6, values], [2, fc.constant(undefined)]),
  ]);
  return fc.record(Object.fromEntries(sparse)).map((value) => JSON.parse(JSON.stringify(value)));
}

function ofType(type, schema, example) {
  if (type === 'object') return objectOf(schema, example);
  if (type === 'string') return textOf(schema);
  if (type === 'integer' || type === 'number') return numberOf(schema, type === 'integer');
  if (type === 'boolean') return fc.boolean();
  if (type === 'null') return fc.constant(null);
  if (type !== 'array') return junk;
  const { minItems: minLength = 0, maxItems = 4 } = schema;
  const maxLength = Math.max(minLength, Math.min(maxItems, 4));
  return fc.array(valuesOf(schema.items, example?.[0]), { minLength, maxLength });
}

/** Values that the schema allows. Each part is often the example's, which names real records. */
export function valuesOf({ allOf = [], ...own } = {}, example = undefined) {
  const schema = Object.assign({}, ...allOf, own);
  const generated = schema.enum
    ? oneOf(...schema.enum)
    : weighted(
        ...[schema.type]
          .flat()
          .map((type) => [type === 'null' ? 1 : 4, ofType(type, schema, example)]),
      );
  if (example === undefined || typeof example === 'object') return generated;
  return weighted([schema.format === 'uuid' ? 9 : 2, fc.constant(example)], [1, generated]);
}

function planted(value, [turn, ...rest], bad) {
  if (turn === undefined || typeof value !== 'object' || value === null) return bad;
  const keys = [...Object.keys(value), 'unknown'];
  const key = keys[turn % keys.length];
  return Object.assign(structuredClone(value), { [key]: planted(value[key], rest, bad) });
}

/** One time in `every`, a part of the value at any depth is junk or missing. */
export const sometimesBroken = (values, every) =>
  weighted(
    [every - 1, values],
    [
      1,
      fc
        .tuple(
          values,
          fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
          fc.option(junk, { nil: undefined }),
        )
        .map(([value, turns, bad]) => planted(value, turns, bad)),
    ],
  );

/** A document with a piece cut out of it and awkward text put in. */
export const damagedText = (text) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(8), awkwardText)
    .map(([at, length, put]) => text.slice(0, at) + put + text.slice(at + length));
