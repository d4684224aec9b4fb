#!/usr/bin/env node
import { Command } from 'commander';
import { readSettings } from '../server/app/cli-entry.js';
import { withOwnKernel } from './administer.js';
import { addAccountCommands } from './commands/accounts.js';
import { addBackupCommands } from './commands/backup.js';
import { addProjectCommands } from './commands/project.js';
import { findProject } from './project/find.js';
import { loadApi } from './project/load.js';
import { reportFailure } from './report.js';
import { serve } from './serve.js';

const program = new Command('pawl').description(
  'Settings come from the environment: see docs/running.md in the package.',
);

async function requireGenerated(): Promise<void> {
  const project = findProject();
  if (project) await (await import('./project/stale.js')).refuseStaleFiles(project);
}

addProjectCommands(program);

program
  .command('serve')
  .description('run the server')
  .hook('preAction', requireGenerated)
  .action(async () => serve(await loadApi(), readSettings(), !findProject()));

program
  .command('migrate')
  .description("bring the database up to date, and put back Pawl's policies and triggers")
  .hook('preAction', requireGenerated)
  .action(() =>
    withOwnKernel(async () => console.log('The database is up to date.'), {
      repair: true,
      mayCreate: true,
    }),
  );

addAccountCommands(program);
addBackupCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  reportFailure(error);
  process.exit(1);
}
