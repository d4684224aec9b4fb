#!/usr/bin/env node
import { Command } from 'commander';
import { Refusal } from '../protocol/index.js';
import { databaseFailure, readSettings, SetupError } from '../server/app/cli-entry.js';
import { withOwnKernel } from './administer.js';
import { addAccountCommands } from './commands/accounts.js';
import { addBackupCommands } from './commands/backup.js';
import { addProjectCommands } from './commands/project.js';
import { findProject } from './project/find.js';
import { loadApi } from './project/load.js';
import { serve } from './serve.js';

const program = new Command('pawl').description(
  'Settings come from the environment: see docs/running.md.',
);

addProjectCommands(program);

program
  .command('serve')
  .description('run the server')
  .action(async () => serve(await loadApi(), readSettings(), !findProject()));

program
  .command('migrate')
  .description("bring the database up to date, and put back Pawl's policies and triggers")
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
  if (error instanceof SetupError) console.error(error.message);
  else if (error instanceof Refusal) console.error(error.problem.detail);
  else if (['outage', 'fault', 'lock'].includes(databaseFailure(error)?.type ?? '')) {
    const { message, code } = error as NodeJS.ErrnoException;
    console.error(`The database at DATABASE_URL cannot be used: ${message || code}`);
  } else console.error(error);
  process.exit(1);
}
