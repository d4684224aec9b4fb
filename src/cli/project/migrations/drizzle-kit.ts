import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { SetupError } from '../../../server/app/cli-entry.js';
import type { Journal, Snapshot } from './journal.js';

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

interface DrizzleKit {
  generateDrizzleJson(exported: Record<string, unknown>, previousId?: string): Snapshot;
  /** Prompts if the same step both adds and removes tables, or columns of one table. */
  generateMigration(from: Snapshot, to: Snapshot): Promise<string[]>;
}

export const drizzleKit = (): DrizzleKit => require(join(drizzleKitFolder(), 'api.js'));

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
