import type { Statement } from '../db/database.js';
import { deleteRows, insertRows, updateRows } from '../db/row-sets.js';
import { type FieldMap, type Fields, mapTable, type TableMap } from '../db/table-map.js';
import type { ChildModel, KindModel } from '../model/kind-model.js';
import type { Appended } from './changes.js';
import { changedChildren, changedFields } from './diff.js';
import { refuseDeletedIds, rememberDeletedIds } from './taken-ids.js';
import type { Entry, WorkingSet } from './working-set.js';

/** The rows of one table that a batch changes, and the columns that any of them changes in. */
class Changes {
  readonly inserts: Fields[] = [];
  readonly updates: Fields[] = [];
  readonly deletes: Fields[] = [];
  private readonly changed = new Set<FieldMap>();

  update(row: Fields, fields: readonly FieldMap[]): void {
    this.updates.push(row);
    for (const field of fields) this.changed.add(field);
  }

  /** In the table's order, so that the same change gives the same prepared statement. */
  columnsOf = ({ fields }: TableMap) => fields.filter((field) => this.changed.has(field));
}

function childStatements(
  child: ChildModel,
  entries: readonly Entry[],
  tenantId: string,
): Statement[] {
  const { table, parent } = child;
  const [changes, position] = [new Changes(), table.field('position')];
  for (const { id, stored, current } of entries) {
    if (!current) continue;
    for (const { before, after, fields } of changedChildren([child], stored, current)) {
      const state = after ?? before;
      // Not a spread: V8 gives one with further fields a hidden class of its own each time.
      const row = Object.assign({}, state?.row, { position: state?.position, [parent.key]: id });
      if (!before) changes.inserts.push(row);
      else if (!after) changes.deletes.push(row);
      else changes.update(row, before.position === after.position ? fields : [...fields, position]);
    }
  }
  const keyed = { table, keys: [parent, table.field('id')] } as const;
  const { inserts, updates, deletes } = changes;
  return [
    ...deleteRows(keyed, deletes, tenantId),
    ...updateRows(keyed, { fields: changes.columnsOf(table), rows: updates }, tenantId),
    ...(inserts.length > 0
      ? [insertRows(table, [...child.fields, parent, position], tenantId, inserts)]
      : []),
  ];
}

function kindStatements(
  kind: KindModel,
  entries: readonly Entry[],
  tenantId: string,
  set: WorkingSet,
) {
  const { table, fields, keepsDeletedIds } = kind;
  const changes = new Changes();
  const [fleeting, claimed]: [string[], string[]] = [[], []];
  for (const { id, stored, current } of entries) {
    if (stored && current) {
      const changed = changedFields(fields, stored, current);
      if (changed.length > 0 || kind.stamped) changes.update(current, changed);
    } else if (stored) changes.deletes.push(stored);
    else if (current) changes.inserts.push(current);
    if (stored || !keepsDeletedIds) continue;
    if (!current) fleeting.push(id);
    else if (set.isClaimed(table, id)) claimed.push(id);
  }
  const keyed = { table, keys: [table.field('id')] } as const;
  const { inserts, updates, deletes } = changes;
  const more = kind.stamped ? 'stamp = pg_current_xact_id()' : undefined;
  const writes = updateRows(
    keyed,
    { fields: changes.columnsOf(table), rows: updates, more },
    tenantId,
  );
  if (inserts.length > 0) {
    const supplied = fields.filter((field) => !field.generated);
    writes.unshift(insertRows(table, supplied, tenantId, inserts));
  }
  if (claimed.length > 0) writes.push(refuseDeletedIds(table, tenantId, claimed));
  if (fleeting.length > 0) writes.push(rememberDeletedIds(table, tenantId, fleeting));
  for (const child of kind.children) writes.push(...childStatements(child, entries, tenantId));
  return { writes, deletes: deleteRows(keyed, deletes, tenantId) };
}

/** The statements that take the stored records to their current states, in the order of foreign keys. */
export function recordStatements(set: WorkingSet, kinds: readonly KindModel[], tenantId: string) {
  const [first, last]: [Statement[], Statement[]] = [[], []];
  for (const kind of kinds) {
    const own = set.flush(kind, (entries) => kindStatements(kind, entries, tenantId, set));
    if (!own) continue;
    first.push(...own.writes);
    last.unshift(...own.deletes);
  }
  return [...first, ...last];
}

/** In an array, such rows would make one text of twice their size, and hold the event loop for it. */
const isBulky = (row: Fields) =>
  Object.values(row).some((value) => value instanceof Uint8Array && value.length > 16 * 1024);

/** One insert per table and set of columns. A column that a row leaves out gets its default. */
export function appendStatements(appended: readonly Appended[], tenantId: string): Statement[] {
  const groups = new Map<string, { table: TableMap; keys: string[]; rows: Fields[] }>();
  for (const [drizzleTable, rows] of appended) {
    const table = mapTable(drizzleTable);
    for (const row of rows) {
      const keys = Object.keys(row).filter((key) => row[key] !== undefined);
      const name = table.name + keys;
      const group = groups.get(name) ?? { table, keys, rows: [] };
      groups.set(name, group);
      group.rows.push(row);
    }
  }
  return [...groups.values()].flatMap(({ table, keys, rows }) => {
    const fields = keys.map(table.field);
    if (!rows.some(isBulky)) return insertRows(table, fields, tenantId, rows);
    return rows.map((row) => ({ ...insertRows(table, fields, tenantId, [row]), bulky: true }));
  });
}
