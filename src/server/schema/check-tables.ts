import { type Queries, rowsOf } from '../db/database.js';
import { SetupError } from '../db/setup-error.js';
import type { TableMap } from '../db/table-map.js';
import type { KindModel } from '../model/kind-model.js';
import { isAdopted } from './adoption/tracking.js';

/** A table's columns, and for each of its unique indexes whether the tenant is in it. */
type Found = [columns: string[] | null, uniques: Record<string, boolean> | null];

const text = `
  select (select json_agg(attname) from pg_attribute where attrelid = to_regclass(name) and not attisdropped),
    (select json_object_agg(relname, exists (
        select from pg_attribute where attrelid = indrelid and attname = 'tenant_id' and attnum = any(indkey)))
      from pg_index join pg_class on pg_class.oid = indexrelid where indrelid = to_regclass(name) and indisunique)
  from json_array_elements_text($1::json) with ordinality as wanted (name, n) order by n`;

/** Refuses at start what would otherwise show only in some later write. */
export async function checkTables(
  tx: Queries,
  tables: readonly TableMap[],
  kinds: readonly KindModel[],
) {
  const found = await rowsOf<Found>(tx, {
    text,
    values: [JSON.stringify(tables.map(({ sql }) => sql))],
  });
  const adopted = kinds
    .filter(isAdopted)
    .flatMap((kind) => [kind, ...kind.children])
    .map(({ table }) => table);
  for (const [index, table] of tables.entries()) {
    const [columns, uniques] = found[index] ?? [];
    const missing = table.fields.find(({ name }) => !columns?.includes(name));
    if (missing) {
      throw new SetupError(
        `The database has no column ${table.name}.${missing.name}. Write its migration with "pawl generate".`,
      );
    }
    const shared = Object.keys(uniques ?? {}).find(
      (name) => !uniques?.[name] && !name.endsWith('_global'),
    );
    if (shared && !table.name.startsWith('pawl.') && !adopted.includes(table)) {
      throw new SetupError(
        `The unique index ${shared} spans all tenants, so one would learn of another's rows. Add tenantId to it, or end its name in _global.`,
      );
    }
  }
  const uniques = found.flatMap(([, names]) => Object.keys(names ?? {}));
  for (const { name, duplicates } of kinds) {
    const unknown = Object.keys(duplicates).find((constraint) => !uniques.includes(constraint));
    if (unknown)
      throw new SetupError(
        `The "duplicates" of ${name} name ${unknown}, which is no unique index.`,
      );
  }
}
