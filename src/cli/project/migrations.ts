import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SetupError } from '../../server/app/cli-entry.js';
import type { Project } from './find.js';
import { allowTypeScript, importFile } from './load.js';

/** A file of Drizzle tables, and the folder of its migrations. */
export interface Journal {
  tables: string;
  migrations: string;
}

const require = createRequire(import.meta.url);

function drizzleKitFolder(): string {
  try {
    return dirname(require.resolve('drizzle-kit'));
  } catch {
    throw new SetupError(
      'Migrations are written by drizzle-kit. Run: npm install --save-dev drizzle-kit',
    );
  }
}

const sqlFilesIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.sql')) : [];

/** Has drizzle-kit write the next migration, which is empty if `custom`. Gives its path, if there is one. */
export function writeMigration(
  { tables, migrations }: Journal,
  { name, custom }: { name?: string; custom?: boolean },
) {
  // It takes neither an absolute path nor a backslash.
  const local = (path: string) => relative('.', path).replaceAll(sep, '/');
  const flags = ['--dialect=postgresql', `--schema=${local(tables)}`, `--out=${local(migrations)}`];
  if (name) flags.push(`--name=${name}`);
  if (custom) flags.push('--custom');
  const before = sqlFilesIn(migrations);
  // It may ask whether a column was renamed.
  const { status } = spawnSync(
    process.execPath,
    [join(drizzleKitFolder(), 'bin.cjs'), 'generate', ...flags],
    { stdio: 'inherit' },
  );
  if (status !== 0) throw new SetupError(`drizzle-kit failed on ${local(tables)}.`);
  const written = sqlFilesIn(migrations).find((file) => !before.includes(file));
  return written && join(migrations, written);
}

export const journalIn = (folder: string): Journal => ({
  tables: join(folder, 'tables.ts'),
  migrations: join(folder, 'migrations'),
});

const schemaOf = ({ id, prevId, _meta, ...schema }: Record<string, unknown>) =>
  JSON.parse(JSON.stringify(schema));

/** Whether the last migration's snapshot describes the tables as they are now. */
async function isCurrent({ tables, migrations }: Journal): Promise<boolean> {
  const exported = await importFile(tables);
  const meta = join(migrations, 'meta');
  const last = (existsSync(meta) ? readdirSync(meta) : [])
    .filter((name) => name.endsWith('_snapshot.json'))
    .sort()
    .at(-1);
  if (!last) return false;
  const kit: typeof import('drizzle-kit/api') = require(join(drizzleKitFolder(), 'api.js'));
  const snapshot = JSON.parse(readFileSync(join(meta, last), 'utf8'));
  return isDeepStrictEqual(schemaOf(kit.generateDrizzleJson(exported)), schemaOf(snapshot));
}

/** Gives each tables.ts of the project the migration that it lacks. With `check`, only says so. */
export async function generateMigrations(
  project: Project,
  { check, name }: { check?: boolean; name?: string },
): Promise<boolean> {
  await allowTypeScript(project);
  const journals = readdirSync(project.folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => basename(path) === 'tables.ts' && !path.split(sep).includes('node_modules'))
    .map((path) => journalIn(join(project.folder, dirname(path))));
  let ok = true;
  for (const journal of journals) {
    if (await isCurrent(journal)) continue;
    // After some of its errors drizzle-kit exits with 0, so only a new file shows success.
    if (!check && writeMigration(journal, { name: name ?? 'tables' })) continue;
    console.error(
      `${relative('.', journal.tables)} differs from its last migration${check ? ': run pawl generate' : ''}`,
    );
    ok = false;
  }
  return ok;
}
