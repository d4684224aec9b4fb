import { sql } from 'drizzle-orm';
import { type PgColumn, PgDialect } from 'drizzle-orm/pg-core';
import { SetupError } from '../db/setup-error.js';
import { fieldsReadIn, tablesNamedIn, timesReadIn } from '../db/sql-text.js';
import { type FieldMap, fieldOf, mapTable, type TableMap } from '../db/table-map.js';
import type { KindOptions, Pair, Viewer } from './kind.js';
import type { ChildModel, KindModel } from './kind-model.js';
import { viewerCan, viewerIsAdmin } from './rights.js';

/** Another table whose rows decide who sees a record: those where `theirs` equals `ours`. */
export interface Join {
  table: TableMap;
  theirs: FieldMap;
  ours: FieldMap;
  /** The columns of `table` that the rule reads. */
  fields: FieldMap[];
  /** If a row matters only to the user that it names: that column. */
  user: FieldMap | undefined;
}

/** The kind of a record that `ours` names, and whose visibility the rule asks for. */
export interface Parent {
  kind: KindModel;
  ours: FieldMap;
}

/** A visibility rule, and all that it reads: a change to any of that may change who sees a record. */
export interface Audience {
  /** SQL over the record's table and the relation `viewer`. It takes the scope as $2. */
  rule: string;
  /** The rule with `parents.sees_0`, and so on, in the place of each parent's own rule. */
  ownRule: string;
  fields: FieldMap[];
  joins: Join[];
  parents: Parent[];
}

type Options = Pick<KindOptions<unknown, unknown, never, unknown>, 'name' | 'visibleTo' | 'joins'>;

const caller: Omit<Viewer, 'sees' | 'isMember'> = {
  userId: sql.raw('viewer.user_id'),
  role: sql.raw('viewer.role'),
  isAdmin: sql.raw(viewerIsAdmin),
  can: (permission) => sql.raw(viewerCan(permission)),
};

/** Calls `visibleTo`, and notes the relations that it asks about. */
function runRule({ name, visibleTo, joins = [] }: Options, table: TableMap) {
  const ours = (column: PgColumn) => {
    if (mapTable(column.table) === table) return fieldOf(column);
    throw new SetupError(
      `The visibility rule of "${name}" relates ${mapTable(column.table).name}.${column.name}, which is no column of ${table.name}. ` +
        'Give each kind its own rule, and chain them: viewer.sees(sites, inspectionsTable.siteId).',
    );
  };
  const joinOf = ([theirs, own]: Pair, user?: PgColumn) => {
    const join = { table: mapTable(theirs.table), theirs: fieldOf(theirs), ours: ours(own) };
    if (user && user.table !== theirs.table)
      throw new SetupError(
        `In the visibility rule of "${name}", "on" must begin with a column of ${mapTable(user.table).name}.`,
      );
    return { ...join, user: user && fieldOf(user) };
  };
  const declared = joins.map((pair) => joinOf(pair));
  const parents: Parent[] = [];
  const viewer: Viewer = {
    ...caller,
    sees({ model: kind }, column) {
      if (ours(column).type !== 'uuid')
        throw new SetupError(`${table.name}.${column.name} must be a uuid, to name ${kind.name}.`);
      return sql.raw(`parents.sees_${parents.push({ kind, ours: ours(column) }) - 1}`);
    },
    isMember(user, { on, where = sql`true` } = {}) {
      const tenants = [user.table, table.source].map((one) => Reflect.get(one, 'tenantId'));
      const [theirs, own] = on ?? (tenants as unknown as Pair);
      declared.push(joinOf([theirs, own], user));
      return sql`exists (select from ${user.table} where ${theirs} = ${own}
        and ${user} = ${caller.userId} and ${tenants[0]} = ${tenants[1]} and (${where}))`;
    },
  };
  const condition = visibleTo?.(viewer);
  const text = condition && new PgDialect().sqlToQuery(sql`${condition}`.inlineParams()).sql;
  return { text, declared, parents };
}

const seesNow = (table: TableMap, { kind, ours }: Parent) =>
  `exists (select from ${kind.table.sql} where ${kind.table.field('id').select} = ${table.sql}.${ours.sql}
    and ${kind.table.sql}.tenant_id = ${table.sql}.tenant_id and ${kind.admits})`;

export function analyseRule(
  options: Options,
  table: TableMap,
  children: ChildModel[],
): Audience | undefined {
  const { text, declared, parents } = runRule(options, table);
  if (!text) return undefined;
  const ofChildren = children.map(({ table: child, parent }) => ({
    table: child,
    theirs: parent,
    ours: table.field('id'),
    user: undefined,
  }));
  const joins = [...declared, ...ofChildren]
    .filter((join) => timesReadIn(text, join.table) > 0)
    .map((join): Join => {
      const memberships = declared.filter((other) => other.table === join.table && other.user);
      const onlyOwnRows = memberships.length === timesReadIn(text, join.table);
      return {
        ...join,
        fields: fieldsReadIn(text, join.table),
        user: onlyOwnRows ? join.user : undefined,
      };
    });

  const known = new Set([table.sql, ...joins.map((join) => join.table.sql)]);
  const unknown = tablesNamedIn(text).find((name) => !known.has(name));
  if (unknown) {
    throw new SetupError(
      `The visibility rule of "${options.name}" reads ${unknown}. Use viewer.sees or viewer.isMember, or name that ` +
        'table in "joins", so that replicas learn when its rows change who sees a record.',
    );
  }
  const rule = text.replace(/parents\.sees_(\d+)/g, (_, n) => seesNow(table, parents[n] as Parent));
  const related = [...parents, ...joins].map(({ ours }) => ours);
  return {
    // One level down, an EXISTS stays a lookup. The planner might else hash all tenants' joined rows.
    rule: related.length > 0 ? `(select ${rule})` : rule,
    ownRule: text,
    fields: [...new Set([...fieldsReadIn(text, table), ...related])],
    joins,
    parents,
  };
}

/** The kind, and each kind that its visibility depends on. */
export const chainOf = (kind: KindModel): KindModel[] => [
  ...new Set([kind, ...(kind.audience?.parents ?? []).flatMap((parent) => chainOf(parent.kind))]),
];
