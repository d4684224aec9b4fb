import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { is } from 'drizzle-orm';
import { getTableConfig, PgTable } from 'drizzle-orm/pg-core';
import { SetupError } from '../../server/app/cli-entry.js';
import { readContract } from '../contract/read-contract.js';
import type { Project } from './find.js';
import { allowTypeScript, importFile } from './load.js';
import { type Journal, journalsOf, lastSnapshot } from './migrations/journal.js';

// These checks load neither the compiler nor drizzle-kit, which is missing from a deployed build.

/** Whether `generated/` was written from another contract, or by a Pawl with other operations. */
export async function isContractStale({ folder }: Project): Promise<boolean> {
  const [source, bundled] = [join(folder, 'openapi.yaml'), join(folder, 'generated/openapi.json')];
  if (!existsSync(bundled)) return true;
  // A deployed build may leave the sources out.
  if (!existsSync(source)) return false;
  return !isDeepStrictEqual(
    JSON.parse(readFileSync(bundled, 'utf8')),
    JSON.parse(JSON.stringify(await readContract(source))),
  );
}

/** Compares the columns, their types and the named indexes. `pawl generate --check` compares everything. */
async function lacksMigration(journal: Journal): Promise<boolean> {
  const migrated = lastSnapshot(journal)?.tables;
  const tables = Object.values(await importFile(journal.tables)).filter((value) =>
    is(value, PgTable),
  );
  return tables.map(getTableConfig).some(({ schema = 'public', name, columns, indexes }) => {
    const old = migrated?.[`${schema}.${name}`];
    return (
      !old ||
      Object.keys(old.columns).length !== columns.length ||
      columns.some((column) => {
        const was = old.columns[column.name];
        return was?.type !== column.getSQLType() || was.notNull !== column.notNull;
      }) ||
      indexes.some(({ config }) => config.name && !old.indexes[config.name])
    );
  });
}

export async function refuseStaleFiles(project: Project): Promise<void> {
  const refuse = (path: string, problem: string) =>
    new SetupError(`${relative('.', path)} ${problem}. Run: pawl generate`);
  if (await isContractStale(project))
    throw refuse(join(project.folder, 'generated'), 'is out of date');
  await allowTypeScript(project);
  for (const journal of journalsOf(project))
    if (await lacksMigration(journal))
      throw refuse(journal.tables, 'differs from its last migration');
}
