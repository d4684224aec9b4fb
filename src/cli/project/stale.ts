import { relative } from 'node:path';
import { is } from 'drizzle-orm';
import { getTableConfig, PgTable } from 'drizzle-orm/pg-core';
import { SetupError } from '../../server/app/cli-entry.js';
import type { Project } from './find.js';
import { allowTypeScript, importFile } from './load.js';
import { type Journal, journalsOf, lastSnapshot } from './migrations/journal.js';
import { contractChange } from './sources.js';

// These checks load neither the compiler nor drizzle-kit, which is missing from a deployed build.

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
  const refuse = (problem: string) => new SetupError(`${problem}. Run: pawl generate`);
  const change = contractChange(project);
  if (change) throw refuse(change);
  await allowTypeScript(project);
  for (const journal of journalsOf(project))
    if (await lacksMigration(journal))
      throw refuse(`${relative('.', journal.tables)} differs from its last migration`);
}
