import { problem } from '../../protocol/index.js';
import type { Pool, Statement } from '../db/database.js';
import { timeBudget, yieldToEventLoop } from '../db/time-budget.js';
import { begin, type Transaction, transaction } from '../db/transaction.js';
import { tenancyKey } from '../model/actor.js';
import { awaitLock } from '../model/load.js';
import type { Ref } from '../model/refs.js';
import { enter, enterText, switchTo } from '../model/tenancy.js';
import { applyMutation } from './apply.js';
import { again, isSettled, type Result, stalled, type Terms } from './attempt.js';
import { isProblem } from './precondition.js';
import { Section } from './section.js';
import type { Store } from './store.js';
import { WorkingSet } from './working-set.js';
import type { Slice, SliceEnd, SliceSupervisor } from './write-list.js';

export interface BatchOptions {
  pool: Pool;
  /** The records to wait for before anything is loaded. Any other record that is locked is skipped. */
  waitFor?: readonly Ref[];
  /** The limit on each wait for a lock. */
  lockTimeoutMs: number;
  statementTimeoutMs?: number;
}

/** A slice in its section. */
interface Member {
  slice: Slice;
  supervisor: SliceSupervisor | undefined;
  /** The settled results, and then at most one that is not. */
  results: Result[];
}

/** A long slice sends its writes whenever it has staged this many edits. */
const editsPerSend = 100;

/** A section that others share the transaction with takes no further slice after this long. */
const longestSectionMs = 50;

const noTerms: Terms = {};

const unconfirmed = stalled(
  problem('unauthenticated', 'The token no longer stands for the same caller.'),
);

const refsOf = ({ attempts, supervisor, expected }: Slice) => [
  ...(supervisor ? [supervisor.lock] : []),
  ...attempts.flatMap(({ refs }) => refs),
  ...expected,
];

function join(section: Section, slice: Slice): Member {
  const { actor, attempts, supervisor, expected } = slice;
  if (supervisor) section.set.want(supervisor.lock, actor, true);
  for (const { refs, failure, needsPrepare, mutation } of attempts) {
    const locking = !failure && !needsPrepare && !isProblem(mutation.ifMatch);
    for (const ref of refs) section.set.want(ref, actor, locking);
  }
  for (const ref of expected) section.set.want(ref, actor, true);
  return { slice, supervisor: supervisor?.join(section, attempts.length), results: [] };
}

function meetsOtherSection(slice: Slice, own: Section, sections: Iterable<Section>): boolean {
  for (const other of sections)
    if (other !== own && other.set.conflicts(refsOf(slice))) return true;
  return false;
}

/**
 * Sorts slices into a section for each tenant and scope. Each section has its own copy of a record,
 * and no lock keeps a transaction from itself. So a slice that would meet the lock of another
 * section of its tenant is left out, for a later batch.
 */
function sectionsOf(store: Store, tx: Transaction, slices: readonly Slice[]) {
  const sections = new Map<Section, Member[]>();
  const tenants = new Map<string, Map<string, Section>>();
  for (const slice of slices) {
    const [{ tenantId }, key] = [slice.actor, tenancyKey(slice.actor)];
    const scopes = tenants.getOrInsertComputed(tenantId, () => new Map());
    const section = scopes.get(key) ?? new Section(store, tx, slice.actor);
    if (meetsOtherSection(slice, section, scopes.values())) continue;
    scopes.set(key, section);
    sections.getOrInsertComputed(section, () => []).push(join(section, slice));
  }
  return sections;
}

/** Also sets the batch's time-outs, and ends with the time and the floor of versions. */
const openingText = `${enterText},
  set_config('lock_timeout', coalesce($5, current_setting('lock_timeout')), true),
  set_config('statement_timeout', coalesce($6, current_setting('statement_timeout')), true),
  floor(extract(epoch from now()) * 1000)::float8, (select first_version::float8 from pawl.installation where sole)`;

function opening(
  entering: Statement,
  timeouts: BatchOptions | undefined,
  found: (numbers: [number, number]) => void,
): Statement {
  const limitsMs = [timeouts?.lockTimeoutMs, timeouts?.statementTimeoutMs];
  return {
    opens: true,
    text: openingText,
    values: [...(entering.values ?? []), ...limitsMs.map((ms) => ms?.toString() ?? null)],
    read: ([row]: [number[]]) => found(row.slice(-2) as [number, number]),
  };
}

async function applySlice(member: Member, section: Section, yieldIfDue: () => unknown) {
  const { slice, supervisor, results } = member;
  if (!section.store.actorCheck.isConfirmed(slice.actor)) return void results.push(unconfirmed);
  const ref = slice.supervisor && section.set.unlocked([slice.supervisor.lock], slice.actor);
  if (ref) return void results.push({ status: 'busy', ref });

  for (const attempt of slice.attempts) {
    if (slice.alone && section.changes.edits.length >= editsPerSend) {
      // The database writes these while this process applies the next.
      section.tx.send(section.takeWrites());
      await yieldToEventLoop();
    }
    const pause = yieldIfDue();
    if (pause) await pause;
    const pending = supervisor
      ? supervisor.settle((terms) => applyMutation(attempt, terms, section))
      : applyMutation(attempt, noTerms, section);
    const result = pending instanceof Promise ? await pending : pending;
    results.push(result);
    if (!isSettled(result) || section.isStale) break;
  }
  supervisor?.finish();
}

async function runIn(
  tx: Transaction,
  store: Store,
  slices: readonly [Slice, ...Slice[]],
  options: BatchOptions & { onLoaded(): void },
) {
  const [{ actor, attempts }] = slices;
  // Free queries write behind the engine's back, so the triggers must follow them.
  const queries = !!attempts[0]?.mutation.queries;
  const sections = sectionsOf(store, tx, slices);
  const several = sections.size > 1;

  let [nowMs, versionFloor] = [0, 1];
  await tx.batch([
    ...store.actorCheck.statements(slices.map((slice) => slice.actor)),
    opening(
      enter(store, actor, !queries),
      store.db.engine === 'postgres' ? options : undefined,
      (found) => {
        [nowMs, versionFloor] = found;
      },
    ),
    ...(options.waitFor ?? []).map((ref) => awaitLock(ref, actor)),
    ...[...sections.keys()].flatMap((section, index) =>
      index === 0 ? section.loads() : [switchTo(section.actor), ...section.loads()],
    ),
    ...WorkingSet.drawOrdinals([...sections.keys()].map(({ set }) => set)),
  ]);
  options.onLoaded();

  const now = new Date(nowMs).toISOString();
  const yieldIfDue = timeBudget(20);
  const writes: Statement[] = [];
  const ends = new Map<Slice, SliceEnd>();
  for (const [section, members] of sections) {
    [section.now, section.nowMs, section.mayQuery] = [now, nowMs, !several];
    section.set.versionFloor = versionFloor;
    const endsMs = performance.now() + longestSectionMs;
    for (const member of members) {
      await applySlice(member, section, yieldIfDue);
      ends.set(member.slice, { results: member.results });
      if (section.isStale || (several && performance.now() > endsMs)) break;
    }
    const own = section.takeWrites();
    if (own.length > 0 && queries) writes.push(enter(store, actor, true));
    if (own.length > 0 && several) writes.push(switchTo(section.actor));
    for (const statement of own) writes.push(statement);
  }

  await tx.commit(writes);
  return {
    afterCommit: [...sections.keys()].flatMap((section) => section.afterCommit),
    ends: slices.map((slice) => ends.get(slice) ?? { results: [again] }),
  };
}

/**
 * The one write path. Runs slices in one transaction and two round trips: the first locks and loads,
 * and the second writes and commits. Each section's statements run under its own row-level security.
 */
export function runBatch(
  store: Store,
  slices: readonly [Slice, ...Slice[]],
  options: BatchOptions,
): Promise<SliceEnd[]> {
  let waiting = !!options.waitFor?.length;
  const onLoaded = () => {
    waiting = false;
  };
  const work = (tx: Transaction) => runIn(tx, store, slices, { ...options, onLoaded });
  return transaction(options.pool, [begin], work).then(
    // Outside the handling of errors, which runs mutations again.
    ({ afterCommit, ends }) => {
      for (const react of afterCommit) react();
      return ends;
    },
    (error) => slices.map(() => ({ error, waiting, shared: slices.length > 1 })),
  );
}
