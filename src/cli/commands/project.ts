import { join } from 'node:path';
import type { Command } from 'commander';
import { firstTenantId } from '../../server/app/cli-entry.js';
import { typeNames } from '../add/field-types.js';
import type { ResourceOptions } from '../add/resource.js';
import type { GenerateOptions } from '../contract/write-generated.js';
import { dev } from '../dev/dev.js';
import { adopt } from '../project/adopt.js';
import { requireProject } from '../project/find.js';
import { init } from '../project/init.js';
import { generateMigrations, type MigrationOptions } from '../project/migrations/generate.js';
import { generateContract } from '../project/sources.js';

/** The commands that work on a project's files. What needs the compiler is loaded on demand. */
export function addProjectCommands(program: Command): void {
  program
    .command('init')
    .description('add a small working API to the project in this folder')
    .argument('[folder]', 'where to put it', 'api')
    .option('--empty', 'leave out the sample resource')
    .action(init);

  program
    .command('add')
    .description('write a resource: its contract, table, handlers, migration and test')
    .argument('<name>', 'such as site or work-order')
    .argument('<fields...>', 'each is NAME:TYPE or NAME:TYPE:optional')
    .option('--plural <plural>', 'if it is not the English plural of the name')
    .option('--writers <roles>', 'the only roles that may write, separated by commas')
    .addHelpText('after', `\nTypes: ${typeNames}`)
    .action(async (name: string, fields: string[], options: ResourceOptions) => {
      const project = requireProject();
      const { add } = await import('../add/add.js');
      await add(project, name, fields, options);
    });

  program
    .command('generate')
    .description('write the types, the client table, the bundled contract and the migrations')
    .option('--check', 'write nothing, and fail if something is out of date')
    .option('--name <name>', 'the name of a new migration')
    .option('--rename <table.old=new...>', 'columns that were renamed, and keep their data')
    .option('--drop <table.column...>', 'columns or tables that were not renamed, and go')
    .option('--accept-breaking', 'let queueable operations change, because no app in use has them')
    .action(async (options: MigrationOptions & GenerateOptions) => {
      const project = requireProject();
      const files = await generateContract(project, options);
      if (!(await generateMigrations(project, options)) || !files) process.exitCode = 1;
      else if (options.check)
        await (await import('../project/upgrades.js')).checkProjectUpgrades(project);
    });

  program
    .command('dev')
    .description('run the server, and generate, migrate and restart after each save')
    .action(() => dev(requireProject()));

  program
    .command('adopt')
    .description('write the migration that adopts a table which already holds data')
    .argument('<table>', 'its name, or schema.name')
    .option('--key <column>', 'its key, if that is a uuid')
    .option('--tenant <id>', 'the tenant of its rows; by default the first', firstTenantId)
    .option('--module <folder>', "the folder of the module's tables.ts; by default the project's")
    .action((table: string, options: { key?: string; tenant: string; module?: string }) => {
      const { folder } = requireProject();
      adopt(options.module ?? folder, { table, key: options.key, tenantId: options.tenant });
    });

  program
    .command('perimeter')
    .description('check that exactly the operations that move a version require If-Match')
    .action(async () => {
      const project = requireProject();
      const { printPerimeter } = await import('../project/perimeter.js');
      if (!(await printPerimeter(project, join(project.folder, 'openapi.yaml'))))
        process.exitCode = 1;
    });
}
