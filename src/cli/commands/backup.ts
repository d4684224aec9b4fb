import type { Command } from 'commander';
import {
  type Api,
  backUp,
  basePathOf,
  checkBackup,
  type Database,
  describeEndedAccess,
  kernelJournal,
  kernelPrefixOf,
  openDatabase,
  readSettings,
  restore,
  type Settings,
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

const moveOption = [
  '--move',
  'nothing was lost since the copy was made, so keep all credentials',
  false,
] as const;

/** Migrates, begins an epoch, and says what that has ended. */
const finishRestore = (project: Project, move: boolean) =>
  withKernel(
    {
      ...project,
      settings: { ...project.settings, logLevel: 'error' },
      declared: move ? 'move' : 'restore',
    },
    async (kernel) => {
      console.log('Every device will download its replicas again.');
      const ended = kernel.endedAccess();
      if (!ended) return console.log('All sessions, device tokens and API keys still work.');
      const { contract } = project;
      const kernelPaths = basePathOf(contract) + kernelPrefixOf(contract);
      console.log(`${describeEndedAccess(ended)}
Everyone must sign in again, and devices keep their work. An admin resumes a key with POST ${kernelPaths}/api-keys/ID/resume.
Passwords, roles, revokes and disabled users are as they were in the copy: repeat any later change before you start a server.`);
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
    .option(...moveOption)
    .action(async (path: string, { overwrite, move }: { overwrite: boolean; move: boolean }) => {
      const loaded = await loadProject();
      const header = await checkBackup(path, [kernelJournal, ...loaded.modules]);
      const rows = await withDatabase(loaded.settings, (db) =>
        restore(db, { path, header, overwrite }),
      );
      console.log(`Restored ${rows} rows, as of ${header.madeAt}.`);
      await finishRestore(loaded, move);
    });

  program
    .command('restored')
    .description('run after restoring the database by any other means, before a server starts')
    .option(...moveOption)
    .action(async ({ move }: { move: boolean }) => finishRestore(await loadProject(), move));
}
