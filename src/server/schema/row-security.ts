import { type Queries, quoteName, rowsOf } from '../db/database.js';
import { SetupError } from '../db/setup-error.js';
import type { TableMap } from '../db/table-map.js';
import { type KindModel, withinScope } from '../model/kind-model.js';
import { oldCodeAccess } from './adoption/access.js';
import { reachedByOldCode } from './adoption/tracking.js';

export interface Policy {
  name: string;
  restrictive: boolean;
  condition: string;
  /** Narrows it to a command and a role. */
  only?: string;
}

/**
 * Holds for the server's login and its request role, so that Pawl's policies open nothing to any
 * other role. It names no role, because a dump may be loaded where that one does not exist.
 */
const isPawl = `has_schema_privilege('pawl',
  case when starts_with(current_user, 'pawl_request_') then 'usage' else 'create' end)`;

// On a pooled connection a setting reads as '' after its transaction, so both go through nullif.
const tenant = `case when ${isPawl} then pawl.tenant() end`;
const sessionScope = `nullif(current_setting('pawl.scope', true), '')::jsonb`;

// pg_dump gives itself away by two settings that it always makes.
const isPartialDump = `current_setting('synchronize_seqscans') = 'off' and current_setting('search_path') = ''
  and not (current_setting('pawl.backup', true) is not distinct from 'on' and pg_has_role('pg_database_owner', 'usage'))`;
// A policy cannot raise, so a cast fails with this text. The empty setting keeps it from failing in the planner.
const dumpError = `('pg_dump would miss rows. Run it as the owner of the database, with PGOPTIONS=''-c pawl.backup=on''.'
  || current_setting('search_path'))::uuid`;
/** Without it `pg_dump --enable-row-security`, which has no tenant, would succeed and hold no row. */
const ofTenantOrWholeDump = `tenant_id = (select coalesce(${tenant}, case when ${isPartialDump} then ${dumpError} end))`;

const ofTenantOrLogin = `tenant_id = (select ${tenant}) or (select pawl.is_outsider() and ${isPawl})`;

/** Lets the database's owner, and never a request, read every tenant in one snapshot without a lock. */
const backupPolicy: Policy = {
  name: 'pawl_backup',
  restrictive: false,
  only: 'for select to pg_database_owner',
  condition: `current_setting('pawl.backup', true) = 'on'`,
};

export function policiesOf(table: TableMap, kinds: readonly KindModel[]): Policy[] {
  // The server's own login finds tokens, emails and jobs before it knows the tenant.
  // So do the triggers that old code's writes fire, which run as that login.
  const isOld = !table.name.startsWith('pawl.') && reachedByOldCode(kinds).includes(table);
  const condition = isOld || table.name.startsWith('pawl.') ? ofTenantOrLogin : ofTenantOrWholeDump;
  const policies = [{ name: 'pawl_tenant', restrictive: false, condition }];
  if (!isOld) policies.push(backupPolicy);
  for (const kind of kinds) {
    for (const field of kind.table === table ? kind.scope : []) {
      const condition = withinScope(field.sql, field, sessionScope);
      policies.push({ name: `pawl_scope_${field.name}`, restrictive: true, condition });
    }
    const child = kind.scope.length > 0 && kind.children.find((child) => child.table === table);
    if (!child) continue;
    const condition = `(select ${sessionScope}) is null or (select true from ${kind.table.sql} as record
      where record.${kind.table.field('id').sql} = ${table.sql}.${child.parent.sql} and record.tenant_id = ${table.sql}.tenant_id)`;
    policies.push({ name: 'pawl_scope_record', restrictive: true, condition });
  }
  return policies;
}

export const securityStatements = (table: TableMap, policies: readonly Policy[]) => [
  `alter table ${table.sql} enable row level security, force row level security`,
  ...policies.map(
    ({ name, restrictive, condition, only = '' }) =>
      `create policy ${quoteName(name)} on ${table.sql} as ${restrictive ? 'restrictive' : 'permissive'} ${only} using (${condition})`,
  ),
];

/** Refuses to serve a table whose row-level security someone has weakened for requests. */
export async function checkRowSecurity(
  tx: Queries,
  tables: readonly TableMap[],
  kinds: readonly KindModel[],
  requestRole: string,
) {
  const found = await rowsOf<[boolean, Record<string, boolean> | null]>(tx, {
    text: `select relrowsecurity and relforcerowsecurity,
        (select json_object_agg(polname, polpermissive) from pg_policy where polrelid = pg_class.oid and (
          polname = $3::name or exists (select from unnest(polroles) as role
            where case role when 0 then true else pg_has_role($2::name, role, 'usage') end)))
      from json_array_elements_text($1::json) with ordinality as wanted (name, n)
      join pg_class on pg_class.oid = wanted.name::regclass order by n`,
    values: [JSON.stringify(tables.map((table) => table.sql)), requestRole, backupPolicy.name],
  });
  for (const [index, table] of tables.entries()) {
    const [forced, present] = found[index] ?? [];
    const missing = policiesOf(table, kinds).find(
      ({ name, restrictive }) => present?.[name] !== !restrictive,
    );
    const extra = Object.keys(present ?? {}).find(
      (name) =>
        present?.[name] && !['pawl_tenant', backupPolicy.name, oldCodeAccess].includes(name),
    );
    const fault =
      (!forced && 'it is not enabled and forced') ||
      (missing && `the policy ${missing.name} is missing`) ||
      (extra &&
        `the permissive policy ${extra} widens it; drop that policy, or limit it to other roles`);
    if (!fault) continue;
    throw new SetupError(
      `Row-level security does not hold on ${table.name}: ${fault}. "pawl migrate" puts Pawl's own policies back.`,
    );
  }
}
