import { getTableColumns } from 'drizzle-orm';
import { type Queries, type Row, rowsOf, type Statement } from '../../db/database.js';
import { mapTable, type TableMap } from '../../db/table-map.js';
import type { Module } from '../../model/module.js';

/** A table with a tenant's rows. It comes from the catalogue, so it may be of a module that is switched off. */
export interface TenantTable {
  /** Quoted, with its schema. */
  sql: string;
  /** Without quotes, and without the schema `public`. */
  name: string;
  /** The module's own account of it, if that module is on. */
  declared: TableMap | undefined;
  isKernels: boolean;
  /** The columns that can hold text. One is fixed if it is unique, a key or an enum, or if a check binds more than its length. */
  texts: { name: string; type: string; isFixed: boolean }[];
  /** Its foreign keys: the table that each points to, and its first column. */
  parents: { sql: string; column: string }[];
}

const quoted = (relation: string) =>
  `format('%s.%I', ${relation}.relnamespace::regnamespace, ${relation}.relname)`;

// An index on an expression names its columns only in pg_depend.
const isFixed = `exists (select from pg_index where indrelid = own.oid and indisunique and (attnum = any(indkey)
    or exists (select from pg_depend where classid = 'pg_class'::regclass and objid = indexrelid
      and refobjid = own.oid and refobjsubid = attnum)))
  or exists (select from pg_constraint as rule where conrelid = own.oid and attnum = any(conkey)
    and (contype in ('f', 'x') or contype = 'c' and pg_get_constraintdef(rule.oid) !~ 'length[(]'))`;

const enumsOf = ({ source }: TableMap) =>
  Object.values(getTableColumns(source)).flatMap(({ name, enumValues }) =>
    enumValues ? [name] : [],
  );

const text = `
  select ${quoted('own')} as sql,
    case when nspname = 'public' then '' else nspname || '.' end || relname as name, nspname = 'pawl' as "isKernels",
    (select min(n)::int - 1 from json_array_elements_text($1::json) with ordinality as known (sql, n)
      where to_regclass(known.sql) = own.oid) as index,
    to_json(array(select json_build_object('name', attname, 'type', format_type(atttypid, null), 'isFixed', ${isFixed})
      from pg_attribute where attrelid = own.oid and attnum > 0 and not attisdropped and attgenerated = ''
        and format_type(atttypid, null) ~ '^(text|citext|character varying|jsonb?)(\\[\\])?$')) as texts,
    to_json(array(select json_build_object('sql', ${quoted('parent')}, 'column', attname)
      from pg_constraint join pg_class as parent on parent.oid = confrelid
      join pg_attribute on attrelid = conrelid and attnum = conkey[1]
      where conrelid = own.oid and confrelid <> own.oid)) as parents
  from pg_class as own join pg_namespace on pg_namespace.oid = relnamespace
  where exists (select from pg_policy where polrelid = own.oid and polname = 'pawl_tenant') order by 1`;

export async function readTenantTables(
  tx: Queries,
  known: readonly TableMap[] = [],
): Promise<TenantTable[]> {
  const values = [JSON.stringify(known.map(({ sql }) => sql))];
  const rows = await rowsOf<TenantTable & { index: number | null }>(tx, {
    text,
    values,
    named: true,
    once: true,
  });
  return rows.map(({ index, ...table }) => {
    const declared = known[index ?? -1];
    const enums = declared ? enumsOf(declared) : [];
    const texts = table.texts.map((one) => ({
      ...one,
      isFixed: one.isFixed || enums.includes(one.name),
    }));
    return { ...table, texts, declared };
  });
}

/** All tenant tables, and those of them that hold neither records nor children of a module that is on. */
export async function readPlainTables(tx: Queries, modules: readonly Module[]) {
  const kinds = modules.flatMap((module) => module.kinds.map(({ model }) => model));
  const ofRecords = kinds.flatMap((kind) => [kind, ...kind.children].map(({ table }) => table));
  const listed = modules.flatMap((module) => module.tables ?? []).map(mapTable);
  const all = await readTenantTables(tx, [...ofRecords, ...listed]);
  return { all, plain: all.filter(({ declared }) => !declared || !ofRecords.includes(declared)) };
}

/** Leaves the request role, which may have no grant on a module that is off. Each statement must then name the tenant. */
export const asOwnLogin: Statement = { text: `select set_config('role', 'none', true)` };

/** For work that reads whole tables. */
export const scanning: Statement = { text: `select set_config('enable_seqscan', 'on', true)` };

/** A query's rows, a few hundred at a time. One such query runs at a time in a transaction. */
export async function* inChunks<T = Row>(tx: Queries, { text, values, named }: Statement) {
  await tx.batch([{ text: `declare chunks no scroll cursor for ${text}`, values, once: true }]);
  for (;;) {
    const rows = await rowsOf<T>(tx, { text: 'fetch 200 from chunks', once: true, named });
    if (rows.length === 0) break;
    yield rows;
  }
  await tx.batch([{ text: 'close chunks', once: true }]);
}
