import { writeMigration } from '../src/cli/project/migrations/drizzle-kit.js';

const [module, name] = process.argv.slice(2);
if (!module || !name) {
  console.error(
    'Usage: npm run migration -- MODULE NAME    MODULE is kernel or a folder of src/modules',
  );
  process.exit(2);
}

const tables = module === 'kernel' ? 'src/server/**/tables.ts' : `src/modules/${module}/tables.ts`;
// With the condition, `pawl/server` is read from source and needs no build.
process.env.NODE_OPTIONS = '--conditions=pawl-source';
writeMigration({ tables, migrations: `drizzle/${module}` }, { name });
