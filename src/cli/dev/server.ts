// The process that `pawl dev` starts after each save. Node cannot unload a module, so it is never reused.

import { once } from 'node:events';
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';
import { MigrationError, readSettings, SetupError } from '../../server/app/cli-entry.js';
import { requireProject } from '../project/find.js';
import { loadApi } from '../project/load.js';
import { planHarmlessMigrations, saveMigration } from '../project/migrations/generate.js';
import { contractChange, contractFilesRead, generateContract } from '../project/sources.js';
import { reportFailure } from '../report.js';
import { serve } from '../serve.js';
import type { Report } from './messages.js';

const report = (message: Report) => process.connected && process.send?.(message);
const pawlItself = new URL('../..', import.meta.url).href;

async function run(): Promise<void> {
  const project = requireProject();
  // Generating loads the compiler, which most saves can do without.
  if (process.argv.includes('--first') || contractChange(project)) {
    await generateContract(project, { draft: true }).finally(() => {
      for (const path of contractFilesRead()) report({ type: 'uses', path });
    });
  }
  const migrations = await planHarmlessMigrations(project);
  const [api, settings] = [await loadApi(), readSettings()];

  report({ type: 'loaded' });
  await once(process, 'message');
  const saved = migrations.flatMap((migration) => saveMigration(migration) ?? []);
  await serve(api, settings, false).catch((error) => {
    if (!(error instanceof MigrationError) || saved.length === 0) throw error;
    // If it stayed, it would fail again before the migration that the next save writes.
    for (const { undo } of saved) undo();
    throw new SetupError(
      `${error.message}\nThe new migration was removed again. A required column needs a default if its table has rows.`,
    );
  });
  report({ type: 'listening' });
  // From here on, only the server keeps the process alive.
  process.channel?.unref();
}

registerHooks({
  resolve(specifier, context, next) {
    const resolved = next(specifier, context);
    const { url } = resolved;
    if (url.startsWith('file:') && !url.includes('/node_modules/') && !url.startsWith(pawlItself))
      report({ type: 'uses', path: fileURLToPath(url) });
    return resolved;
  },
});
// `pawl dev` was killed, and cannot stop this process any more.
process.once('disconnect', () => process.kill(process.pid));

await run().catch((error) => {
  reportFailure(error);
  process.exit(1);
});
