import { sql } from 'drizzle-orm';
import { bigint, index, json, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { instant, recordColumns, recordKeys, tenantColumn } from '../../model/columns.js';
import { pawl } from '../../schema/tables.js';

/** A row for each record that a mutation changed. */
export const trail = pawl.table(
  'trail',
  {
    id: bigint('id', { mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    tenantId: tenantColumn(),
    kind: text('kind').notNull(),
    recordId: uuid('record_id').notNull(),
    operation: text('operation').notNull(),
    userId: uuid('user_id'),
    deviceId: uuid('device_id'),
    correlationId: text('correlation_id').notNull(),
    at: instant('at').notNull().default(sql`now()`),
    madeAt: instant('made_at'),
    version: bigint('version', { mode: 'number' }),
    /** The changed fields. `before` is null for a create, and `after` for a delete. */
    before: json('before').$type<Record<string, unknown>>(),
    after: json('after').$type<Record<string, unknown>>(),
    /** Of a device's create: tells its identical repeat from another create with that id. */
    digest: text('digest'),
    /** The record's scope columns at the time, for a kind that has some. */
    scope: json('scope').$type<Record<string, string>>(),
  },
  (t) => [
    primaryKey({ columns: [t.tenantId, t.id] }),
    index('trail_by_record').on(t.recordId, t.id),
    index('trail_by_user').on(t.userId, t.id),
    index('trail_by_time').on(t.tenantId, t.at, t.id),
  ],
);

export const reviewItems = pawl.table(
  'review_items',
  {
    ...recordColumns(),
    type: text('type').notNull(),
    detail: text('detail').notNull(),
    operation: text('operation').notNull(),
    recordId: uuid('record_id'),
    deviceId: uuid('device_id'),
    data: json('data').$type<Record<string, unknown>>().notNull(),
    resolvedAt: instant('resolved_at'),
    resolvedBy: uuid('resolved_by'),
    resolution: text('resolution'),
  },
  (t) => recordKeys(t),
);
