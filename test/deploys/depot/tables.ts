import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { recordColumns, recordKeys } from 'pawl/server';

export const cratesTable = pgTable(
  'crates',
  { ...recordColumns(), name: text('name').notNull(), weight: integer('weight').notNull() },
  recordKeys,
);

export const docksTable = pgTable('docks', recordColumns(), recordKeys);
