import { index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { expect, test } from 'vitest';
import {
  lossesBetween,
  parseRename,
  statementsBetween,
} from '../../src/cli/project/migrations/changes.js';
import { drizzleKit } from '../../src/cli/project/migrations/drizzle-kit.js';

const snapshotOf = (...tables) => drizzleKit().generateDrizzleJson({ ...tables });
const before = snapshotOf(
  pgTable('pets', { name: text('name'), age: text('age') }, (t) => [index('named').on(t.name)]),
  pgTable('toys', { name: text('name') }),
);
const after = snapshotOf(
  pgTable('pets', { label: text('label'), age: integer('age') }),
  pgTable('games', { name: text('name') }),
);

test('a dropped column, a dropped table and a new type all count as touching data', () => {
  expect(lossesBetween(before, after)).toMatchObject([
    { name: 'pets.name', added: ['label'] },
    { name: 'pets.age', newType: 'integer' },
    { name: 'toys', isTable: true },
  ]);
  expect(lossesBetween(snapshotOf(), after)).toEqual([]);
});

test('a change that both adds and drops needs no prompt, and drops an index before its column', async () => {
  expect((await statementsBetween(before, after)).join('\n')).toMatch(
    /CREATE TABLE "games".*DROP INDEX "named".*ADD COLUMN "label".*DROP TABLE "toys".*DROP COLUMN "name"/s,
  );
});

test('a rename names a table, with or without its schema', () => {
  expect(parseRename('shop.pets.name=label')).toEqual({
    table: 'shop.pets',
    from: 'name',
    to: 'label',
  });
  expect(() => parseRename('name=label')).toThrow('TABLE.OLD=NEW');
});
