import { isDeepStrictEqual } from 'node:util';
import type { Database, Queries } from '../../db/database.js';
import { wasRefused } from '../../db/errors.js';
import { SetupError } from '../../db/setup-error.js';
import type { Module } from '../../model/module.js';
import {
  applyMigration,
  createJournal,
  migrationsOf,
  run,
  withSchemaLock,
} from '../../schema/migrate.js';
import { dropGuards } from '../../schema/prepare.js';
import * as catalogue from './catalogue.js';
import { type Header, readHeader } from './file.js';
import { loadRows } from './load-rows.js';

type Journal = Pick<Module, 'name' | 'migrations'>;

/** Refuses a file that is foreign, damaged or newer than the code, without touching a database. */
export async function checkBackup(path: string, journals: readonly Journal[]): Promise<Header> {
  const header = await readHeader(path);
  for (const journal of journals) {
    const known = migrationsOf(journal).length;
    const done = header.migrations.filter(({ module }) => module === journal.name).length;
    if (done <= known) continue;
    throw new SetupError(
      `A newer version made ${path}: "${journal.name}" has had ${done} migrations, and this version knows ${known}. Upgrade first.`,
    );
  }
  return header;
}

/** A running server would go on with the secret and the statements of the database that was replaced. */
async function checkAlone(tx: Queries) {
  const others = await catalogue.textsOf(
    tx,
    `select pid from pg_stat_activity
      where datname = current_database() and application_name ~ '^pawl( |$)' and pid <> pg_backend_pid()`,
  );
  if (others.length > 0)
    throw new SetupError('A Pawl process is using this database. Stop every server first.');
}

async function checkEmpty(tx: Queries, names: readonly string[]) {
  const present = await catalogue.textsOf(
    tx,
    `select distinct value from json_array_elements_text($1::json)
      where to_regclass(value) is not null
        and value not in ('pawl.installation', 'pawl.epochs', 'pawl.attempts') order by 1`,
    JSON.stringify(names),
  );
  for (const name of present) {
    if ((await catalogue.textsOf(tx, `select 1 from ${name} limit 1`)).length === 0) continue;
    throw new SetupError(
      `This database holds data, in ${name}. Restore into an empty one, or pass --overwrite to replace it all.`,
    );
  }
}

/** Without `cascade` on the tables, so that another's view or foreign key stops the restore. */
async function dropSchema(tx: Queries, names: readonly string[]) {
  const enums = await catalogue.textsOf(
    tx,
    `select distinct pg_type.oid::regtype::text from pg_attribute join pg_type on atttypid in (pg_type.oid, typarray)
      where typtype = 'e' and attrelid in (select value::regclass from json_array_elements_text($1::json))`,
    JSON.stringify(names),
  );
  await run(tx, [
    `drop table ${names}`,
    ...enums.map((name) => `drop type ${name}`),
    'drop schema pawl cascade',
  ]);
}

/** Gives the database the backup's schema. Migrations cannot be undone, so one that is ahead is rebuilt. */
async function matchSchema(tx: Queries, { migrations }: Header, names: readonly string[]) {
  await createJournal(tx);
  let done = await catalogue.readMigrations(tx);
  if (done.some((one) => !migrations.some((other) => isDeepStrictEqual(one, other)))) {
    await dropSchema(tx, names);
    await createJournal(tx);
    done = [];
  }
  for (const migration of migrations) {
    if (done.some((one) => isDeepStrictEqual(one, migration))) continue;
    await applyMigration(tx, migration).catch((error) => {
      if (!wasRefused(error)) throw error;
      throw new SetupError(
        `A migration of "${migration.module}" does not fit this database: ${error.message}. Nothing was changed. ` +
          'Restore into an empty database, after creating the tables that the module adopts, if any.',
      );
    });
  }
}

/**
 * Makes the database what it was at the backup, in one transaction, and gives the number of rows.
 * It is left marked as reloaded: whatever opens it next migrates it and starts an epoch.
 */
export function restore(
  db: Database,
  { path, header, overwrite }: { path: string; header: Header; overwrite: boolean },
): Promise<number> {
  return withSchemaLock(db, async (tx) => {
    await tx.batch([catalogue.bulkSettings]);
    await checkAlone(tx);
    const names = (await catalogue.readTables(tx)).map(({ name }) => name);
    const wanted = [...names, ...header.tables.map(({ name }) => name)];
    await run(tx, [dropGuards(wanted.map((sql) => ({ sql })))]);
    if (!overwrite) await checkEmpty(tx, wanted);
    await matchSchema(tx, header, names);
    const rows = await loadRows(tx, path, header.tables);
    await run(tx, [
      ...header.guards,
      // Unlike setval, this is undone if the restore fails.
      ...header.sequences.map(({ name, next }) => `alter sequence ${name} restart with ${next}`),
      `update pawl.installation set home = 'a backup'`,
    ]);
    return rows;
  });
}
