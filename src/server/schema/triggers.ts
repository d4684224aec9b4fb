import { hash } from 'node:crypto';
import { quoteName, quoteText } from '../db/database.js';
import type { FieldMap, TableMap } from '../db/table-map.js';

/** Where changes are announced, by the kernel and by the triggers. */
export const channel = 'pawl';

/** PostgreSQL cuts a name at 63 bytes, which could make two the same. */
const shortName = (name: string) =>
  quoteName(name.length > 63 ? `${name.slice(0, 50)}_${hash('sha256', name).slice(0, 12)}` : name);

/** A trigger with a function of its own, both named after `purpose`. */
export function trigger(
  table: TableMap,
  purpose: string,
  { on, each = 'for each row', body }: { on: string; each?: string; body: string },
) {
  const fn = `pawl.${shortName(`track_${purpose}_${table.name}`)}`;
  return [
    `create function ${fn}() returns trigger language plpgsql as $track$ begin ${body} end $track$`,
    `create trigger ${shortName(`pawl_${purpose}`)} ${on} on ${table.sql} ${each} execute function ${fn}()`,
  ];
}

/** Runs `statement` once for all the rows of a delete, which it finds in `gone`. */
export const afterDeletes = (table: TableMap, purpose: string, statement: string) =>
  trigger(table, purpose, {
    on: 'after delete',
    each: 'referencing old table as gone for each statement',
    body: `${statement} return null;`,
  });

export const differs = (fields: readonly FieldMap[]) =>
  fields
    .map(({ sql, type }) => {
      // As text, because some types have no equality. PostgreSQL compiles a WHEN for each statement.
      const column = type === 'uuid' ? sql : `${sql}::text`;
      return `old.${column} is distinct from new.${column}`;
    })
    .join(' or ');

/** Announces a change, given as the arguments of `json_build_object`. PostgreSQL folds identical signals. */
export const signal = (tenantId: string, change: string) =>
  `perform pg_notify(${quoteText(channel)}, json_build_array(json_build_object(
    'tenantId', ${tenantId}, 'changes', json_build_array(json_build_object(${change}))))::text)`;
