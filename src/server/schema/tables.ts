import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  customType,
  index,
  jsonb,
  pgSchema,
  primaryKey,
  text,
  uuid,
} from 'drizzle-orm/pg-core';
import { instant, tenantColumn, xid8 } from '../model/columns.js';

export const pawl = pgSchema('pawl');

/** One row, about the database as a whole. */
export const installation = pawl.table('installation', {
  sole: boolean('sole').primaryKey().default(true),
  /** The id of the current epoch. */
  epoch: uuid('epoch').notNull().default(sql`gen_random_uuid()`),
  /** Signs cursors and clocks. */
  secret: text('secret').notNull(),
  /** The cluster, timeline and database that the epoch belongs to. */
  home: text('home').notNull(),
  /** The run of the database's server that the epoch belongs to. */
  run: text('run'),
  /** A digest of the policies and triggers that are installed. */
  guards: text('guards'),
  /** The floor: no record's next version is below it. */
  firstVersion: bigint('first_version', { mode: 'number' }).notNull().default(1),
  prunedAt: instant('pruned_at').notNull().default(sql`now()`),
});

const lsn = customType<{ data: string }>({ dataType: () => 'pg_lsn' });

/** The ended epochs whose commits are known to have survived, up to a place in the write-ahead log. */
export const epochs = pawl.table('epochs', {
  id: uuid('id').primaryKey(),
  endLsn: lsn('end_lsn').notNull(),
  endedAt: instant('ended_at').notNull().default(sql`now()`),
});

/** Ids that stay taken. */
export const deletedIds = pawl.table(
  'deleted_ids',
  { id: uuid('id').notNull(), tenantId: tenantColumn(), relation: text('relation').notNull() },
  (t) => [primaryKey({ columns: [t.tenantId, t.relation, t.id] })],
);

/** The values that decided who saw a record, before they changed. */
export const pastRows = pawl.table(
  'past_rows',
  {
    id: bigint('id', { mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    tenantId: tenantColumn(),
    /** A kind, or a table that a kind's rule joins. */
    source: text('source').notNull(),
    /** The record's id, or the value by which the row is joined. */
    key: text('key').notNull(),
    stamp: xid8('stamp').notNull().default(sql`pg_current_xact_id()`),
    at: instant('at').notNull().default(sql`now()`),
    image: jsonb('image').notNull(),
    /** For a joined table: these values came then, and did not go. */
    added: boolean('added').notNull(),
  },
  (t) => [
    primaryKey({ name: 'past_rows_pk', columns: [t.key, t.tenantId, t.source, t.stamp, t.id] }),
    // Partial, so that a lookup by key never takes it.
    index('past_rows_by_stamp').on(t.tenantId, t.source, t.stamp, t.id).where(sql`id > 0`),
  ],
);

/** The newest past row of a source that is no longer kept. A cursor from before it must reset. */
export const horizons = pawl.table(
  'horizons',
  { tenantId: tenantColumn(), kind: text('kind').notNull(), stamp: xid8('stamp').notNull() },
  (t) => [primaryKey({ columns: [t.tenantId, t.kind] })],
);
