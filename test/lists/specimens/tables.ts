import {
  bigint,
  boolean,
  char,
  date,
  doublePrecision,
  jsonb,
  numeric,
  pgEnum,
  pgTable,
  real,
  smallint,
  text,
  time,
  timestamp,
  uuid,
  varchar,
} from 'drizzle-orm/pg-core';
import { listIndex, recordColumns, recordKeys, sortKey } from 'pawl/server';

/** In another order than the contract's. */
export const urgency = pgEnum('urgency', ['high', 'low', 'medium']);

export const specimensTable = pgTable(
  'specimens',
  {
    ...recordColumns(),
    ownerId: uuid('owner_id'),
    shelfId: uuid('shelf_id'),
    name: text('name').notNull(),
    nameSortKey: sortKey('name'),
    label: varchar('label', { length: 400 }),
    country: char('country', { length: 3 }),
    code: text('code'),
    urgency: urgency('urgency'),
    price: numeric('price', { precision: 30, scale: 4 }),
    serial: bigint('serial', { mode: 'bigint' }),
    legs: smallint('legs').notNull(),
    weight: real('weight'),
    length: doublePrecision('length'),
    alive: boolean('alive'),
    foundOn: date('found_on'),
    fedAt: time('fed_at'),
    seenAt: timestamp('seen_at', { withTimezone: true, mode: 'string' }),
    boxedAt: timestamp('boxed_at'),
    extra: jsonb('extra'),
    secret: text('secret'),
  },
  (t) => [...recordKeys(t), listIndex(t, t.nameSortKey), listIndex(t, t.shelfId)],
);
