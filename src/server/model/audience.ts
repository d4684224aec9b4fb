import { sql } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import { SetupError } from '../db/setup-error.js';
import { type FieldMap, fieldOf, mapTable, type TableMap } from '../db/table-map.js';
import type { KindOptions, Viewer } from './kind.js';
import type { ChildModel } from './kind-model.js';
import { viewerCan, viewerIsAdmin } from './rights.js';

/** Another table whose rows decide who sees a record: those where `theirs` equals `ours`. */
export interface Join {
  table: TableMap;
  theirs: FieldMap;
  ours: FieldMap;
  /** The columns of `table` that the rule reads. */
  fields: FieldMap[];
}

/** A visibility rule, and all that it reads: a change to any of that may change who sees a record. */
export interface Audience {
  /** SQL over the record's table and a relation `viewer (user_id, role, rights)`. */
  rule: string;
  fields: FieldMap[];
  joins: Join[];
}

const viewer: Viewer = {
  userId: sql.raw('viewer.user_id'),
  role: sql.raw('viewer.role'),
  isAdmin: sql.raw(viewerIsAdmin),
  can: (permission) => sql.raw(viewerCan(permission)),
};

export function analyseRule(
  options: Pick<KindOptions<unknown, unknown, never, unknown>, 'name' | 'visibleTo' | 'joins'>,
  table: TableMap,
  children: ChildModel[],
): Audience | undefined {
  const condition = options.visibleTo?.(viewer);
  if (!condition) return undefined;
  const rule = new PgDialect().sqlToQuery(sql`${condition}`.inlineParams()).sql;
  const readIn = ({ sql, fields }: TableMap) =>
    fields.filter((field) => rule.includes(`${sql}.${field.sql}`));

  const joins = [
    ...children.map((child) => ({ ...child, theirs: child.parent, ours: table.field('id') })),
    ...(options.joins ?? []).map(([theirs, ours]) => ({
      table: mapTable(theirs.table),
      theirs: fieldOf(theirs),
      ours: fieldOf(ours),
    })),
  ]
    .map(({ table, theirs, ours }) => ({ table, theirs, ours, fields: readIn(table) }))
    .filter((join) => join.fields.length > 0);

  const known = new Set([table.sql, ...joins.map((join) => join.table.sql)]);
  for (const [, name] of rule.matchAll(/((?:"[^"]+"\.)?"[^"]+")\."[^"]+"/g)) {
    if (known.has(name as string)) continue;
    throw new SetupError(
      `The visibility rule of "${options.name}" reads ${name}. Name that table in its "joins", ` +
        'so that replicas learn when its rows change who sees a record.',
    );
  }
  // One level down, an EXISTS stays a lookup. The planner might else hash all tenants' joined rows.
  return { rule: joins.length > 0 ? `(select ${rule})` : rule, fields: readIn(table), joins };
}
