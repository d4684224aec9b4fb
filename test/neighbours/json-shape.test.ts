import { expect, test } from 'vitest';
import { measureJson } from '../../src/server/http/json-shape.js';

const measure = (text) => measureJson(Buffer.from(text), 16 * 1024 * 1024);
const list = (count, item) => `[${Array.from({ length: count }, (_, n) => item(n))}]`;

test.each([
  ['brackets and quotes inside strings', () => JSON.stringify({ text: '\\"[{:'.repeat(1000) })],
  ['nesting at the limit', () => '[{"a":'.repeat(32) + '}]'.repeat(32)],
  ['half a million points', () => list(500_000, (n) => `{"lat":${n % 90},"lon":2,"ele":3}`)],
])('%s passes', (_, text) => {
  expect(measure(text())).toEqual(expect.any(Number));
});

test.each([
  ['nest at most 64 deep', () => '['.repeat(65)],
  ['at most 2097152 objects', () => list(2 ** 21, () => '{}')],
  ['different field names', () => list(140_000, (n) => `{"k${n}":0}`)],
  [
    'different field names',
    () => list(140_000, (n) => `{"a${n % 400}":0,"b${Math.floor(n / 400)}":0}`),
  ],
])('a body past its limit is told that it may "%s"', (limit, text) => {
  expect(measure(text())).toMatchObject({ status: 413, detail: expect.stringContaining(limit) });
});
