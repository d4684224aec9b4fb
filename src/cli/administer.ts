import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import Fastify from 'fastify';
import {
  type Api,
  createKernel,
  type Declared,
  type Kernel,
  openDatabase,
  readSettings,
  type Settings,
  SetupError,
} from '../server/app/cli-entry.js';
import { loadApi } from './project/load.js';

/** For a command that works on stored data: opening a mistyped folder would make an empty database there. */
export function settingsOfStoredData(): Settings {
  const settings = readSettings();
  if (settings.databaseUrl || existsSync(settings.dataDir)) return settings;
  throw new SetupError(
    `There is no database in ${resolve(settings.dataDir)}. Set PAWL_DATA_DIR or DATABASE_URL.`,
  );
}

/** Runs a command on an up-to-date database, without serving requests or running jobs. */
export async function withKernel<T>(
  options: Api & { settings: Settings; repair?: boolean; declared?: Declared },
  work: (kernel: Kernel) => Promise<T>,
): Promise<T> {
  const db = await openDatabase(options.settings);
  try {
    const { log } = Fastify({ logger: { level: options.settings.logLevel } });
    const kernel = await createKernel({ ...options, db, log });
    return await work(kernel).finally(kernel.stop);
  } finally {
    await db.close();
  }
}

/** The same, for the API and the settings of this folder and this environment. */
export async function withOwnKernel<T>(
  work: (kernel: Kernel) => Promise<T>,
  { repair = false, mayCreate = false } = {},
): Promise<T> {
  const settings = mayCreate ? readSettings() : settingsOfStoredData();
  return withKernel({ ...(await loadApi()), settings, repair }, work);
}
