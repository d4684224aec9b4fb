import type { PgTable } from 'drizzle-orm/pg-core';
import { type Permission, type Refusal, refusal } from '../../protocol/index.js';
import { quoteText } from '../db/database.js';
import { type Nested, rowJson } from '../db/row-json.js';
import { SetupError } from '../db/setup-error.js';
import { type FieldMap, type Fields, mapTable, type TableMap } from '../db/table-map.js';
import { type Actor, can } from './actor.js';
import { type Audience, analyseRule } from './audience.js';
import { isSortKey } from './columns.js';
import type { Child, KindOptions } from './kind.js';
import type { ReferenceOptions } from './references.js';
import { viewerCan } from './rights.js';

export interface StoredRecord extends Fields {
  readonly id: string;
  readonly version?: number;
}

export interface ChildModel {
  name: string;
  table: TableMap;
  parent: FieldMap;
  /** The fields that a child has in memory. */
  fields: FieldMap[];
}

/** A record kind as the kernel works with it. */
export interface KindModel {
  name: string;
  table: TableMap;
  /** The fields that a record has in memory, children aside. */
  fields: FieldMap[];
  children: ChildModel[];
  versioned: boolean;
  /** It is one of the kernel's own. */
  builtIn: boolean;
  scope: FieldMap[];
  permission: Permission | undefined;
  audience: Audience | undefined;
  references: Readonly<Record<string, ReferenceOptions>>;
  personal: FieldMap[];
  purgeable: boolean;
  untrailed: ReadonlySet<string>;
  duplicates: Readonly<Record<string, () => Refusal>>;
  keepsDeletedIds: boolean;
  stamped: boolean;
  /** SQL for the whole record as JSON, from a row of the table. */
  json: string;
  /** SQL that holds for the rows that `viewer` may see. It takes the tenant as $1 and the scope as $2. */
  visible: string;
  /** `visible`, without the condition on the tenant. */
  admits: string;
  decode(json: unknown): StoredRecord;
  decodeFrozen(json: unknown): StoredRecord;
  mayWrite(actor: Actor, record: StoredRecord): boolean;
  present(record: StoredRecord): unknown;
}

function fieldsBeside(table: TableMap, kept: string[], hidden: string[], helper: string) {
  for (const key of [...kept, ...hidden]) {
    if (table.fields.some((field) => field.key === key)) continue;
    throw new SetupError(`The table ${table.name} lacks "${key}": spread ${helper} into it.`);
  }
  return table.fields.filter((field) => !hidden.includes(field.key) && !isSortKey(field));
}

function modelChild([name, child]: [string, Child]): ChildModel {
  const table = mapTable(child.table);
  const parent = table.field(child.parent);
  const hidden = ['tenantId', 'position', parent.key];
  return { name, table, parent, fields: fieldsBeside(table, ['id'], hidden, 'childColumns()') };
}

/** The children are sorted here: for PostgreSQL, starting a sort per record costs more than the sorting. */
function childrenJson({ name, table, parent, fields }: ChildModel, record: TableMap): Nested {
  const { select } = rowJson([...fields, table.field('position')]);
  const { decode, decodeFrozen } = rowJson(fields);
  const byPosition = (a: number[], b: number[]) =>
    (a[fields.length] as number) - (b[fields.length] as number);
  return {
    key: name,
    select: `array(select ${select} from ${table.sql}
      where ${table.sql}.${parent.sql} = ${record.field('id').select} and ${table.sql}.tenant_id = $1)`,
    decode: (rows) => (rows as number[][]).sort(byPosition).map(decode),
    decodeFrozen: (rows) => Object.freeze((rows as number[][]).sort(byPosition).map(decodeFrozen)),
  };
}

/** Holds for a row whose `column` is within `scope`, an expression of type jsonb. */
export const withinScope = (column: string, { key, type }: FieldMap, scope: string) => {
  const value = `(select (${scope} ->> ${quoteText(key)})::${type})`;
  return `(${value} is null or ${column} is null or ${column} = ${value})`;
};

/** All but the rule that a row must meet to be seen: the scope $2, and the kind's permission. */
export const conditionsBesideRule = (
  { scope, permission }: Pick<KindModel, 'scope' | 'permission'>,
  row: string,
) => [
  // Unscoped kinds take $2 as well, so that every kind's statements have one shape.
  '($2::jsonb is null or true)',
  ...scope.map((field) => withinScope(`${row}.${field.sql}`, field, '$2::jsonb')),
  ...(permission ? [`(viewer.role = 'system' or ${viewerCan(permission)})`] : []),
];

export function modelKind(
  options: KindOptions<PgTable, Record<string, Child>, StoredRecord, unknown>,
): KindModel {
  const table = mapTable(options.table);
  const kept = ['id', 'ordinal', 'createdAt', 'updatedAt'];
  const fields = fieldsBeside(table, kept, ['tenantId', 'stamp', 'firstStamp'], 'recordColumns()');
  const children = Object.entries(options.children ?? {}).map(modelChild);
  const scope = (options.scope ?? []).map(table.field);
  const odd = scope.find(({ type }) => type !== 'uuid');
  if (odd) throw new SetupError(`The scope column ${table.name}.${odd.name} must be a uuid.`);
  if (
    options.stamped === false &&
    (children.length > 0 || fields.some(({ key }) => key === 'version'))
  )
    throw new SetupError(`${options.name} has children or a version, so it must be stamped.`);
  const audience = analyseRule(options, table, children);
  const { permission } = options;
  const admits = [
    ...conditionsBesideRule({ scope, permission }, table.sql),
    ...(audience ? [`(viewer.role = 'system' or (${audience.rule}))`] : []),
  ].join(' and ');
  const json = rowJson<StoredRecord>([
    ...fields,
    ...children.map((child) => childrenJson(child, table)),
  ]);
  return {
    name: options.name,
    table,
    fields,
    children,
    versioned: fields.some((field) => field.key === 'version'),
    builtIn: table.name.startsWith('pawl.'),
    scope,
    permission,
    audience,
    references: options.references ?? {},
    personal: (options.personal ?? []).map(table.field),
    purgeable: options.purgeable ?? true,
    untrailed: new Set(options.untrailed),
    duplicates: options.duplicates ?? {},
    keepsDeletedIds: options.keepsDeletedIds ?? true,
    stamped: options.stamped ?? true,
    json: json.select,
    visible: `${table.sql}.tenant_id = $1::uuid and ${admits}`,
    admits,
    decode: json.decode,
    decodeFrozen: json.decodeFrozen,
    mayWrite: (actor, record) =>
      actor.role === 'system' || (options.mayWrite?.(actor, record) ?? true),
    present: options.present,
  };
}

/** The kind that a request names. */
export function kindNamed(kinds: readonly KindModel[], wanted: string): KindModel {
  const kind = kinds.find(({ name }) => name === wanted);
  if (kind) return kind;
  const names = kinds.map(({ name }) => name).join(', ');
  throw refusal('not_found', `There is no such kind. There are: ${names}.`);
}

/** Whether neither a rule nor a permission can hide a record of the kind from the actor. */
export const seesAllOf = ({ audience, permission }: KindModel, actor: Actor) =>
  !audience && (!permission || can(actor, permission));

/** Whether some of a tenant's callers may not see some of its records. */
export const isRestricted = (kind: KindModel) => !!kind.audience || kind.scope.length > 0;
