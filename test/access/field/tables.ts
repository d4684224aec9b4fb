import { sql } from 'drizzle-orm';
import { boolean, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import {
  belongsTo,
  childColumns,
  childKeys,
  instant,
  recordColumns,
  recordKeys,
  tenantColumn,
  versionColumn,
} from 'pawl/server';

const columns = () => ({ ...recordColumns(), title: text('title').notNull().default('') });

export const regions = pgTable('regions', columns(), (t) => recordKeys(t));

export const members = pgTable(
  'members',
  {
    ...columns(),
    regionId: uuid('region_id').notNull(),
    userId: uuid('user_id').notNull(),
    active: boolean('active').notNull().default(true),
  },
  (t) => [...recordKeys(t), belongsTo(t, t.regionId, regions)],
);

export const sites = pgTable(
  'sites',
  { ...columns(), regionId: uuid('region_id'), companyId: uuid('company_id') },
  (t) => recordKeys(t),
);

export const inspections = pgTable(
  'inspections',
  {
    ...columns(),
    version: versionColumn(),
    siteId: uuid('site_id').notNull(),
    assigneeId: uuid('assignee_id'),
  },
  (t) => recordKeys(t),
);

export const guests = pgTable(
  'guests',
  { ...childColumns(), inspectionId: uuid('inspection_id').notNull() },
  (t) => childKeys(t, t.inspectionId, inspections),
);

/** Neither a record's table nor a child's. */
export const readings = pgTable(
  'readings',
  { tenantId: tenantColumn(), inspectionId: uuid('inspection_id').notNull() },
  (t) => [belongsTo(t, t.inspectionId, inspections)],
);

export const photos = pgTable(
  'photos',
  { ...columns(), inspectionId: uuid('inspection_id').notNull() },
  (t) => [...recordKeys(t), belongsTo(t, t.inspectionId, inspections)],
);

export const reports = pgTable(
  'reports',
  {
    ...columns(),
    regionId: uuid('region_id').notNull(),
    authorId: uuid('author_id'),
    dueAt: instant('due_at').notNull().default(sql`now()`),
  },
  (t) => recordKeys(t, t.dueAt),
);
