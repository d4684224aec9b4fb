import type { Settings } from '../app/settings.js';
import type { Database } from './database.js';
import { openPostgres } from './postgres.js';

export async function openDatabase(
  settings: Pick<Settings, 'databaseUrl' | 'dataDir' | 'poolSize'>,
): Promise<Database> {
  if (settings.databaseUrl) return openPostgres(settings.databaseUrl, settings.poolSize);
  // Loaded on demand, so that a server on PostgreSQL does not pay for it.
  const { openEmbedded } = await import('./embedded.js');
  return openEmbedded(settings.dataDir);
}
