import { numeric, pgTable, varchar } from 'drizzle-orm/pg-core';
import { expect, test } from 'vitest';
import { mapTable } from '../../src/server/db/table-map.js';

const table = mapTable(
  pgTable('sized', {
    rate: numeric({ precision: 5, scale: 2 }),
    free: numeric(),
    code: varchar({ length: 2 }),
  }),
);

test.each([
  ['rate', '-0999.990', undefined],
  ['rate', '.5', undefined],
  ['rate', '7.126', 'must have at most 2 decimals'],
  ['rate', '1000', 'must be below 1000'],
  ['free', '123456789.123456789', undefined],
  ['free', 'abc', 'must be a decimal number'],
  ['free', '', 'must be a decimal number'],
  ['code', '🚲🚲', undefined],
  ['code', 'abc', 'must have at most 2 characters'],
])('the column %s says of %j: %s', (key, value, detail) => {
  expect(table.field(key).columnError(value)).toBe(detail);
});
