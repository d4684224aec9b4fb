import { fileURLToPath } from 'node:url';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { type Database, type Queries, rowsOf } from '../db/database.js';
import { databaseFailure } from '../db/errors.js';
import { SetupError } from '../db/setup-error.js';
import { begin, longTransaction } from '../db/transaction.js';
import type { Module } from '../model/module.js';

export interface Migration {
  module: string;
  number: number;
  statements: string[];
}

/** A migration has failed, so the database is as it was before the start. */
export class MigrationError extends SetupError {}

export const run = (tx: Queries, texts: readonly string[]) =>
  tx.batch(texts.map((text) => ({ text, once: true })));

/** Runs `work` while no other server changes the schema. */
export function withSchemaLock<T>(db: Database, work: (tx: Queries) => Promise<T>): Promise<T> {
  const opening = [
    begin,
    // A migration may scan, on the embedded engine too.
    { text: `select set_config('enable_seqscan', 'on', true)` },
    { text: `select pg_advisory_xact_lock(hashtext('pawl.schema'))` },
  ];
  return longTransaction(db.direct, opening, work);
}

export function migrationsOf({ name, migrations }: Pick<Module, 'name' | 'migrations'>) {
  const migrationsFolder = migrations instanceof URL ? fileURLToPath(migrations) : migrations;
  return readMigrationFiles({ migrationsFolder }).map(
    ({ sql }, number): Migration => ({ module: name, number, statements: sql }),
  );
}

/** It keeps what each migration ran, so that a backup can build its tables without their module. */
export async function createJournal(tx: Queries) {
  await run(tx, ['create schema if not exists pawl']);
  await run(tx, [
    `create table if not exists pawl.migrations (
      module text, number int, position int, statements json,
      applied_at timestamptz not null default now(), primary key (module, number))`,
  ]);
}

export async function applyMigration(tx: Queries, { module, number, statements }: Migration) {
  // One at a time, because the driver describes a batch's statements before any has run.
  for (const text of statements) await run(tx, [text]);
  await rowsOf(tx, {
    text: `insert into pawl.migrations (module, number, statements, position)
      select $1::text, $2::int, $3::json, count(*) from pawl.migrations`,
    values: [module, number, JSON.stringify(statements)],
  });
}

/** Each module has a journal of its own, so that modules come and go in any order. */
export async function migrate(
  tx: Queries,
  modules: readonly Module[],
  beforeUpgrade: () => Promise<unknown>,
) {
  await createJournal(tx);
  const applied = new Map(
    await rowsOf<[string, number]>(tx, {
      text: 'select module, count(*)::int from pawl.migrations group by module',
    }),
  );
  for (const module of modules) {
    const known = migrationsOf(module);
    const done = applied.get(module.name) ?? 0;
    if (done > known.length) {
      throw new SetupError(
        `The database is newer than this code: "${module.name}" has had ${done} migrations, and this ` +
          `version knows ${known.length}. Upgrade, or restore a backup that this version made.`,
      );
    }
    if (applied.size > 0 && done < known.length) {
      // Waits for a running backup while it holds no table yet.
      await run(tx, ['lock table pawl.migrations in row exclusive mode']);
      await beforeUpgrade();
    }
    for (const migration of known.slice(done)) {
      await applyMigration(tx, migration).catch((cause) => {
        if (!databaseFailure(cause) || databaseFailure(cause)?.type === 'outage') throw cause;
        const file = String(migration.number).padStart(4, '0');
        throw new MigrationError(
          `Migration ${file} of "${module.name}" failed, and nothing was changed: ${cause.message}.`,
          { cause },
        );
      });
    }
  }
}
