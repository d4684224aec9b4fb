import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { recordColumns, recordKeys } from 'pawl/server';

export const petsTable = pgTable(
  'pets',
  {
    ...recordColumns(),
    name: text('name').notNull(),
    price: integer('price').notNull(),
    nickname: text('nickname'),
  },
  (t) => recordKeys(t),
);

export const usersTable = pgTable(
  'users',
  {
    ...recordColumns(),
    username: text('username').notNull(),
  },
  (t) => recordKeys(t),
);
