import { quoteName, SetupError } from '../../../server/app/cli-entry.js';
import { drizzleKit } from './drizzle-kit.js';
import type { Snapshot, TableSnapshot } from './journal.js';

/** A column's new name. `table` is as `tableName` gives it. */
export interface Rename {
  table: string;
  from: string;
  to: string;
}

/** Something that a migration would do to stored data. */
export interface Loss {
  /** `table` or `table.column`, as `--drop` takes it. */
  name: string;
  /** A column that stays, with another type. */
  newType?: string;
  /** The new columns or tables, one of which may be this one under another name. */
  added: string[];
  isTable?: boolean;
}

const tableName = ({ schema, name }: TableSnapshot) => (schema ? `${schema}.${name}` : name);
const keysOnlyIn = (these: object, those: object) =>
  Object.keys(these).filter((key) => !Object.hasOwn(those, key));

export function parseRename(text: string): Rename {
  const [, table, from, to] = /^([^=]+)\.([^.=]+)=([^.=]+)$/.exec(text) ?? [];
  if (table && from && to) return { table, from, to };
  throw new SetupError(`--rename takes TABLE.OLD=NEW, such as notes.title=heading, not ${text}.`);
}

/** Renames a column in `snapshot`, and gives the SQL for that. Undefined if `next` does not show that rename. */
export function renameColumn(snapshot: Snapshot, next: Snapshot, { table, from, to }: Rename) {
  const key = table.includes('.') ? table : `public.${table}`;
  const [old, now] = [snapshot.tables[key], next.tables[key]];
  const column = old?.columns[from];
  if (!column || old.columns[to] || !now?.columns[to] || now.columns[from]) return undefined;
  delete old.columns[from];
  old.columns[to] = { ...column, name: to };
  const quoted = table.split('.').map(quoteName).join('.');
  return `ALTER TABLE ${quoted} RENAME COLUMN ${quoteName(from)} TO ${quoteName(to)};`;
}

export function lossesBetween(from: Snapshot, to: Snapshot): Loss[] {
  return Object.entries(from.tables).flatMap(([key, old]): Loss[] => {
    const now = to.tables[key];
    if (!now)
      return [{ name: tableName(old), added: keysOnlyIn(to.tables, from.tables), isTable: true }];
    return Object.values(old.columns).flatMap((column): Loss[] => {
      const [name, type] = [`${tableName(old)}.${column.name}`, now.columns[column.name]?.type];
      if (!type) return [{ name, added: keysOnlyIn(now.columns, old.columns) }];
      return type === column.type ? [] : [{ name, newType: type, added: [] }];
    });
  });
}

/** `to`, with all that `from` has and it lacks. */
function withNothingRemoved(from: Snapshot, to: Snapshot): Snapshot {
  const both = structuredClone(to);
  for (const group of ['enums', 'schemas', 'sequences', 'views', 'roles', 'policies'] as const)
    both[group] = { ...from[group], ...to[group] };
  for (const [key, old] of Object.entries(from.tables)) {
    const now = to.tables[key] ?? old;
    both.tables[key] = {
      ...now,
      columns: { ...old.columns, ...now.columns },
      policies: { ...old.policies, ...now.policies },
    };
  }
  return both;
}

/** Adds first and removes afterwards, so that drizzle-kit never has to ask what was renamed. */
export async function statementsBetween(from: Snapshot, to: Snapshot): Promise<string[]> {
  const { generateMigration } = drizzleKit();
  const between = withNothingRemoved(from, to);
  return [...(await generateMigration(from, between)), ...(await generateMigration(between, to))];
}
