import { type Queries, quoteName, quoteText, rowsOf } from '../db/database.js';
import { wasRefused } from '../db/errors.js';
import { SetupError } from '../db/setup-error.js';
import type { TableMap } from '../db/table-map.js';
import { run } from './migrate.js';

/**
 * Makes the role that requests run under. Roles belong to the whole cluster, so each login gets its
 * own: a shared one would open one team's database to another's login.
 */
export async function ensureRequestRole(tx: Queries): Promise<string> {
  const [[login, role]] = (await rowsOf(tx, {
    text: `select session_user::text, ('pawl_request_' || session_user)::name::text`,
  })) as [[string, string]];
  const [name, text] = [quoteName(role), quoteText(role)];
  const create = `create role ${name} nologin`;
  const grant = `grant ${name} to ${quoteName(login)}`;
  // Servers on other databases of the cluster do not share our lock, and may win either race.
  const tolerant = (condition: string, command: string) =>
    `do $do$ begin if ${condition} then ${command}; end if;
      exception when duplicate_object or unique_violation then null; end $do$`;
  const maySet = `case when current_setting('server_version_num')::int < 160000 then 'member' else 'set' end`;
  try {
    await run(tx, [
      tolerant(`not exists (select from pg_roles where rolname = ${text})`, create),
      tolerant(`not pg_has_role(session_user, ${text}, ${maySet})`, grant),
    ]);
  } catch (error) {
    if (!wasRefused(error)) throw error;
    throw new SetupError(
      `The database user ${login} may not set up the role that requests run under. ` +
        `Have an administrator run: ${create}; ${grant};`,
      { cause: error },
    );
  }
  const [unsafe] = await rowsOf(tx, {
    text: 'select from pg_roles where rolname = $1 and (rolsuper or rolbypassrls)',
    values: [role],
  });
  if (unsafe) {
    throw new SetupError(
      `The role ${role} can bypass row-level security. Run: alter role ${name} nosuperuser nobypassrls;`,
    );
  }
  return role;
}

/** Runs at every start, because a dump does not carry roles and may not carry grants. */
export async function grantTables(tx: Queries, role: string, tables: readonly TableMap[]) {
  const name = quoteName(role);
  const schemas = await rowsOf<[string]>(tx, {
    text: `select distinct relnamespace::regnamespace::text from pg_class
      where oid in (select name::regclass from json_array_elements_text($1::json) as name)`,
    values: [JSON.stringify(tables.map((table) => table.sql))],
  });
  // Not all in the schemas: beside an adopted table there may be some of other owners.
  const sequences = await rowsOf<[string]>(tx, {
    text: `select oid::regclass::text from pg_class where relkind = 'S' and pg_has_role(relowner, 'usage')
      and relnamespace::regnamespace::text in (select json_array_elements_text($1::json))`,
    values: [JSON.stringify(schemas.flat())],
  });
  await run(tx, [
    `grant usage on schema ${schemas.join(', ')} to ${name}`,
    `grant usage on sequence ${sequences.join(', ')} to ${name}`,
    `grant select, insert, update, delete on ${tables.map((table) => table.sql).join(', ')} to ${name}`,
    `grant select (sole, epoch, first_version) on pawl.installation to ${name}`,
  ]);
}
