import { quoteText } from '../../db/database.js';
import type { TableMap } from '../../db/table-map.js';
import type { KindModel } from '../../model/kind-model.js';
import { loggedKinds, logRecord, type Replicated } from '../past-rows.js';
import { signal, trigger } from '../triggers.js';
import { adoptedVersion } from './columns.js';

export const isAdopted = ({ table }: KindModel) =>
  table.fields.some(({ name }) => name === adoptedVersion);

/** The tables that a write by old code reaches: its own, and through triggers and cascades, these. */
export const reachedByOldCode = (kinds: readonly KindModel[]): TableMap[] =>
  kinds
    .filter(isAdopted)
    .flatMap((kind) => [kind, ...kind.children, ...(kind.audience?.joins ?? [])])
    .map(({ table }) => table);

/** Old code may put back a row that it has deleted, with the stamps and the version that it once had. */
function returning({ table }: KindModel): string[] {
  return trigger(table, 'return', {
    on: 'before insert',
    each: 'for each row when (pawl.is_outsider())',
    body: `new.stamp := pg_current_xact_id(); new.first_stamp := new.stamp;
      if exists (select from pawl.deleted_ids as gone where gone.id = new.${table.field('id').sql}
        and gone.tenant_id = new.tenant_id and gone.relation = ${quoteText(table.name)})
      then new.${adoptedVersion} := extract(epoch from clock_timestamp()) * 1e6; end if;
      return new;`,
  });
}

/** Records that rows are about to give up their ids without a delete. */
function leaving(kind: KindModel, which: string, replicated: Replicated): string {
  const { table } = kind;
  const id = table.field('id').sql;
  const rows = `from ${table.sql} where ${which}`;
  const change = `'kind', ${quoteText(kind.name)}, 'id', ${id}, 'version', ${adoptedVersion},
    'leftIn', pg_current_xact_id()::text, 'type', 'gone'`;
  return `${loggedKinds(replicated).has(kind) ? logRecord(kind, replicated, table.sql, rows) : ''}
    insert into pawl.deleted_ids (tenant_id, id, relation)
      select tenant_id, ${id}, ${quoteText(table.name)} ${rows} on conflict do nothing;
    ${signal('tenant_id', change)} ${rows};`;
}

const inEachTenant = (statements: string) => `
  declare pawl_own text := current_setting('pawl.tenant', true); pawl_each uuid; begin
    for pawl_each in select id from pawl.tenants loop
      perform set_config('pawl.tenant', pawl_each::text, true); ${statements}
    end loop;
    perform set_config('pawl.tenant', coalesce(pawl_own, ''), true);
  end;`;

function trackingOf(kind: KindModel, replicated: Replicated): string[] {
  const { table } = kind;
  const id = table.field('id').sql;
  const oldRow = `${table.sql}.${id} = old.${id} and ${table.sql}.tenant_id = old.tenant_id`;
  return [
    ...returning(kind),
    ...trigger(table, 'rekey', {
      on: 'before update',
      each: `for each row when (old.${id} <> new.${id} or old.tenant_id <> new.tenant_id)`,
      body: `${leaving(kind, oldRow, replicated)} return new;`,
    }),
    ...trigger(table, 'truncate', {
      on: 'before truncate',
      each: 'for each statement',
      // It empties every tenant, and the policies would show this function only one.
      body: `${inEachTenant(leaving(kind, `${table.sql}.tenant_id = pawl.tenant()`, replicated))} return null;`,
    }),
  ];
}

/**
 * Old code's login has no grant on Pawl's tables, so the triggers that it fires run as their owner.
 * `pg_temp` goes last, or a caller's temporary table could stand in for a real one.
 */
const runAsOwner = (table: TableMap) => `do $do$ declare tracker regprocedure; begin
  for tracker in select tgfoid from pg_trigger
    where tgrelid = ${quoteText(table.sql)}::regclass and tgname like 'pawl\\_%'
  loop execute format('alter function %s security definer set search_path = %s, pg_temp', tracker,
    (select string_agg(quote_ident(name), ', ') from unnest(current_schemas(false)) as name));
  end loop; end $do$`;

/** What adopted tables need after the tracking that every kind has. */
export const adoptionStatements = (kinds: readonly KindModel[], replicated: Replicated) => [
  ...kinds.filter(isAdopted).flatMap((kind) => trackingOf(kind, replicated)),
  ...reachedByOldCode(kinds).map(runAsOwner),
];
