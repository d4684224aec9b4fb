import { v7 } from 'uuid';
import type { operations } from '../../protocol/generated/kernel.js';
import type { Operation } from '../contract/operations.js';
import type { Database } from '../db/database.js';
import { auditHandlers, reviews, sampleReview } from '../features/audit/handlers.js';
import { trail } from '../features/audit/tables.js';
import { apiKeyHandlers } from '../features/identity/api-keys.js';
import { deviceHandlers } from '../features/identity/devices.js';
import { emailHandlers } from '../features/identity/emails.js';
import { credentials, devices, tenants, users } from '../features/identity/kinds.js';
import { sessionHandlers } from '../features/identity/sessions.js';
import { userHandlers } from '../features/identity/users.js';
import { jobs } from '../features/jobs/tables.js';
import { personalDataHandlers } from '../features/personal-data/handlers.js';
import { parcelHandlers } from '../features/push/parcels.js';
import { outcomes, refusedCreates, spends } from '../features/push/tables.js';
import { replicaHandlers } from '../features/replicas/handlers.js';
import { healthHandlers } from '../http/health.js';
import type { Context } from '../model/context.js';
import { action, events, type Handlers } from '../model/handlers.js';
import type { Module } from '../model/module.js';
import { kindsOf } from '../schema/prepare.js';
import { deletedIds, horizons, pastRows } from '../schema/tables.js';
import type { Kernel } from './kernel.js';
import type { Settings } from './settings.js';
import { syncHandlers } from './sync.js';

interface BuiltInOptions {
  operations: readonly Operation[];
  db: Database;
  settings: Settings;
  modules: readonly Module[];
  /** The kernel is made from this module, so its handlers reach it late. */
  kernel(): Kernel;
}

export async function storeSamples({ modules }: Kernel, context: Context): Promise<void> {
  for (const module of modules) await module.sample?.(context);
}

const kernelHandlers = ({ kernel }: BuiltInOptions): Handlers<operations> => ({
  ...syncHandlers(kernel),
  newIds: action(async ({ query }) => ({
    ids: Array.from({ length: query.count ?? 1 }, () => v7()),
  })),
  streamEvents: events({}),
  createSampleData: action((_, context) => storeSamples(kernel(), context)),
});

/** An operation of the kernel has another id where the team has taken its own. */
const withIdsOf = (operations: readonly Operation[], handlers: Module['handlers']) =>
  Object.fromEntries(
    Object.entries(handlers).map(([id, handler]) => [
      operations.find(({ builtInId }) => builtInId === id)?.id ?? id,
      handler,
    ]),
  );

export const kernelKinds = [tenants, users, devices, credentials, reviews];

export const kernelJournal = {
  name: 'pawl',
  migrations: new URL('../../../drizzle/kernel', import.meta.url),
};

/** Identity, sync and audit: a module like any other, that every server has. */
export const builtInModule = (options: BuiltInOptions): Module => ({
  ...kernelJournal,
  tables: [trail, jobs, outcomes, refusedCreates, spends, deletedIds, pastRows, horizons],
  kinds: kernelKinds,
  handlers: withIdsOf(options.operations, {
    ...healthHandlers(options.kernel),
    ...kernelHandlers(options),
    ...sessionHandlers(options.db, options.settings),
    ...userHandlers,
    ...apiKeyHandlers,
    ...deviceHandlers(kindsOf(options.modules)),
    ...parcelHandlers(options.db, options.kernel),
    ...replicaHandlers(options.kernel),
    ...emailHandlers(options.db),
    ...personalDataHandlers(options.kernel),
    ...auditHandlers(options.kernel),
  }),
  sample: sampleReview,
});
