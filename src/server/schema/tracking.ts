import { quoteText } from '../db/database.js';
import type { TableMap } from '../db/table-map.js';
import { isRestricted, type KindModel } from '../model/kind-model.js';
import { afterDeletes, signal, trigger } from './triggers.js';

/*
 * Change tracking lives in triggers, so that it also follows cascades, free queries and plain SQL.
 * The kernel stamps the rows that it writes itself, and the WHEN clauses then skip the call.
 */

const unstamped = (table: string) => `${table}.stamp <> pg_current_xact_id()`;
const untracked = `current_setting('pawl.tracked', true) is distinct from 'on'`;

/** Writers outside Pawl make old tags stale. A free query inside it is a targeted write. */
function stamping({ table, versioned }: KindModel): string[] {
  const [updatedAt, version] = [
    table.field('updatedAt').sql,
    versioned && table.field('version').sql,
  ];
  // An ORM may write back the version that it once read.
  const lift = `new.${version} := greatest(new.${version}, old.${version} + 1, pawl.first_version());`;
  return trigger(table, 'stamp', {
    on: 'before update',
    each: `for each row when (${unstamped('new')})`,
    body: `new.stamp := pg_current_xact_id();
      if new.${updatedAt} = old.${updatedAt} then new.${updatedAt} := now(); end if;
      ${versioned ? `if pawl.is_outsider() then ${lift} end if;` : ''}
      return new;`,
  });
}

const childStamping = ({ table, children }: KindModel) =>
  children.flatMap(({ table: child, parent }) =>
    trigger(child, 'stamp_record', {
      on: 'after insert or update or delete',
      each: `for each row when (${untracked})`,
      body: `update ${table.sql} set stamp = stamp
        where ${table.field('id').select} in (old.${parent.sql}, new.${parent.sql})
          and ${table.sql}.tenant_id = coalesce(old.tenant_id, new.tenant_id) and ${unstamped(table.sql)};
        return null;`,
    }),
  );

const rememberingIds = (table: TableMap) =>
  afterDeletes(
    table,
    'deleted_ids',
    `insert into pawl.deleted_ids (tenant_id, id, relation)
      select tenant_id, ${table.field('id').sql}, ${quoteText(table.name)} from gone on conflict do nothing;`,
  );

/** Signals the changes that the kernel did not make itself. */
function announcing(kind: KindModel): string[] {
  const [id, version] = [
    kind.table.field('id').sql,
    kind.versioned && kind.table.field('version').sql,
  ];
  const [now, before] = version
    ? [`coalesce(new.${version}, old.${version})`, `old.${version}`]
    : ['0', '0'];
  const record = `, 'id', coalesce(new.${id}, old.${id}), 'version', ${now}, 'leftIn', pg_current_xact_id()::text,
    'type', case when tg_op = 'DELETE' then 'gone' when ${now} = ${before} then 'refreshed' else 'changed' end`;
  const change = `'kind', ${quoteText(kind.name)} ${kind.versioned || isRestricted(kind) ? record : ''}`;
  return trigger(kind.table, 'signal', {
    on: 'after insert or update or delete',
    each: `for each row when (${untracked} or pg_trigger_depth() > 0)`,
    body: `${signal('coalesce(new.tenant_id, old.tenant_id)', change)}; return null;`,
  });
}

export function trackingStatements(kind: KindModel, logged: boolean): string[] {
  const idTables = kind.keepsDeletedIds
    ? [kind.table, ...kind.children.map((child) => child.table)]
    : [];
  return [
    ...(kind.stamped ? stamping(kind) : []),
    ...childStamping(kind),
    ...idTables.flatMap(rememberingIds),
    ...(logged || kind.versioned ? announcing(kind) : []),
  ];
}
