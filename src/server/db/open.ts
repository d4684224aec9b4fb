import type { Database } from './database.js';
import { parseDatabaseUrl } from './database-url.js';
import { openPostgres } from './postgres.js';

export interface DatabaseSettings {
  /** Without it, the embedded engine runs in `dataDir`. */
  databaseUrl: string | undefined;
  /** The same database without a pooler. With it, `databaseUrl` may pool by transaction. */
  databaseDirectUrl?: string | undefined;
  dataDir: string;
  poolSize: number;
  /** The limit on a wait for a connection, and on each round trip. */
  databaseTimeoutSeconds: number;
}

export async function openDatabase(settings: DatabaseSettings): Promise<Database> {
  const { databaseUrl, databaseDirectUrl, dataDir, poolSize, databaseTimeoutSeconds } = settings;
  if (databaseUrl) {
    return openPostgres({
      url: parseDatabaseUrl('DATABASE_URL', databaseUrl),
      directUrl: databaseDirectUrl
        ? parseDatabaseUrl('DATABASE_DIRECT_URL', databaseDirectUrl)
        : undefined,
      poolSize,
      deadlineMs: databaseTimeoutSeconds * 1000,
    });
  }
  // Loaded on demand, so that a server on PostgreSQL does not pay for it.
  const { openEmbedded } = await import('./embedded.js');
  return openEmbedded(dataDir);
}
