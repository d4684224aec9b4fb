import { hash } from 'node:crypto';
import { type Database, type Queries, quoteText, rowsOf } from '../db/database.js';
import { mapTable, type TableMap } from '../db/table-map.js';
import type { KindModel } from '../model/kind-model.js';
import type { Module } from '../model/module.js';
import { keepOldAccess, narrowOpenAccess } from './adoption/access.js';
import { adoptionStatements } from './adoption/tracking.js';
import { checkRules } from './check-rules.js';
import { checkTables } from './check-tables.js';
import { ensureInstallation } from './epoch.js';
import type { Declared, Lineage } from './lineage.js';
import { migrate, run, withSchemaLock } from './migrate.js';
import { loggedKinds, pastRowStatements, type Replicated } from './past-rows.js';
import { ensureRequestRole, grantTables } from './request-role.js';
import { checkRowSecurity, policiesOf, securityStatements } from './row-security.js';
import { trackingStatements } from './tracking.js';

export const kindsOf = (modules: readonly Module[]): KindModel[] =>
  modules.flatMap((module) => module.kinds.map((kind) => kind.model));

function tablesOf(module: Module): TableMap[] {
  const tables = kindsOf([module]).flatMap((kind) => [
    kind.table,
    ...kind.children.map((c) => c.table),
  ]);
  return [...tables, ...(module.tables ?? []).map(mapTable)];
}

/** Takes off what an earlier start put on these tables: a migration must reach every row and column. */
export const dropGuards = (tables: readonly Pick<TableMap, 'sql'>[]) => {
  const oids = tables.map((table) => `to_regclass(${quoteText(table.sql)})`).join(', ');
  return `do $do$ declare command text; begin
    for command in
      select format('drop policy %I on %s', polname, polrelid::regclass) from pg_policy
        where polrelid in (${oids}) and polname like 'pawl\\_%'
      union select format('drop function %s cascade', tgfoid::regprocedure) from pg_trigger
        where tgrelid in (${oids}) and tgname like 'pawl\\_%'
      union select format('alter table %s no force row level security', oid::regclass) from pg_class
        where oid in (${oids})
    loop execute command; end loop; end $do$`;
};

export interface SchemaOptions {
  modules: readonly Module[];
  replicated: Replicated;
  /** Installs policies and triggers even if they seem current. */
  repair?: boolean;
  lineage: Lineage;
  declared?: Declared;
}

/** Policies and triggers come from the kinds, not from migrations, and are replaced when those change. */
async function installGuards(tx: Queries, { modules, replicated, repair }: SchemaOptions) {
  const kinds = kindsOf(modules);
  const tables = modules.flatMap(tablesOf);
  const logged = loggedKinds(replicated);
  const statements = [
    ...keepOldAccess(kinds),
    ...tables.flatMap((table) => securityStatements(table, policiesOf(table, kinds))),
    ...kinds.flatMap((kind) => trackingStatements(kind, logged.has(kind))),
    ...pastRowStatements(kinds, replicated),
    ...adoptionStatements(kinds, replicated),
  ];
  const rules = [...logged].map((kind) => kind.audience?.rule);
  const digest = hash('sha256', [...statements, ...rules].join(';'));
  const [current] = await rowsOf(tx, {
    text: 'select from pawl.installation where guards = $1',
    values: [digest],
  });
  if (current && !repair) return;
  await checkRules(tx, logged, kinds);
  await run(tx, [dropGuards(tables), ...statements]);
  await tx.batch([{ text: 'update pawl.installation set guards = $1', values: [digest] }]);
}

/** Brings a database up to date in one transaction. Several servers may call it at once. */
export function prepareSchema(db: Database, options: SchemaOptions) {
  const { modules, lineage, declared } = options;
  const tables = modules.flatMap(tablesOf);
  return withSchemaLock(db, async (tx) => {
    for (const statement of narrowOpenAccess(kindsOf(modules))) await run(tx, [statement]);
    await migrate(tx, modules, () =>
      run(tx, [dropGuards(tables), 'update pawl.installation set guards = null']),
    );
    await checkTables(tx, tables, kindsOf(modules));
    const requestRole = await ensureRequestRole(tx);
    await grantTables(tx, requestRole, tables);
    const secret = await ensureInstallation(tx, lineage.probes);
    await installGuards(tx, options);
    await lineage.settleAtStart(tx, declared);
    await checkRowSecurity(tx, tables, kindsOf(modules), requestRole);
    return { requestRole, secret };
  });
}
