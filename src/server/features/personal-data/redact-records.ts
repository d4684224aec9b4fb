import { rowsOf } from '../../db/database.js';
import type { FieldMap, Fields, TableMap } from '../../db/table-map.js';
import { RecordSet } from '../../engine/follow-references.js';
import { type Rewriting, rewrite } from '../../engine/rewrite.js';
import type { KindModel, StoredRecord } from '../../model/kind-model.js';
import { type Identifier, mayMention, patternsOf } from './identifiers.js';
import { detector, type Redact, redactor } from './redactor.js';
import type { TenantTable } from './tenant-tables.js';

/** Whom an erasure or a purge is about. */
export interface Person {
  id: string;
  /** That id, and those of their devices. A row that holds one of them is linked to the person. */
  ids: readonly string[];
  identifiers: readonly Identifier[];
}

/** Which rows may be changed: all of the tenant's, or only those that are linked to the person. */
export type Reach = 'tenant' | 'linked';

/** How the rest of the tenant's text is redacted, once its records have been. */
export interface Redaction {
  /** Replaces every identifier in a linked row. In another within reach, only those that can mean nobody else. */
  redactorFor(isLinked: boolean, reach: Reach): Redact;
  mentions(value: unknown): boolean;
  /** The ids of the linked records that had an identifier. */
  linked: Set<string>;
  /** The records that still have an identifier. */
  left: RecordSet;
  /** The ids of those that have one as their own name or address. Their trails stay as they are. */
  namesakes: Set<string>;
  redacted: RecordSet;
}

const holdsText = ({ type, generated }: FieldMap) =>
  !generated && /^(text|citext|varchar|json)/.test(type);

/** SQL that holds for the records that may have one of the identifiers in `patterns`. The tenant is $1. */
export function mayMentionIn({ table, fields, children }: KindModel, patterns: string): string {
  const inFields = (own: readonly FieldMap[]) =>
    mayMention(
      own.filter(holdsText).map(({ select }) => select),
      patterns,
    );
  const inChildren = children
    .filter((child) => child.fields.some(holdsText))
    .map(
      (
        child,
      ) => `${table.field('id').select} in (select ${child.parent.select} from ${child.table.sql}
        where ${child.table.sql}.tenant_id = $1::uuid and ${inFields(child.fields)})`,
    );
  return `(${[inFields(fields), ...inChildren].join(' or ')})`;
}

/** SQL that holds if the trail links a record to the person: they changed it, or it once held one of `ids`, a pattern. */
export const linkedByTrail = (recordId: string, ids: string) =>
  `exists (select from pawl.trail as entry where entry.record_id = ${recordId}
    and entry.tenant_id = $1::uuid and entry::text ~ ${ids})`;

/** Leaves fixed columns, the kind's `personal` fields, which are another person's own, and what the kernel reads. */
function withText(
  kind: KindModel,
  record: StoredRecord,
  change: Redact,
  tables: readonly TenantTable[],
): StoredRecord {
  function changed(row: Fields, table: TableMap, fields: readonly FieldMap[]) {
    const texts = tables.find(({ declared }) => declared === table)?.texts ?? [];
    const free = fields.filter((field) =>
      texts.some(({ name, isFixed }) => name === field.name && !isFixed),
    );
    return { ...row, ...Object.fromEntries(free.map(({ key }) => [key, change(row[key], key)])) };
  }
  const own = kind.fields.filter(
    (field) =>
      !kind.personal.includes(field) &&
      (!kind.builtIn || /^(name|detail|data|resolution)$/.test(field.key)),
  );
  const children = kind.children.map(({ name, table, fields }) => [
    name,
    (record[name] as Fields[]).map((row) => changed(row, table, fields)),
  ]);
  return { ...changed(record, kind.table, own), ...Object.fromEntries(children) };
}

/** Replaces the person's identifiers in the tenant's records, as edits, so that replicas follow. */
export async function redactRecords(
  rewriting: Rewriting,
  person: Person,
  { reach, tables }: { reach: Reach; tables: readonly TenantTable[] },
): Promise<Redaction> {
  const { store, tx, cause } = rewriting;
  const found = new Map<KindModel, string[]>();
  const [linked, namesakes, shared] = [new Set<string>(), new Set<string>(), new Set<Identifier>()];
  for (const kind of person.identifiers.length > 0 ? store.kinds : []) {
    const id = kind.table.field('id').select;
    const rows = await rowsOf<[string, boolean]>(tx, {
      text: `select ${id}, ${kind.json}::text ~ $3 or ${linkedByTrail(id, '$3')} from ${kind.table.sql}
        where tenant_id = $1::uuid and ${mayMentionIn(kind, '$2')} for update`,
      values: [cause.input.actor.tenantId, patternsOf(person.identifiers), person.ids.join('|')],
      once: true,
    });
    const ids = rows.map(([id]) => id);
    found.set(kind, ids);
    for (const [id, isLinked] of rows) if (isLinked) linked.add(id);

    // A first reading changes nothing. It finds who or what else goes by one of these names.
    await rewrite(rewriting, kind, ids, (record) => {
      const names = [
        ...kind.personal.map(({ key }) => record[key]),
        !linked.has(record.id) && record.name,
      ];
      for (const one of person.identifiers) {
        if (
          !names.some(
            (name) =>
              typeof name === 'string' && name.trim().toLowerCase() === one.text.toLowerCase(),
          )
        )
          continue;
        shared.add(one);
        namesakes.add(record.id);
      }
      return record;
    });
  }

  const all = redactor(person.identifiers, person.id);
  const sure = redactor(
    person.identifiers.filter((one) => one.isDistinctive && !shared.has(one)),
    person.id,
  );
  const redaction: Redaction = {
    redactorFor: (isLinked, within) =>
      isLinked ? all : within === 'tenant' ? sure : (value) => value,
    mentions: detector(person.identifiers),
    linked,
    left: new RecordSet(),
    namesakes,
    redacted: new RecordSet(),
  };
  const onEdit: Rewriting['onEdit'] = ({ ref }) => redaction.redacted.of(ref.kind).add(ref.id);
  for (const [kind, ids] of found) {
    await rewrite({ ...rewriting, onEdit }, kind, ids, (record) => {
      const isLinked = linked.has(record.id) && !namesakes.has(record.id);
      const next = withText(kind, record, redaction.redactorFor(isLinked, reach), tables);
      if (redaction.mentions(next)) redaction.left.of(kind).add(record.id);
      return next;
    });
  }
  return redaction;
}
