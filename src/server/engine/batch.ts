import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Statement } from '../db/database.js';
import { databaseFailure } from '../db/errors.js';
import { begin, type Transaction, transaction } from '../db/transaction.js';
import { trailStatements } from '../features/audit/trail-writes.js';
import { changesOf, mayLeave } from '../features/events/signals.js';
import { confirmStatements } from '../features/identity/token-lookup.js';
import { jobs } from '../features/jobs/tables.js';
import type { Ref } from '../model/refs.js';
import { enter, switchTo } from '../model/tenancy.js';
import { applyMutation, type Batch } from './apply.js';
import { endsBatch } from './edits.js';
import { verdictsAfterFailure } from './failures.js';
import { again, type Mutation, type Verdict, verdictOf } from './mutation.js';
import { partsOf } from './parts.js';
import { appendStatements, recordStatements } from './persist.js';
import type { Store } from './store.js';
import type { WorkingSet } from './working-set.js';

/** What a push adds to a batch: its device's lock, its order, and its stored outcomes. */
export interface Ledger {
  lock: Statement;
  loads: Statement[];
  /** Records that `thenLocks` named earlier in the push, and is likely to name again. */
  expected: readonly Ref[];
  /** Gives the verdict on a mutation, calling `apply` unless it knows better. */
  judge(
    mutation: Mutation,
    batch: Batch,
    apply: () => Verdict | Promise<Verdict>,
  ): Verdict | Promise<Verdict>;
  /** The outcomes that it has not given yet. The `last` call of a batch also moves the device's count. */
  writes(last: boolean): Statement[];
}

/** Limits the next statement to what is left of the wait, so that all locks share one deadline. */
const within = (waitMs: number): Statement => ({
  text: `select set_config('statement_timeout',
    greatest(1, $1::float8 - extract(epoch from clock_timestamp() - now()) * 1000)::int::text, true)`,
  values: [waitMs],
});

const unlimited: Statement = { text: `select set_config('statement_timeout', '0', true)` };

function lockStatements(set: WorkingSet, first: Mutation, ledger: Ledger | undefined) {
  const device = ledger ? [ledger.lock] : [];
  if (!first.waitsFor) return device;
  const waitMs = (first.deadlineMs ?? 0) - performance.now();
  const locks = [...device, ...set.waitStatements()];
  return [...locks.flatMap((lock) => [within(waitMs), lock]), unlimited];
}

/** A database error in a free query is the transaction's, not the handler's. */
function verdictOrFailure(error: unknown): Verdict {
  if (databaseFailure(error)) throw error;
  return verdictOf(error);
}

function attempt(mutation: Mutation, batch: Batch): Verdict | Promise<Verdict> {
  try {
    const verdict = applyMutation(mutation, batch);
    return verdict instanceof Promise ? verdict.catch(verdictOrFailure) : verdict;
  } catch (error) {
    return verdictOf(error);
  }
}

/** The statements for all that the batch has staged since the last call. */
function takeWrites({ kinds }: Store, { set, tenantId, edits, appended, written }: Batch) {
  const statements = [
    ...recordStatements(set, kinds, tenantId),
    ...appendStatements(appended.slice(written.appended), tenantId),
    ...trailStatements(edits.slice(written.edits), tenantId),
  ];
  [written.edits, written.appended] = [edits.length, appended.length];
  return statements;
}

/** A push sends its writes whenever it has staged this many edits. */
const sliceEdits = 100;

/** A batch lets other requests have the event loop after this long. */
const turnMs = 20;

async function applyAll(
  store: Store,
  mutations: readonly Mutation[],
  batch: Batch,
  { ledger, verdicts }: { ledger: Ledger | undefined; verdicts: Map<Mutation, Verdict> },
) {
  let turnEndsMs = performance.now() + turnMs;
  for (const mutation of mutations) {
    // The database writes these while this process applies the next.
    const due = ledger && batch.edits.length - batch.written.edits >= sliceEdits;
    if (due) batch.tx.send([...takeWrites(store, batch), ...ledger.writes(false)]);
    if (due || performance.now() > turnEndsMs) {
      await nextTurn();
      turnEndsMs = performance.now() + turnMs;
    }
    const staged = batch.edits.length;
    const judged = ledger
      ? ledger.judge(mutation, batch, () => attempt(mutation, batch))
      : attempt(mutation, batch);
    const verdict = judged instanceof Promise ? await judged : judged;
    verdicts.set(mutation, verdict);
    if (ledger && verdict.status !== 'recorded') break;
    if (batch.edits.slice(staged).some(([, edit]) => endsBatch(edit, store.kinds))) break;
  }
}

async function runParts(
  store: Store,
  tx: Transaction,
  mutations: readonly [Mutation, ...Mutation[]],
  { ledger, startedMs }: { ledger: Ledger | undefined; startedMs: number },
) {
  const [first] = mutations;
  const parts = partsOf(mutations);
  for (const ref of (!first.waitsFor && ledger?.expected) || [])
    parts[0]?.set.want(ref, first.input.actor, true);
  const confirming = confirmStatements(mutations);
  const opened = await tx.batch([
    ...confirming,
    ...parts.flatMap(({ actor, set }, index) => [
      index === 0 ? enter(store, actor, !first.queries) : switchTo(actor),
      ...lockStatements(set, first, ledger),
      ...(ledger?.loads ?? []),
      ...set.loadStatements(actor.tenantId),
    ]),
  ]);
  const nowMs = Math.floor(opened[confirming.length]?.[0]?.[0] as number);
  const now = new Date(nowMs).toISOString();

  const verdicts = new Map<Mutation, Verdict>();
  const batches: Batch[] = [];
  const writes: Statement[] = [];
  for (const { actor, mutations, set } of parts) {
    const batch: Batch = {
      set,
      tenantId: actor.tenantId,
      tx,
      jobs: store.jobs,
      now,
      nowMs,
      startedMs,
      edits: [],
      appended: [],
      written: { edits: 0, appended: 0 },
    };
    await applyAll(store, mutations, batch, { ledger, verdicts });
    batches.push(batch);
    const own = [...takeWrites(store, batch), ...(ledger?.writes(true) ?? [])];
    if (own.length > 0 && (parts.length > 1 || first.queries))
      writes.push(first.queries ? enter(store, actor, true) : switchTo(actor));
    for (const statement of own) writes.push(statement);
  }

  const leaving = batches.some(({ edits }) => edits.some(([, edit]) => mayLeave(edit)));
  const written = await tx.commit(
    leaving ? [{ text: 'select pg_current_xact_id()::text' }, ...writes] : writes,
  );
  const transactionId = leaving ? String(written[0]?.[0]?.[0]) : undefined;
  for (const { tenantId, edits, appended } of batches) {
    if (edits.length > 0) store.publish(tenantId, changesOf(edits, transactionId));
    if (appended.some(([table]) => table === jobs)) store.wakeWorker();
  }
  return mutations.map((mutation) => verdicts.get(mutation) ?? again);
}

/**
 * The one write path. Runs mutations in one transaction and two round trips: the first locks and
 * loads, the second writes and commits. Each tenancy's statements run under its own row-level
 * security. With a ledger, the mutations are one device's and run strictly in order.
 */
export async function runBatch(
  store: Store,
  mutations: readonly [Mutation, ...Mutation[]],
  ledger?: Ledger,
): Promise<Verdict[]> {
  const startedMs = performance.now();
  try {
    return await transaction(store.db, [begin], (tx) =>
      runParts(store, tx, mutations, { ledger, startedMs }),
    );
  } catch (error) {
    return verdictsAfterFailure(error, mutations, { startedMs, ordered: !!ledger });
  }
}
