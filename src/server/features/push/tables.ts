import { sql } from 'drizzle-orm';
import { bigint, boolean, index, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { instant, tenantColumn } from '../../model/columns.js';
import { pawl } from '../../schema/tables.js';

/** The first outcome of each pushed mutation, which every repeat gets. */
export const outcomes = pawl.table(
  'outcomes',
  {
    deviceId: uuid('device_id').notNull(),
    id: uuid('id').notNull(),
    tenantId: tenantColumn(),
    at: instant('at').notNull().default(sql`now()`),
    recordId: uuid('record_id'),
    /** The version that a later mutation's `after` stands for. */
    version: bigint('version', { mode: 'number' }),
    /** The refusal as JSON; null if it was applied. Text, because it may quote a NUL. */
    problem: text('problem'),
    /** It has raised its review item. */
    reviewed: boolean('reviewed'),
  },
  (t) => [
    primaryKey({ columns: [t.deviceId, t.id, t.tenantId] }),
    index('outcomes_by_age').using('brin', t.at),
  ],
);

/** The ids that a device failed to create, until it creates them after all. */
export const refusedCreates = pawl.table(
  'refused_creates',
  {
    deviceId: uuid('device_id').notNull(),
    id: uuid('id').notNull(),
    tenantId: tenantColumn(),
    at: instant('at').notNull().default(sql`now()`),
  },
  (t) => [primaryKey({ columns: [t.deviceId, t.id, t.tenantId] })],
);

/** What devices have spent without asking the server, for the recount of their caps. */
export const spends = pawl.table(
  'spends',
  {
    deviceId: uuid('device_id').notNull(),
    tenantId: tenantColumn(),
    operation: text('operation').notNull(),
    at: instant('at').notNull(),
    amount: bigint('amount', { mode: 'number' }).notNull(),
  },
  (t) => [index('spends_by_device').on(t.deviceId, t.operation, t.at)],
);
