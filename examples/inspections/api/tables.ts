import { date, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import {
  childColumns,
  childKeys,
  listIndex,
  recordColumns,
  recordKeys,
  versionColumn,
} from 'pawl/server';
import type { Question } from './questions.js';

export const regionsTable = pgTable(
  'regions',
  { ...recordColumns(), name: text('name').notNull() },
  (t) => recordKeys(t),
);

/** A row's id is the member's user id. */
export const membersTable = pgTable(
  'region_members',
  { ...childColumns(), regionId: uuid('region_id').notNull() },
  (t) => [...childKeys(t, t.regionId, regionsTable), index('region_members_by_user').on(t.id)],
);

export const sitesTable = pgTable(
  'sites',
  { ...recordColumns(), regionId: uuid('region_id').notNull(), name: text('name').notNull() },
  (t) => [...recordKeys(t), index('sites_by_region').on(t.regionId, t.ordinal)],
);

export const inspectionsTable = pgTable(
  'inspections',
  {
    ...recordColumns(),
    version: versionColumn(),
    siteId: uuid('site_id').notNull(),
    inspectorId: uuid('inspector_id').notNull(),
    title: text('title').notNull(),
    dueOn: date('due_on').notNull(),
    status: text('status', { enum: ['open', 'submitted', 'approved'] }).notNull(),
    approverId: uuid('approver_id'),
    questions: jsonb('questions').$type<Question[]>().notNull(),
  },
  (t) => [
    ...recordKeys(t, t.updatedAt),
    index('inspections_by_site').on(t.siteId, t.ordinal),
    listIndex(t, t.dueOn),
  ],
);
