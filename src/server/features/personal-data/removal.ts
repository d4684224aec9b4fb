import { refusal, violation } from '../../../protocol/index.js';
import { rowsOf, type Statement } from '../../db/database.js';
import { lockDeadlineMs } from '../../db/deadlines.js';
import { databaseFailure } from '../../db/errors.js';
import { noTimeLimit } from '../../db/session-settings.js';
import { begin, longTransaction } from '../../db/transaction.js';
import { followReferences, type RecordSet } from '../../engine/follow-references.js';
import { createMutation } from '../../engine/mutation.js';
import type { Rewriting } from '../../engine/rewrite.js';
import type { Store } from '../../engine/store.js';
import { type Actor, systemActor } from '../../model/actor.js';
import type { KindModel, StoredRecord } from '../../model/kind-model.js';
import { awaitLock, findVisible, loadRecords } from '../../model/load.js';
import type { Module } from '../../model/module.js';
import { enter } from '../../model/tenancy.js';
import {
  addDeletedEarlier,
  deleteTrails,
  emptyReviewItems,
  forgetChildren,
} from './forget-history.js';
import { type Person, type Reach, redactRecords } from './redact-records.js';
import { redactTable } from './redact-tables.js';
import { asOwnLogin, readPlainTables, scanning, type TenantTable } from './tenant-tables.js';

/** A call about someone's data. */
export interface Request {
  store: Store;
  modules: readonly Module[];
  actor: Actor;
  correlationId: string;
}

/** A number of records, and up to 100 of them that the caller sees. */
interface Listed {
  count: number;
  records: { kind: string; id: string }[];
}

export interface Report {
  deleted: number;
  redacted: Listed;
  /** The records, and the tables without records, that still have one of the person's identifiers. */
  remaining: Listed & { tables: string[] };
}

/** Runs an erasure or a purge in one transaction, which may take long. */
export async function inRemoval<T>(
  { store, actor, correlationId }: Request,
  name: string,
  work: (rewriting: Rewriting) => Promise<T>,
): Promise<T> {
  const input = { params: {}, query: {}, body: undefined, actor };
  const cause = createMutation({
    name,
    input,
    correlationId,
    guard: 'own',
    spec: { locks: () => ({}), apply() {} },
  });
  const afterCommit: (() => void)[] = [];
  const opening = [
    begin,
    enter(store, systemActor(actor.tenantId), true),
    noTimeLimit('transaction'),
    scanning,
  ];
  const result = await longTransaction(store.poolOf(actor.tenantId), opening, async (tx) => {
    const [[nowMs, versionFloor]] = (await rowsOf(tx, {
      text: `select floor(extract(epoch from now()) * 1000)::float8, pawl.first_version()::float8,
        set_config('lock_timeout', '${lockDeadlineMs}', true)`,
    })) as [[number, number]];
    return work({
      store,
      tx,
      cause,
      now: new Date(nowMs).toISOString(),
      versionFloor,
      afterCommit,
    });
  }).catch((error) => {
    if (databaseFailure(error)?.type !== 'lock') throw error;
    throw refusal('lock_timeout', 'Another write holds a record. Nothing was changed; try again.', {
      retryAfterSeconds: 1,
    });
  });
  for (const react of afterCommit) react();
  return result;
}

/** Locks and loads a record, if `actor` sees it. */
export async function lockRecord(
  { tx }: Rewriting,
  kind: KindModel,
  id: string,
  actor: Actor,
  mode: 'read' | 'write' = 'write',
) {
  const found: StoredRecord[] = [];
  await tx.batch([
    awaitLock({ kind, id, mode }, actor),
    loadRecords(kind, [{ id, actor }], (_, record) => found.push(record)),
  ]);
  return found[0];
}

/** Without its module, nobody knows what such a row's references call for. */
async function checkModulesOn({ tx, cause }: Rewriting, tables: TenantTable[], id: string) {
  const { actor } = cause.input;
  for (const { name, sql } of tables.filter(({ declared }) => !declared)) {
    const [row] = await rowsOf(tx, {
      text: `select from ${sql} as own where tenant_id = $1::uuid and strpos(own::text, $2) > 0 limit 1`,
      values: [actor.tenantId, id],
      once: true,
    });
    if (row)
      throw violation(
        'module_off',
        `The table ${name} refers to this record, and its module is switched off. Switch it on first.`,
      );
  }
}

async function listFor({ tx }: Rewriting, actor: Actor, set: RecordSet): Promise<Listed> {
  const records: Listed['records'] = [];
  for (const [kind, ids] of set) {
    const wants = [...ids].slice(0, 100).map((id) => ({ id, actor }));
    await tx.batch([
      findVisible(kind, wants, (at) =>
        records.push({ kind: kind.name, id: wants[at]?.id as string }),
      ),
    ]);
  }
  const count = set.values().reduce((sum, ids) => sum + ids.size, 0);
  return { count, records: records.slice(0, 100) };
}

interface Removal {
  person: Person;
  reach: Reach;
  /** The record itself. It grows by all that goes with it. */
  gone: RecordSet;
  /** Deletes or empties the record itself, once nothing refers to it that must not. */
  remove(): Promise<void>;
  /** The trail entry that is left of it. */
  note: Statement;
}

/** The steps that an erasure and a purge share. Each leaves traces that only a later one removes, so their order counts. */
export async function removeAll(
  request: Request,
  rewriting: Rewriting,
  { person, reach, gone, remove, note }: Removal,
): Promise<Report> {
  const { actor } = request;
  const { tx } = rewriting;
  const lostChildren: Statement[] = [];
  const referrers = new Set<string>();
  let deleted = 0;
  const onEdit: Rewriting['onEdit'] = (edit) => {
    if (!edit.after) deleted++;
    referrers.add(edit.ref.id);
    lostChildren.push(...forgetChildren(edit));
  };
  await followReferences({ ...rewriting, onEdit }, gone);
  await remove();
  await addDeletedEarlier(rewriting, gone);
  await emptyReviewItems(rewriting, gone);
  const { all, plain } = await readPlainTables(tx, request.modules);
  const redaction = await redactRecords(rewriting, person, { reach, tables: all });
  await tx.batch([...lostChildren, ...deleteTrails(gone), note]);
  const redacted = await listFor(rewriting, actor, redaction.redacted);
  const remaining = await listFor(rewriting, actor, redaction.left);

  await tx.batch([asOwnLogin]);
  await checkModulesOn(rewriting, plain, person.id);
  const linked = referrers.union(redaction.linked);
  const tables: string[] = [];
  for (const table of plain) {
    if (
      await redactTable(tx, table, {
        tenantId: actor.tenantId,
        person,
        redaction,
        reach,
        linked,
      })
    )
      tables.push(table.name);
  }
  return { deleted, redacted, remaining: { ...remaining, tables } };
}
