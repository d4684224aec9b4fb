import { sql } from 'drizzle-orm';
import {
  type AnyPgColumn,
  bigint,
  customType,
  foreignKey,
  index,
  integer,
  primaryKey,
  uuid,
} from 'drizzle-orm/pg-core';
import { getTableName } from 'drizzle-orm/table';
import { quoteName } from '../db/database.js';
import type { FieldMap } from '../db/table-map.js';

/** A `timestamptz` that is an RFC 3339 string in UTC in code. */
export const instant = customType<{ data: string; driverData: string }>({
  dataType: () => 'timestamp(3) with time zone',
  fromDriver: (text) => new Date(text.replace(' ', 'T').replace(/\+00$/, 'Z')).toISOString(),
});

export const bytes = customType<{ data: Uint8Array; driverData: Uint8Array | string }>({
  dataType: () => 'bytea',
  fromDriver: (value) => (typeof value === 'string' ? Buffer.from(value.slice(2), 'hex') : value),
});

export const xid8 = customType<{ data: string }>({ dataType: () => 'xid8' });

/** Its mark is no symbol, because the declarations of a module's kinds could not name one. */
export type StoredSortKey = Uint8Array & { readonly isSortKey: true };

export const sortKeyName = (column: string) => `${column}_sort_key`;

/**
 * Stores the key by which lists order the text in `column`, so that `listIndex` can index it. It is
 * no part of the record. An index on the expression would not do: under row-level security,
 * PostgreSQL cannot start a scan at a function's result.
 */
export const sortKey = (column: string) =>
  bytes(sortKeyName(column))
    .$type<StoredSortKey>()
    .generatedAlwaysAs(sql.raw(`pawl.sort_key(${quoteName(column)})`));

export const isSortKey = ({ name, generated, type }: FieldMap) =>
  generated && type === 'bytea' && name.endsWith(sortKeyName(''));

/** Every table has it. The kernel fills it in, and row-level security holds it. */
export const tenantColumn = () => uuid('tenant_id').notNull().default(sql`pawl.tenant()`);

/** The columns of every record. The kernel keeps them. */
export const recordColumns = () => ({
  id: uuid('id').notNull(),
  tenantId: tenantColumn(),
  /** Creation order. Cursors use it, because clients choose ids. */
  ordinal: bigint('ordinal', { mode: 'number' }).notNull().default(sql`nextval('pawl.ordinal')`),
  /** The transaction that last changed the record or one of its children. */
  stamp: xid8('stamp').notNull().default(sql`pg_current_xact_id()`),
  /** The transaction that created it. */
  firstStamp: xid8('first_stamp').notNull().default(sql`pg_current_xact_id()`),
  createdAt: instant('created_at').notNull().default(sql`now()`),
  updatedAt: instant('updated_at').notNull().default(sql`now()`),
});

/** Makes a kind versioned, so that it can have guarded operations. */
export const versionColumn = () =>
  bigint('version', { mode: 'number' }).notNull().default(sql`pawl.first_version()`);

/** The columns of every child, beside the one that names its record. */
export const childColumns = () => ({
  id: uuid('id').notNull(),
  tenantId: tenantColumn(),
  /** The child's index in its record's array. */
  position: integer('position').notNull(),
});

type Keyed = Record<'id' | 'tenantId', AnyPgColumn>;
type Tracked = Keyed & Record<'ordinal' | 'stamp', AnyPgColumn>;

/**
 * An index on the tenant and `columns`, for scans that say `ordinal > 0`. That predicate is always
 * true. It keeps the planner from walking a whole tenant for a lookup by id while a new table has
 * no statistics.
 */
function tenantIndex(t: Tracked, name: string, ...columns: AnyPgColumn[]) {
  return index(`${getTableName(t.id.table)}_by_${name}`)
    .on(t.tenantId, ...columns, t.ordinal)
    .where(sql`ordinal > 0`);
}

/**
 * An index for a list that filters or sorts by `column`. To sort by a text, pass its `sortKey`.
 * Otherwise rows with null there have no entry, so they cost nothing to write.
 */
export function listIndex(t: Tracked, column: AnyPgColumn) {
  const whole = tenantIndex(t, column.name, column);
  if (column.notNull || column.name.endsWith(sortKeyName(''))) return whole;
  return whole.where(sql.raw(`ordinal > 0 and ${quoteName(column.name)} is not null`));
}

/** For a free query without an index of its own: it then walks one tenant's records, and not everyone's. */
export const inTenant = (table: Pick<Tracked, 'ordinal'>) => sql`${table.ordinal} > 0`;

/** The keys of a record table. Pass the field of its replica's window, if it has one. */
export const recordKeys = (t: Tracked, windowField?: AnyPgColumn) => [
  primaryKey({ columns: [t.id, t.tenantId] }),
  tenantIndex(t, 'age'),
  tenantIndex(t, 'stamp', t.stamp),
  ...(windowField ? [tenantIndex(t, 'window', windowField)] : []),
];

/** Ties rows to a record, so that they go when it is deleted. */
export const belongsTo = (t: Pick<Keyed, 'tenantId'>, parent: AnyPgColumn, record: Keyed) =>
  foreignKey({
    name: `${getTableName(parent.table)}_${parent.name}_fk`,
    columns: [parent, t.tenantId],
    foreignColumns: [record.id, record.tenantId],
  }).onDelete('cascade');

/** The keys of a child table. */
export const childKeys = (t: Keyed, parent: AnyPgColumn, record: Keyed) => [
  primaryKey({ columns: [parent, t.id, t.tenantId] }),
  belongsTo(t, parent, record),
];
