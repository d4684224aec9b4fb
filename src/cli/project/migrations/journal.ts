import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesIn, type Project } from '../find.js';

/** A file of Drizzle tables, and the folder of its migrations. */
export interface Journal {
  tables: string;
  migrations: string;
}

export interface ColumnSnapshot {
  name: string;
  type: string;
  notNull: boolean;
  default?: unknown;
}

export interface TableSnapshot {
  name: string;
  /** Empty for `public`. */
  schema: string;
  columns: Record<string, ColumnSnapshot>;
  indexes: Record<string, unknown>;
  policies: object;
}

/** drizzle-kit's description of the schema as a migration leaves it. */
export interface Snapshot
  extends Record<'enums' | 'schemas' | 'sequences' | 'views' | 'roles' | 'policies', object> {
  id: string;
  prevId: string;
  version: string;
  /** By `schema.name`. */
  tables: Record<string, TableSnapshot>;
  _meta?: unknown;
}

export interface NewMigration {
  journal: Journal;
  name: string;
  statements: string[];
  snapshot: Snapshot;
}

export const journalIn = (folder: string): Journal => ({
  tables: join(folder, 'tables.ts'),
  migrations: join(folder, 'migrations'),
});

export const journalsOf = ({ folder }: Project): Journal[] =>
  filesIn(folder, '**/tables.ts').map((path) => journalIn(dirname(path)));

export function lastSnapshot({ migrations }: Journal): Snapshot | undefined {
  const meta = join(migrations, 'meta');
  const last = (existsSync(meta) ? readdirSync(meta) : [])
    .filter((name) => name.endsWith('_snapshot.json'))
    .sort()
    .at(-1);
  return last ? JSON.parse(readFileSync(join(meta, last), 'utf8')) : undefined;
}

/** Writes a migration's three files in drizzle-kit's format. `undo` takes them back. */
export function appendMigration({ journal, name, statements, snapshot }: NewMigration) {
  const indexPath = join(journal.migrations, 'meta/_journal.json');
  const { version } = snapshot;
  const before: { entries: { idx: number }[] } = existsSync(indexPath)
    ? JSON.parse(readFileSync(indexPath, 'utf8'))
    : { version, dialect: 'postgresql', entries: [] };
  const idx = (before.entries.at(-1)?.idx ?? -1) + 1;
  const number = String(idx).padStart(4, '0');
  const entry = { idx, version, when: Date.now(), tag: `${number}_${name}`, breakpoints: true };
  const path = join(journal.migrations, `${entry.tag}.sql`);
  const snapshotPath = join(journal.migrations, `meta/${number}_snapshot.json`);
  const writeJson = (to: string, value: object) =>
    writeFileSync(to, JSON.stringify(value, null, 2));

  mkdirSync(dirname(indexPath), { recursive: true });
  writeFileSync(path, statements.join('--> statement-breakpoint\n'), { flag: 'wx' });
  writeJson(snapshotPath, snapshot);
  writeJson(indexPath, { ...before, entries: [...before.entries, entry] });
  return {
    path,
    undo() {
      writeJson(indexPath, before);
      rmSync(snapshotPath);
      rmSync(path);
    },
  };
}
