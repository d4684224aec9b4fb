import { quoteText } from '../db/database.js';
import { SetupError } from '../db/setup-error.js';
import type { FieldMap, Fields } from '../db/table-map.js';
import type { ChildModel, KindModel, StoredRecord } from './kind-model.js';

const choices = ['refuse', 'cascade', 'clear', 'keep'] as const;

export interface ReferenceOptions {
  /** The name of the kind whose id the field holds. */
  to: string;
  /**
   * What a delete of that record does: it is refused (the default), deletes what holds the id,
   * clears the id, or keeps it as history. A user is never deleted; for `users` it is their erasure.
   */
  onDelete?: (typeof choices)[number];
}

/** Where a kind stores something: in a column of its own or of a child, and maybe inside its JSON. */
export interface Place {
  /** The keys from the record down to the value. Arrays on the way have no key. */
  path: readonly string[];
  child: ChildModel | undefined;
  field: FieldMap;
}

/** A stored field that holds ids of records. */
export interface Reference extends Place {
  from: KindModel;
  to: KindModel;
  onDelete: (typeof choices)[number];
  /** It is not in its kind's `references`, but has the name of an `x-ref` field of its module. */
  implied: boolean;
}

export const nameOf = ({ from, path }: Reference) => `${from.name}.${path.join('.')}`;

const isJson = ({ type }: FieldMap) => type === 'json' || type === 'jsonb';
const keysInJson = ({ path, child }: Place) => path.slice(child ? 2 : 1);

/** Gives undefined unless `path` leads to a column that can hold an id. */
export function placeOf(kind: KindModel, path: readonly string[]): Place | undefined {
  const child = kind.children.find(({ name }) => name === path[0]);
  const field = (child ?? kind).fields.find(({ key }) => key === path[child ? 1 : 0]);
  if (!field) return undefined;
  const place = { path, child, field };
  const holdsIds = /^(uuid|text|varchar)(\[\])?$/.test(field.type);
  return isJson(field) || (holdsIds && keysInJson(place).length === 0) ? place : undefined;
}

/** The references that a kind declares. Refuses one that could not be enforced. */
export function declaredReferences(
  from: KindModel,
  kindNamed: (name: string, asker: string) => KindModel,
): Reference[] {
  return Object.entries(from.references).map(([name, { to, onDelete = 'refuse' }]) => {
    const asker = `The reference ${from.name}.${name}`;
    const place = placeOf(from, name.split('.'));
    if (!place) {
      throw new SetupError(
        `${asker} names no column that holds ids. Write its key, "children.key", or "key.inside" for JSON.`,
      );
    }
    if (!choices.includes(onDelete))
      throw new SetupError(`${asker} needs an onDelete of ${choices.join(', ')}.`);
    const { required, generated, type } = place.field;
    const isSingle = !isJson(place.field) && !type.endsWith(']');
    if (onDelete === 'clear' && (generated || (required && isSingle))) {
      throw new SetupError(
        `${asker} cannot be cleared, because its column cannot be set to null. Allow null, or choose cascade or refuse.`,
      );
    }
    return { ...place, from, to: kindNamed(to, asker), onDelete, implied: false };
  });
}

function collect(value: unknown, path: readonly string[], depth: number, ids: string[]): string[] {
  if (Array.isArray(value)) for (const item of value) collect(item, path, depth, ids);
  else if (depth < path.length && value)
    collect((value as Fields)[path[depth] as string], path, depth + 1, ids);
  else if (depth === path.length && typeof value === 'string') ids.push(value);
  return ids;
}

/** The ids that a record holds in a reference. */
export const idsIn = (record: StoredRecord | undefined, { path }: Reference) =>
  collect(record, path, 0, []);

/** Whether a delete of its target deletes the whole record, and not only a child or an item of an array. */
export const deletesRecord = (reference: Reference) =>
  reference.onDelete === 'cascade' && !reference.child && keysInJson(reference).length === 0;

/**
 * The record without the ids of `gone`. An id is cleared by setting it to null, or by dropping it from its array.
 * A cascade removes the child or the array's object that holds it.
 */
export function without(
  record: StoredRecord,
  reference: Reference,
  gone: ReadonlySet<string>,
): StoredRecord {
  const { path, onDelete } = reference;
  const removed = Symbol();
  const isGone = (value: unknown) => typeof value === 'string' && gone.has(value.toLowerCase());
  function next(value: unknown, depth: number, isInItem: boolean): unknown {
    const key = path[depth];
    if (key === undefined) {
      if (![value].flat().some(isGone)) return value;
      if (onDelete === 'cascade' && isInItem) return removed;
      return Array.isArray(value) ? value.filter((id) => !isGone(id)) : null;
    }
    if (Array.isArray(value))
      return value.map((item) => next(item, depth, true)).filter((item) => item !== removed);
    if (typeof value !== 'object' || value === null || !(key in value)) return value;
    const inner = next((value as Fields)[key], depth + 1, isInItem);
    return inner === removed ? removed : { ...value, [key]: inner };
  }
  return next(record, 0, false) as StoredRecord;
}

/** SQL that holds for the records of the tenant $1 whose reference holds one of the ids $2, a `uuid[]`. */
export function namesAnyOf(reference: Reference): string {
  const { from, child, field } = reference;
  const column = `${(child ?? from).table.sql}.${field.sql}`;
  const ids = field.type.startsWith('uuid') ? '$2::uuid[]' : '$2::uuid[]::text[]';
  // In lax mode a path passes through arrays by itself.
  const steps = keysInJson(reference).map((key) => `.${JSON.stringify(key)}`);
  const inJson = `exists (select from jsonb_path_query(${column}::jsonb, ${quoteText(`lax $${steps.join('')}[*]`)}) as id
    where lower(id #>> '{}') = any(${ids}))`;
  const inColumn = field.type.endsWith(']')
    ? `${column}::${field.type.replace('varchar', 'text')} && ${ids}`
    : `${column} = any(${ids})`;
  const holds = isJson(field) ? inJson : inColumn;
  const ofTenant = `${from.table.sql}.tenant_id = $1::uuid and ${from.table.sql}.ordinal > 0`;
  if (!child) return `${ofTenant} and ${holds}`;
  return `${ofTenant} and exists (select from ${child.table.sql}
    where ${child.table.sql}.${child.parent.sql} = ${from.table.field('id').select}
      and ${child.table.sql}.tenant_id = $1::uuid and ${holds})`;
}

/** The references that must not dangle, by the kind at each end. */
export class References {
  private readonly byHolder: Map<KindModel, Reference[]>;
  private readonly byTarget: Map<KindModel, Reference[]>;

  constructor(all: readonly Reference[]) {
    const enforced = all.filter(({ onDelete }) => onDelete !== 'keep');
    this.byHolder = Map.groupBy(enforced, ({ from }) => from);
    this.byTarget = Map.groupBy(enforced, ({ to }) => to);
  }

  from = (kind: KindModel): readonly Reference[] => this.byHolder.get(kind) ?? [];
  to = (kind: KindModel): readonly Reference[] => this.byTarget.get(kind) ?? [];
}
