import { quoteText } from '../../db/database.js';
import type { KindModel } from '../../model/kind-model.js';
import { isAdopted } from './tracking.js';

/**
 * The policy by which an adopted table's other roles keep the access that they had. Its name lacks
 * the prefix `pawl_`, so it is made once and outlives the policies that a start replaces.
 */
export const oldCodeAccess = 'old_code_access';

/** `roles` and `when` are SQL over the table's row of pg_class. */
const createPolicies = (kinds: readonly KindModel[], roles: string, when = 'true') =>
  kinds.filter(isAdopted).map(
    ({ table }) => `do $do$ declare command text; begin
      select format('create policy ${oldCodeAccess} on %s to %s using (pawl.is_outsider())', oid::regclass, ${roles})
        into command from pg_class where oid = to_regclass(${quoteText(table.sql)}) and ${when}
          and not exists (select from pg_policy where polrelid = pg_class.oid and polname = '${oldCodeAccess}');
      if found then execute command; end if; end $do$`,
  );

/**
 * Runs before Pawl turns row-level security on. While it was off, every role with a grant had all
 * rows. If it was on already, only the owner did, and other roles have the table's own policies.
 */
export const keepOldAccess = (kinds: readonly KindModel[]) =>
  createPolicies(kinds, `case when relrowsecurity then relowner::regrole::text else 'public' end`);

/**
 * Release 0.1.0 opened an adopted table to every role, and did not note whether its row-level
 * security had been on. The logins that have a grant stay, because old code runs on them. Roles
 * that cannot log in, such as Supabase's `anon`, are shut out.
 */
export const narrowOpenAccess = (kinds: readonly KindModel[]) =>
  createPolicies(
    kinds,
    `(select string_agg(quote_ident(rolname), ', ') from pg_roles as role where role.oid = relowner
      or rolcanlogin and not rolsuper and (has_table_privilege(role.oid, pg_class.oid, 'delete')
        or has_any_column_privilege(role.oid, pg_class.oid, 'select, insert, update')))`,
    `exists (select from pg_policy where polrelid = pg_class.oid and polname = 'pawl_tenant'
      and pg_get_expr(polqual, polrelid) not like '%has_schema_privilege%')`,
  );
