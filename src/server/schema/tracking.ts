import { quoteName, quoteText } from '../db/database.js';
import type { FieldMap, TableMap } from '../db/table-map.js';
import type { Join } from '../model/audience.js';
import { isRestricted, type KindModel } from '../model/kind-model.js';
import { permissionsAskedIn } from '../model/rights.js';

/*
 * Change tracking lives in triggers, so that it also follows cascades, free queries and plain SQL.
 * The kernel stamps the rows that it writes itself, and the WHEN clauses then skip the call.
 */

/** Where changes are announced, by the kernel and by the triggers. */
export const channel = 'pawl';

/** A trigger with a function of its own, both named after `purpose`. */
export function trigger(
  table: TableMap,
  purpose: string,
  { on, each = 'for each row', body }: { on: string; each?: string; body: string },
) {
  const fn = `pawl.${quoteName(`track_${purpose}_${table.name}`)}`;
  return [
    `create function ${fn}() returns trigger language plpgsql as $track$ begin ${body} end $track$`,
    `create trigger ${quoteName(`pawl_${purpose}`)} ${on} on ${table.sql} ${each} execute function ${fn}()`,
  ];
}

const unstamped = (table: string) => `${table}.stamp <> pg_current_xact_id()`;
const untracked = `current_setting('pawl.tracked', true) is distinct from 'on'`;
const passRow = `return case tg_op when 'DELETE' then old else new end;`;

const differs = (fields: readonly FieldMap[]) =>
  fields
    .map(({ sql, type }) => {
      // As text, because some types have no equality. PostgreSQL compiles a WHEN for each statement.
      const column = type === 'uuid' ? sql : `${sql}::text`;
      return `old.${column} is distinct from new.${column}`;
    })
    .join(' or ');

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

/** The records that a row of a joined table, before or after its change, belongs to. */
const joinedTo = ({ table }: KindModel, { ours, theirs }: Pick<Join, 'ours' | 'theirs'>) =>
  `${table.sql}.${ours.sql} in (old.${theirs.sql}, new.${theirs.sql})
    and ${table.sql}.tenant_id = coalesce(old.tenant_id, new.tenant_id)`;

const restamp = ({ table }: KindModel, which: string) =>
  `update ${table.sql} set stamp = stamp where ${which} and ${unstamped(table.sql)};`;

const childStamping = (kind: KindModel) =>
  kind.children.flatMap(({ table, parent }) =>
    trigger(table, 'stamp_record', {
      on: 'after insert or update or delete',
      each: `for each row when (${untracked})`,
      body: `${restamp(kind, joinedTo(kind, { ours: kind.table.field('id'), theirs: parent }))} return null;`,
    }),
  );

/** Runs `statement` once for all the rows of a delete, which it finds in `gone`. */
const afterDeletes = (table: TableMap, purpose: string, statement: string) =>
  trigger(table, purpose, {
    on: 'after delete',
    each: 'referencing old table as gone for each statement',
    body: `${statement} return null;`,
  });

const rememberingIds = (table: TableMap) =>
  afterDeletes(
    table,
    'deleted_ids',
    `insert into pawl.deleted_ids (tenant_id, id, relation)
      select tenant_id, ${table.field('id').sql}, ${quoteText(table.name)} from gone on conflict do nothing;`,
  );

/** Records who sees the chosen records now, before a change that may hide them. */
export function depart(kind: KindModel, which: string, rows = kind.table.sql): string {
  const { name, table, audience, scope } = kind;
  const users = audience
    ? `array(select viewer.user_id from (
        select id as user_id, role, role || case when role in ('owner', 'admin') then '|*|' else '|' end as rights
        from pawl.users where tenant_id = ${table.sql}.tenant_id and ordinal > 0
      ) as viewer where ${permissionsAskedIn(audience.rule).length > 0 ? 'true' : audience.rule})`
    : 'null';
  const values = scope.map(({ key, sql }) => `${quoteText(key)}, ${rows}.${sql}`);
  return `insert into pawl.departures (tenant_id, kind, record_id, audience, scope)
    select ${rows}.tenant_id, ${quoteText(name)}, ${rows}.${table.field('id').sql}, ${users},
      jsonb_strip_nulls(jsonb_build_object(${values.join(', ')}))
    from ${rows} where ${which};`;
}

function departing(kind: KindModel): string[] {
  const { table, audience, scope } = kind;
  const id = table.field('id');
  const own = depart(
    kind,
    `${id.select} = old.${id.sql} and ${table.sql}.tenant_id = old.tenant_id`,
  );
  const deciding = [...scope, ...(audience?.fields ?? [])].filter(
    ({ key }) => key !== 'id' && key !== 'tenantId',
  );
  const moves = { on: 'before update', each: `for each row when (${differs(deciding)})` };
  return [
    // A visibility rule must be asked while the record and its children are still there.
    ...(audience
      ? trigger(table, 'depart', { on: 'before delete', body: `${own} return old;` })
      : afterDeletes(table, 'depart', depart(kind, 'true', 'gone'))),
    // A record that is deleted and made again in one batch takes a new place among the newest.
    ...trigger(table, 'renumber', { on: 'before update of ordinal', body: `${own} return new;` }),
    ...(deciding.length > 0
      ? trigger(table, 'move', { ...moves, body: `${own} return new;` })
      : []),
    ...(audience?.joins ?? []).flatMap((join) => {
      const which = joinedTo(kind, join);
      // Stamping the record anew brings it to those who can now see it.
      const body = `if tg_op <> 'UPDATE' or ${differs([join.theirs, ...join.fields])} then
        ${depart(kind, which)} ${restamp(kind, which)} end if; ${passRow}`;
      return trigger(join.table, `share_${kind.name}`, {
        on: 'before insert or update or delete',
        body,
      });
    }),
  ];
}

/** Signals the changes that the kernel did not make itself. PostgreSQL folds identical signals. */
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
    body: `perform pg_notify(${quoteText(channel)}, json_build_array(json_build_object(
      'tenantId', coalesce(new.tenant_id, old.tenant_id),
      'changes', json_build_array(json_build_object(${change}))))::text); return null;`,
  });
}

export function trackingStatements(kind: KindModel, replicated: boolean): string[] {
  const idTables = kind.keepsDeletedIds
    ? [kind.table, ...kind.children.map((child) => child.table)]
    : [];
  return [
    ...(kind.stamped ? stamping(kind) : []),
    ...childStamping(kind),
    ...idTables.flatMap(rememberingIds),
    ...(replicated ? departing(kind) : []),
    ...(replicated || kind.versioned ? announcing(kind) : []),
  ];
}
