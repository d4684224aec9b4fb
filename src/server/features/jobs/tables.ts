import { sql } from 'drizzle-orm';
import { bigint, index, integer, json, text } from 'drizzle-orm/pg-core';
import { instant, tenantColumn } from '../../model/columns.js';
import { pawl } from '../../schema/tables.js';

export const jobs = pawl.table(
  'jobs',
  {
    id: bigint('id', { mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    tenantId: tenantColumn(),
    name: text('name').notNull(),
    payload: json('payload'),
    correlationId: text('correlation_id').notNull(),
    /** When it is due, or while it runs, when its lease ends. Null once it has failed for good. */
    runAt: instant('run_at').default(sql`now()`),
    attempts: integer('attempts').notNull().default(0),
    lastError: text('last_error'),
  },
  (t) => [index('jobs_due').on(t.runAt)],
);
