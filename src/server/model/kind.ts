import type { SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { mintId, notFound, type Permission, type Refusal } from '../../protocol/index.js';
import type { Actor } from './actor.js';
import type { StoredSortKey } from './columns.js';
import { type KindModel, modelKind } from './kind-model.js';
import type { ReferenceOptions } from './references.js';
import { isUuid, type Ref, type RefMode } from './refs.js';

export interface Child {
  table: PgTable;
  /** The key of the column that names the record. */
  parent: string;
}

/** A column of another table, and the one of the kind's own table that it equals. */
export type Pair = readonly [theirs: PgColumn, ours: PgColumn];

/** The caller, as SQL expressions for a visibility rule. */
export interface Viewer {
  userId: SQL;
  role: SQL;
  isAdmin: SQL;
  can(permission: Permission): SQL;
  /** Holds if the caller sees the record of `kind` whose id is in `column`. */
  sees(kind: AnyKind, column: PgColumn): SQL;
  /** Holds if a row of another table names the caller in `user`, and matches `on` and `where`. */
  isMember(user: PgColumn, options?: { on?: Pair; where?: SQL }): SQL;
}

type ChildRow<C extends Child> = Readonly<
  Omit<C['table']['$inferSelect'], 'tenantId' | 'position' | C['parent']>
>;

type SortKeys<Row> = {
  [Key in keyof Row]: [Row[Key]] extends [StoredSortKey | null] ? Key : never;
}[keyof Row];

/** A record in memory: its row, with an array for each of its children. */
export type RecordOf<
  Table extends PgTable,
  Children extends Record<string, Child> = Record<never, Child>,
> = Readonly<
  Omit<
    Table['$inferSelect'],
    'tenantId' | 'stamp' | 'firstStamp' | SortKeys<Table['$inferSelect']>
  > & {
    [Name in keyof Children]: readonly ChildRow<Children[Name]>[];
  }
>;

/** What the kernel fills in on a record that does not exist yet. */
export type Blank<T> = Pick<
  T,
  keyof T & ('id' | 'ordinal' | 'createdAt' | 'updatedAt' | 'version')
>;

export interface KindOptions<Table, Children, T, View> {
  /** Plural, as `x-ref` and `x-replica` name it. It is stored, so it must never change. */
  name: string;
  table: Table;
  children?: Children;
  /** A caller without it sees no record of the kind, by any way in. */
  permission?: Permission;
  /** Who sees a record, by REST, in replicas and in events. Without it, the whole tenant does. */
  visibleTo?(viewer: Viewer): SQL | undefined;
  /** For each table that `visibleTo` reads by a subquery of its own, children aside. */
  joins?: readonly Pair[];
  /** Who, of those who see a record, may change it. Without it, all of them may. */
  mayWrite?(actor: Actor, record: T): boolean;
  /** Columns that a device's scope narrows, by key. A row with null there is in every scope. */
  scope?: readonly NoInfer<keyof T & string>[];
  /** The fields that hold ids of other records, as `field`, `children.field` or `field.keyInJson`. */
  references?: Readonly<Record<string, ReferenceOptions>>;
  /** For a kind whose records are people: the fields that identify one. A purge also removes their copies from what refers to it. */
  personal?: readonly NoInfer<keyof T & string>[];
  /** False for a kind that others must agree with, such as a ledger's. A cascade still deletes its records. */
  purgeable?: boolean;
  /** Fields, or `children.field`, that stay out of the trail. */
  untrailed?: readonly string[];
  /** The answer when a write breaks a unique constraint, by the constraint's name. */
  duplicates?: Readonly<Record<string, () => Refusal>>;
  /** False for a kind whose ids only the server mints: a deleted id is then not remembered. */
  keepsDeletedIds?: boolean;
  /** False for a kind without a replica or children whose rows change very often: an update then moves no index entry. */
  stamped?: boolean;
  /** The record as REST and replicas serve it. */
  present(record: T): View;
}

export interface AnyKind {
  readonly model: KindModel;
}

export interface Kind<T, View = unknown, ChildName = string> extends AnyKind {
  present(record: T): View;
  /** A record to change or delete. If the caller cannot see it: 404 from the path, else 422. */
  byId(id: string): Ref<T, T | null>;
  /** A record that must exist, and stay as it is until the commit. */
  read(id: string): Ref<T, never>;
  /** A record that stays as it is until the commit, if it exists. */
  peek(id: string): Ref<T | undefined, never>;
  /** A record to change if it exists. */
  find(id: string): Ref<T | undefined, T | null>;
  /** A new record: 409 if the id is or ever was taken. Without an id, one is minted. */
  create(id?: string | null): Ref<Blank<T>, T>;
  /** A new record under a derived id, or undefined if that id is or ever was taken. */
  createOnce(id: string): Ref<Blank<T> | undefined, T>;
  /** The record under a derived id, with a blank to create it from when there is none. */
  upsert(id: string): Ref<{ existing: T | undefined; blank: Blank<T> }, T | null>;
  /** An id for a new child: 422 `id_taken` if it is or ever was taken. Without one, it is minted. */
  childId(child: ChildName, id?: string | null): Ref<string, never>;
}

export function defineKind<
  Table extends PgTable,
  View,
  const Children extends Record<string, Child> = Record<never, Child>,
>(
  options: KindOptions<Table, Children, RecordOf<Table, Children>, View>,
): Kind<RecordOf<Table, Children>, View, keyof Children & string> {
  const model = modelKind(options as never);
  const ref = (mode: RefMode, id: string, child?: string): Ref<never, never> => {
    // Ids go into array literals unquoted, so nothing else may pass.
    if (!isUuid(id)) throw notFound();
    return { kind: model, id: id.toLowerCase(), mode, child };
  };
  return {
    model,
    present: options.present,
    byId: (id) => ref('write', id),
    read: (id) => ref('read', id),
    peek: (id) => ({ ...ref('read', id), optional: true }),
    find: (id) => ref('find', id),
    create: (id) => ref('create', id || mintId()),
    createOnce: (id) => ref('createOnce', id),
    upsert: (id) => ref('upsert', id),
    childId: (child, id) => ref('childId', id || mintId(), child),
  };
}

/** The record type of a kind. */
export type RecordOfKind<K> = K extends { present(record: infer T): unknown } ? T : never;
