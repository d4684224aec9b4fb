import { index, json, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import {
  belongsTo,
  childColumns,
  childKeys,
  recordColumns,
  recordKeys,
  tenantColumn,
  versionColumn,
} from 'pawl/server';

export const projectsTable = pgTable(
  'projects',
  {
    ...recordColumns(),
    version: versionColumn(),
    parentId: uuid('parent_id'),
    title: text('title'),
  },
  (t) => [...recordKeys(t), index('projects_by_parent').on(t.parentId)],
);

export const contactsTable = pgTable(
  'contacts',
  { ...recordColumns(), fullName: text('full_name'), mail: text('mail') },
  (t) => recordKeys(t),
);

export const tasksTable = pgTable(
  'tasks',
  {
    ...recordColumns(),
    version: versionColumn(),
    ownerId: uuid('owner_id').notNull(),
    areaId: uuid('area_id'),
    projectId: uuid('project_id'),
    contactId: uuid('contact_id'),
    watcherIds: uuid('watcher_ids').array(),
    calls: json('calls'),
    title: text('title'),
  },
  (t) => [...recordKeys(t), index('tasks_by_project').on(t.projectId)],
);

export const stepsTable = pgTable(
  'task_steps',
  {
    ...childColumns(),
    taskId: uuid('task_id').notNull(),
    withId: uuid('with_id'),
    text: text('text'),
  },
  (t) => childKeys(t, t.taskId, tasksTable),
);

export const invoicesTable = pgTable(
  'invoices',
  {
    ...recordColumns(),
    ownerId: uuid('owner_id').notNull(),
    projectId: uuid('project_id'),
    taskId: uuid('task_id'),
    contactId: uuid('contact_id'),
  },
  (t) => [...recordKeys(t), belongsTo(t, t.contactId, contactsTable)],
);

export const lettersTable = pgTable('letters', {
  tenantId: tenantColumn(),
  lines: text('lines').array(),
  data: json('data'),
});
