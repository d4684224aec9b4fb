import type { PgTable } from 'drizzle-orm/pg-core';
import type { Context } from './context.js';
import type { Handler } from './handlers.js';
import type { JobRunner } from './job.js';
import type { AnyKind } from './kind.js';

export interface Module {
  /** Names its migration journal, so it must never change. */
  name: string;
  /** The folder that drizzle-kit writes its migrations to. */
  migrations: string | URL;
  /** A kind that another's foreign key points to comes first. */
  kinds: readonly AnyKind[];
  /** Tenant tables that are neither a kind nor a child. */
  tables?: readonly PgTable[];
  handlers: Readonly<Record<string, Handler | undefined>>;
  jobs?: readonly JobRunner[];
  /** Stores the records that the spec's examples name. Use `createOnce`: it may run again. */
  sample?(context: Context): Promise<void>;
}

export const defineModule = (module: Module): Module => module;
