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

/** A record may have become invisible to those who saw it: it was deleted, moved or unshared. */
export const departures = pawl.table(
  'departures',
  {
    id: bigint('id', { mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    tenantId: tenantColumn(),
    kind: text('kind').notNull(),
    recordId: uuid('record_id').notNull(),
    stamp: xid8('stamp').notNull().default(sql`pg_current_xact_id()`),
    at: instant('at').notNull().default(sql`now()`),
    /** The users who saw it; null for the whole tenant. */
    audience: uuid('audience').array(),
    /** Its scope columns, by key. */
    scope: jsonb('scope'),
  },
  (t) => [
    primaryKey({ columns: [t.tenantId, t.kind, t.stamp, t.id] }),
    index('departures_by_record').on(t.recordId),
  ],
);

/** The newest departure of a kind that is no longer kept. A cursor from before it must reset. */
export const horizons = pawl.table(
  'horizons',
  { tenantId: tenantColumn(), kind: text('kind').notNull(), stamp: xid8('stamp').notNull() },
  (t) => [primaryKey({ columns: [t.tenantId, t.kind] })],
);
