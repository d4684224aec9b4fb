import { fileURLToPath } from 'node:url';
import { eq } from 'drizzle-orm';
import { defineKind, defineModule, list, mintId, write } from 'pawl/server';
import { readContract } from '../../../src/cli/contract/read-contract.js';
import * as tables from './tables.js';

const present = (record) => record;
const own = (table) => (viewer) => eq(table.ownerId, viewer.userId);

export const projects = defineKind({
  name: 'projects',
  table: tables.projectsTable,
  references: { parentId: { to: 'projects', onDelete: 'cascade' } },
  present,
});

export const contacts = defineKind({
  name: 'contacts',
  table: tables.contactsTable,
  personal: ['fullName', 'mail'],
  present,
});

export const taskOptions = {
  name: 'tasks',
  table: tables.tasksTable,
  children: { steps: { table: tables.stepsTable, parent: 'taskId' } },
  visibleTo: own(tables.tasksTable),
  scope: ['areaId'],
  references: {
    ownerId: { to: 'users', onDelete: 'cascade' },
    projectId: { to: 'projects', onDelete: 'cascade' },
    contactId: { to: 'contacts', onDelete: 'clear' },
    watcherIds: { to: 'contacts', onDelete: 'clear' },
    'calls.toId': { to: 'contacts', onDelete: 'cascade' },
    'steps.withId': { to: 'contacts', onDelete: 'cascade' },
  },
  present,
};

export const tasks = defineKind(taskOptions);

/** It declares nothing, so its references come from the contract's `x-ref` alone. */
export const invoices = defineKind({
  name: 'invoices',
  table: tables.invoicesTable,
  visibleTo: own(tables.invoicesTable),
  present,
});

const create = (kind) =>
  write({
    locks: ({ body }) => kind.create(body.id),
    apply: ({ body, actor }, blank) => ({
      ...body,
      ...blank,
      ownerId: actor.userId,
      steps: (body.steps ?? []).map((step) => ({ id: mintId(), ...step })),
    }),
  });

const remove = (kind) => write({ locks: ({ params }) => kind.byId(params.id), apply: () => null });

export const agencyApi = async (_, kinds = [projects, contacts, tasks, invoices]) => ({
  contract: await readContract(fileURLToPath(new URL('openapi.yaml', import.meta.url))),
  modules: [
    defineModule({
      name: 'agency',
      migrations: new URL('drizzle', import.meta.url),
      kinds,
      tables: [tables.lettersTable],
      handlers: {
        listProjects: list({ of: projects }),
        createProject: create(projects),
        deleteProject: remove(projects),
        listContacts: list({ of: contacts }),
        createContact: create(contacts),
        deleteContact: remove(contacts),
        listTasks: list({ of: tasks }),
        createTask: create(tasks),
        createInvoice: create(invoices),
      },
    }),
  ],
});
