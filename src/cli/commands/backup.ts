import type { Command } from 'commander';
import {
  type Api,
  backUp,
  checkBackup,
  type Database,
  kernelJournal,
  openDatabase,
  readSettings,
  restore,
  type Settings,
  startEpoch,
  withSchemaLock,
} from '../../server/app/cli-entry.js';
import { settingsOfStoredData, withKernel } from '../administer.js';
import { loadApi } from '../project/load.js';

type Project = Api & { settings: Settings };

const loadProject = async (): Promise<Project> => ({
  ...(await loadApi()),
  settings: readSettings(),
});

/** On one connection, and without migrating: a backup is of the database as it is. */
async function withDatabase<T>(settings: Settings, work: (db: Database) => Promise<T>) {
  const db = await openDatabase({ ...settings, poolSize: 1 });
  return work(db).finally(db.close);
}

/** Migrates, and starts an epoch unless opening the database has just done that. */
const finishRestore = (project: Project) =>
  withKernel(
    { ...project, settings: { ...project.settings, logLevel: 'error' } },
    async (kernel) => {
      if (!kernel.moved) await withSchemaLock(kernel.store.db, startEpoch);
      console.log(
        'Every cursor resets, and every earlier ETag is stale. Repeat any revoke or change of a password that came after the backup.',
      );
    },
  );

export function addBackupCommands(program: Command) {
  program
    .command('backup')
    .description('write one consistent snapshot of the database to a file')
    .argument('<file>')
    .action(async (path: string) => {
      const { rows, tables, leftOut } = await withDatabase(settingsOfStoredData(), (db) =>
        backUp(db, path),
      );
      console.log(`Wrote ${rows} rows of ${tables} tables to ${path}.`);
      if (leftOut.length > 0)
        console.warn(`Left out, as no module's tables: ${leftOut.join(', ')}`);
    });

  program
    .command('restore')
    .description('load a backup into an empty database, of either engine')
    .argument('<file>')
    .option('--overwrite', 'replace the data that the database holds', false)
    .action(async (path: string, { overwrite }: { overwrite: boolean }) => {
      const loaded = await loadProject();
      const header = await checkBackup(path, [kernelJournal, ...loaded.modules]);
      const rows = await withDatabase(loaded.settings, (db) =>
        restore(db, { path, header, overwrite }),
      );
      console.log(`Restored ${rows} rows, as of ${header.madeAt}.`);
      await finishRestore(loaded);
    });

  program
    .command('restored')
    .description('run after restoring the database by any other means, before a server starts')
    .action(async () => finishRestore(await loadProject()));
}
