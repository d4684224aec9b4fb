import { type Queries, rowsOf, type Statement } from '../../db/database.js';
import { oldCodeAccess } from '../../schema/adoption/access.js';
import type { Migration } from '../../schema/migrate.js';
import type { Header, Table } from './file.js';

/*
 * What Pawl has put in a database, read from PostgreSQL's catalogue and not from the code, so that
 * it includes the modules that are switched off.
 */

/** Lifts the limits that suit requests, and fixes how values are written as text. */
export const bulkSettings: Statement = {
  text: `select set_config(key, value, true) from json_each_text($1::json)`,
  values: [
    JSON.stringify({
      enable_seqscan: 'on',
      lock_timeout: '0',
      statement_timeout: '0',
      idle_in_transaction_session_timeout: '0',
      extra_float_digits: '3',
      DateStyle: 'ISO',
      IntervalStyle: 'postgres',
    }),
  ],
};

const fullName = `format('%s.%I', relnamespace::regnamespace, relname)`;
const allTables = `pg_class where relkind in ('r', 'p') and not relispartition and relpersistence <> 't'
  and relnamespace::regnamespace::text not in ('pg_catalog', 'information_schema')
  and ${fullName} <> 'pawl.migrations'`;
const isPawls = `(relnamespace::regnamespace::text = 'pawl'
  or exists (select from pg_policy where polrelid = pg_class.oid and polname = 'pawl_tenant'))`;
const pawlTables = `select oid from ${allTables} and ${isPawls}`;

export const textsOf = async (tx: Queries, text: string, ...values: unknown[]) =>
  (await rowsOf<[string]>(tx, { text, values, once: true })).flat();

export const hasSchema = async (db: Queries) =>
  (await rowsOf(db, { text: `select where to_regclass('pawl.migrations') is not null` })).length >
  0;

export const readMigrations = (tx: Queries) =>
  rowsOf<Migration>(tx, {
    text: 'select module, number, statements from pawl.migrations order by position',
    named: true,
    once: true,
  });

export const readTables = (tx: Queries) =>
  rowsOf<Table>(tx, {
    text: `select ${fullName} as name, (select json_agg(attname order by attnum) from pg_attribute
        where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns
      from ${allTables} and ${isPawls} order by 1`,
    named: true,
  });

export const readOtherTables = (tx: Queries) =>
  textsOf(tx, `select ${fullName} from ${allTables} and not ${isPawls} order by 1`);

/** A sequence ignores snapshots, so its value is at least the one that the rows have seen. */
export async function readSequences(tx: Queries): Promise<Header['sequences']> {
  const found = await rowsOf<[string, string]>(tx, {
    text: `select ${fullName}, seqincrement::text from pg_class join pg_sequence on seqrelid = oid
      where relnamespace::regnamespace::text = 'pawl'
        or oid in (select objid from pg_depend where classid = 'pg_class'::regclass and refobjid in (${pawlTables}))
        or oid in (select refobjid from pg_depend join pg_attrdef on classid = 'pg_attrdef'::regclass
          and objid = pg_attrdef.oid where adrelid in (${pawlTables}))
      order by 1`,
  });
  const values = await tx.batch(
    found.map(([name, step]) => ({
      text: `select (last_value + is_called::int * ${step})::text from ${name}`,
      once: true,
    })),
  );
  return found.map(([name], index) => ({ name, next: String(values[index]?.[0]?.[0]) }));
}

export async function readGuards(tx: Queries): Promise<string[]> {
  const triggers = `pg_trigger where tgname like 'pawl\\_%' and tgrelid in (${pawlTables})`;
  return textsOf(
    tx,
    `select text from (
      select 1, pg_get_functiondef(tgfoid) from ${triggers}
      union select 2, pg_get_triggerdef(oid) from ${triggers}
      union select 3, format('alter table %s enable row level security, force row level security', ${fullName})
        from pg_class where relforcerowsecurity and oid in (${pawlTables})
      union select 4, format('create policy %I on %I.%I as %s for %s to %s using (%s)', policyname,
          schemaname, tablename, permissive, cmd, array_to_string(roles, ', '), qual)
        from pg_policies where policyname like 'pawl\\_%' or policyname = '${oldCodeAccess}' and roles = '{public}'
    ) as guards (step, text) order by step, text`,
  );
}

/** The tables of which row-level security would hide rows from this login, even in a backup. */
export const readHiddenTables = (tx: Queries) =>
  textsOf(
    tx,
    `select ${fullName} from pg_class where oid in (${pawlTables}) and row_security_active(oid) and (
      exists (select from pg_policy where polrelid = pg_class.oid and not polpermissive and polname not like 'pawl\\_%')
      or not pg_has_role('pg_database_owner', 'usage')
        and exists (select from pg_policy where polrelid = pg_class.oid and polname = 'pawl_backup'))`,
  );
