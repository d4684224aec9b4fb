import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SetupError } from '../../../server/app/cli-entry.js';
import type { Project } from '../find.js';
import { allowTypeScript, importFile } from '../load.js';
import {
  type Loss,
  lossesBetween,
  parseRename,
  renameColumn,
  statementsBetween,
} from './changes.js';
import { drizzleKit, writeMigration } from './drizzle-kit.js';
import {
  appendMigration,
  type Journal,
  journalsOf,
  lastSnapshot,
  type NewMigration,
  type Snapshot,
} from './journal.js';

export interface MigrationOptions {
  check?: boolean;
  name?: string;
  /** Each is `table.old=new`. */
  rename?: string[];
  /** The tables and columns that are really meant to go, and are not renamed. */
  drop?: string[];
}

interface Difference {
  journal: Journal;
  last: Snapshot;
  next: Snapshot;
  /** The statements that have brought `last` closer to `next`. */
  renames: string[];
}

const schemaOf = ({ id, prevId, _meta, ...schema }: Snapshot) => JSON.parse(JSON.stringify(schema));
const isSameSchema = (a: Snapshot, b: Snapshot) => isDeepStrictEqual(schemaOf(a), schemaOf(b));

/** The journals whose last migration does not describe the tables as they are now. */
async function differencesIn(project: Project): Promise<Difference[]> {
  await allowTypeScript(project);
  const differences: Difference[] = [];
  for (const journal of journalsOf(project)) {
    const { generateDrizzleJson } = drizzleKit();
    const last = lastSnapshot(journal);
    const next = generateDrizzleJson(await importFile(journal.tables), last?.id);
    if (!last || !isSameSchema(last, next))
      differences.push({ journal, last: last ?? generateDrizzleJson({}), next, renames: [] });
  }
  return differences;
}

function applyRename(differences: readonly Difference[], text: string): void {
  const rename = parseRename(text);
  for (const { last, next, renames } of differences) {
    const statement = renameColumn(last, next, rename);
    if (statement) return void renames.push(statement);
  }
  throw new SetupError(
    `--rename ${text}: no table ${rename.table} has lost a column ${rename.from} and gained ${rename.to} ` +
      'since its last migration. Edit the table first, and give the names as they are in SQL.',
  );
}

const lossesIn = (differences: readonly Difference[]) =>
  differences.flatMap(({ last, next }) => lossesBetween(last, next));

const describe = ({ name, newType }: Loss) =>
  newType
    ? `converts ${name} to ${newType}, which may change its data`
    : `drops ${name} with its data`;

function choicesFor({ name, newType, added, isTable }: Loss): string[] {
  if (newType) return ['To convert it: pawl generate'];
  const renames = isTable
    ? added.slice(0, 1).map(() => 'If it was renamed: run pawl generate in a terminal, which asks')
    : added.map((column) => `If it was renamed: pawl generate --rename ${name}=${column}`);
  return [...renames, `To drop it: pawl generate --drop ${name}`];
}

function refuse(losses: readonly Loss[]): never {
  const lines = losses.flatMap((loss) => [
    `The change to the tables ${describe(loss)}.`,
    ...choicesFor(loss).map((choice) => `  ${choice}`),
  ]);
  const together = losses.length > 1 ? ' Give all of your choices in one command.' : '';
  throw new SetupError([...lines, `No migration was written.${together}`].join('\n'));
}

const migrationsFor = (differences: readonly Difference[], name: string) =>
  Promise.all(
    differences.map(
      async ({ journal, last, next, renames }): Promise<NewMigration> => ({
        journal,
        name,
        statements: [...renames, ...(await statementsBetween(last, next))],
        snapshot: next,
      }),
    ),
  );

/** Gives undefined if another process, such as `pawl dev`, has written the same migration since it was planned. */
export function saveMigration(migration: NewMigration) {
  const last = lastSnapshot(migration.journal);
  if (last && last.id !== migration.snapshot.prevId) {
    if (isSameSchema(last, migration.snapshot)) return undefined;
    throw new SetupError('Another process has just written a migration. Try again.');
  }
  const saved = appendMigration(migration);
  console.log(`wrote ${relative('.', saved.path)}`);
  return saved;
}

/** The migrations that the project lacks, not yet written. Refuses if one of them would touch stored data. */
export async function planHarmlessMigrations(project: Project, name = 'tables') {
  const differences = await differencesIn(project);
  const losses = lossesIn(differences);
  return losses.length > 0 ? refuse(losses) : migrationsFor(differences, name);
}

/** Gives each tables.ts of the project the migration that it lacks. With `check`, only says so. */
export async function generateMigrations(
  project: Project,
  { check, name = 'tables', rename = [], drop = [] }: MigrationOptions,
): Promise<boolean> {
  if (!/^[\w.-]+$/.test(name))
    throw new SetupError('--name takes letters, digits, dots, dashes and underscores.');
  const differences = await differencesIn(project);
  if (check) {
    for (const { journal } of differences)
      console.error(
        `${relative('.', journal.tables)} differs from its last migration: run pawl generate`,
      );
    return differences.length === 0;
  }

  for (const text of rename) applyRename(differences, text);
  const losses = lossesIn(differences);
  const kept = drop.find((name) => !losses.some((loss) => loss.name === name && !loss.newType));
  if (kept) throw new SetupError(`--drop ${kept}: the change to the tables does not remove it.`);
  const unclear = losses.filter((loss) => loss.added.length > 0 && !drop.includes(loss.name));
  if (unclear.length > 0) {
    const mayAsk = process.stdin.isTTY && process.stdout.isTTY && rename.length + drop.length === 0;
    if (!mayAsk) refuse(unclear);
    // After some of its errors drizzle-kit exits with 0, so only a new file shows success.
    return differences.every(({ journal }) => writeMigration(journal, { name }));
  }

  for (const migration of await migrationsFor(differences, name)) saveMigration(migration);
  for (const loss of losses) console.warn(`warning: the migration ${describe(loss)}`);
  return true;
}
