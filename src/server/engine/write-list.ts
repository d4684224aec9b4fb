import { problem, Refusal } from '../../protocol/index.js';
import { lockDeadlineMs, orAfter } from '../db/deadlines.js';
import { databaseFailure, databaseFault, databaseOutage, valueOutOfRange } from '../db/errors.js';
import type { Actor } from '../model/actor.js';
import { type Ref, sameRef } from '../model/refs.js';
import {
  type Attempt,
  again,
  againAlone,
  attemptAt,
  type Failed,
  isSettled,
  type Result,
  refused,
  resultOfError,
  type Settled,
  stalled,
  type Terms,
} from './attempt.js';
import { missingReference } from './checks.js';
import type { Mutation } from './mutation.js';
import type { Section } from './section.js';

/** Keeps the books of a list inside its batches, as a push does with its device's sequence and outcomes. */
export interface Supervisor {
  /** A record that every batch of the list must lock first. */
  readonly lock: Ref;
  /** Called before a batch loads, for the `count` mutations from `start` on. */
  join(section: Section, start: number, count: number): SliceSupervisor;
}

export interface SliceSupervisor {
  /** Gives the result of the slice's next mutation, and calls `apply` unless it knows better. */
  settle(apply: (terms: Terms) => Result | Promise<Result>): Result | Promise<Result>;
  finish(): void;
}

/** Mutations of one caller that must take effect in order. A REST request is a list of one. */
export interface ListRequest {
  actor: Actor;
  mutations: readonly Mutation[];
  /** The size of the request that they came in. */
  sizeBytes: number;
  /** The limit on each `prepare`. */
  prepareTimeoutMs: number;
  supervisor?: Supervisor;
}

/** The next mutations of a list, as they go into one batch. */
export interface Slice {
  actor: Actor;
  attempts: readonly Attempt[];
  supervisor?: { lock: Ref; join(section: Section, count: number): SliceSupervisor };
  /** Records that `thenLocks` named earlier in the list, and is likely to name again. */
  expected: readonly Ref[];
  /** Its cost to a batch, in small mutations. */
  weight: number;
  /** It shares no transaction. */
  alone: boolean;
  /** The records that it has found locked, in the order in which everyone waits for them. */
  wait: { refs: readonly Ref[]; sinceMs: number } | undefined;
}

/** What a batch made of a slice, or the error that ended the batch. */
export type SliceEnd =
  | { results: readonly Result[] }
  /** `waiting` says that the batch had not got the locks that it was waiting for. */
  | { error: unknown; waiting: boolean; shared: boolean };

const mostSharedWeight = 50;
const bytesPerWeight = 2048;
const mostExpected = 64;

const later = { retryAfterSeconds: 1 };
const lockTimeout = stalled(
  problem('lock_timeout', 'Another write holds the record. Nothing was changed; try again.', later),
);
const prepareTimeout = stalled(
  problem('service_unavailable', 'A service that the write needs took too long.', later),
);

const byLockOrder = (a: Ref, b: Ref) => (a.kind.name + a.id < b.kind.name + b.id ? -1 : 1);

function duplicateProblem({ mutation, refs }: Attempt, constraint: string) {
  const named = refs.map((ref) => ref.kind.duplicates[constraint]).find(Boolean);
  const code = mutation.guard === 'guarded' ? 'id_taken' : 'already_exists';
  return (
    named?.().problem ??
    problem(code, 'An id or another unique value is taken. Nothing was changed.')
  );
}

/** A list on its way through the batches. It decides what goes into the next, and what follows from each. */
export class WriteList {
  readonly settled: Settled[] = [];
  /** What ended it before its last mutation was settled. */
  failed: Failed | undefined;

  private readonly attempts: Attempt[];
  /** The most mutations of the next slice. */
  private size: number;
  private alone = false;
  private wait: Slice['wait'];
  private expected: readonly Ref[] = [];

  constructor(private readonly request: ListRequest) {
    this.attempts = request.mutations.map(attemptAt);
    this.size = this.attempts.length;
  }

  /** Gives undefined once the list has ended. */
  nextSlice(): Slice | undefined {
    const { actor, sizeBytes, supervisor } = this.request;
    const start = this.settled.length;
    if (this.failed || start === this.attempts.length) return undefined;
    const size = this.wait ? Math.min(this.size, mostSharedWeight / 2) : this.size;
    const attempts = this.attempts.slice(start, start + size);
    // Queries must see all earlier mutations written, so they get a transaction of their own.
    const querying = attempts.findIndex(({ needsOwnTransaction }) => needsOwnTransaction);
    if (querying >= 0) attempts.length = Math.max(querying, 1);
    const weight = attempts.length * (1 + sizeBytes / bytesPerWeight / this.attempts.length);
    return {
      actor,
      attempts,
      supervisor: supervisor && {
        lock: supervisor.lock,
        join: (section, count) => supervisor.join(section, start, count),
      },
      expected: this.expected,
      weight,
      alone: this.alone || querying === 0 || weight > mostSharedWeight,
      wait: this.wait,
    };
  }

  /** Takes in what a batch made of the last slice, and gets ready for the next. */
  async advance(slice: Slice, end: SliceEnd): Promise<void> {
    const result = 'error' in end ? this.afterError(slice, end) : this.afterCommit(slice, end);
    const attempt = this.attempts[this.settled.length];
    if (!attempt || !result) return;
    if (result.status === 'unprepared') await this.prepare(attempt, result.records);
    else if (result.status === 'busy') this.waitFor(result.ref);
    else if (result.status === 'again') this.alone ||= !!result.alone;
    else if (result.status === 'replaced')
      this.attempts[this.settled.length] = attemptAt(result.replace());
    else if (!isSettled(result)) this.failed = result;
  }

  /** Gives the result of the first mutation that is not settled, if the batch reached it. */
  private afterCommit({ attempts }: Slice, { results }: { results: readonly Result[] }) {
    const settled = results.filter(isSettled);
    for (const result of settled) this.settled.push(result);
    if (settled.length > 0) this.wait = undefined;
    // Batches that keep ending early would load the whole rest again and again.
    const size = settled.length === attempts.length ? this.size : Math.max(16, this.size >> 1);
    this.size = Math.max(size, 2 * settled.length);
    const next = attempts[settled.length];
    const discovered = next?.refs
      .slice(next.mutation.refs.length)
      .filter((ref) => !this.expected.some((known) => sameRef(known, ref)));
    if (discovered?.length) this.expected = this.expected.concat(discovered).slice(-mostExpected);
    return results[settled.length];
  }

  /** Narrows a failed transaction down to the mutation at fault: first the list runs alone, then in halves. */
  private afterError(slice: Slice, end: Extract<SliceEnd, { error: unknown }>): Result {
    const failure = databaseFailure(end.error);
    // The commit may have happened, so another try could apply a mutation twice.
    if (failure?.type === 'outage') return stalled(databaseOutage());
    if (failure?.type === 'lock' && end.waiting) return { status: 'busy' };
    if (end.shared || !slice.alone) return againAlone;
    if (slice.attempts.length > 1) {
      this.size = slice.attempts.length >> 1;
      return againAlone;
    }
    if (failure?.type === 'lock') return { status: 'busy' };
    if (failure?.type === 'fault')
      return { status: 'stalled', problem: databaseFault(), error: end.error };

    const attempt = slice.attempts[0] as Attempt;
    if (attempt.failure) return { status: 'crashed', error: end.error };
    if (end.error instanceof Refusal) attempt.failure = refused(end.error.problem);
    else if (failure?.type === 'missing_reference')
      attempt.failure = refused(missingReference(failure.pointer));
    else if (failure?.type === 'bad_value') attempt.failure = refused(valueOutOfRange());
    else if (failure?.type !== 'duplicate')
      attempt.failure = { status: 'crashed', error: end.error };
    // A first duplicate key may come from a race that the next load will show.
    else if (attempt.duplicateErrors++ > 0)
      attempt.failure = refused(duplicateProblem(attempt, failure.constraint));
    return again;
  }

  private waitFor(ref: Ref | undefined): void {
    const { refs = [], sinceMs = performance.now() } = this.wait ?? {};
    const isNew = ref && !refs.some((known) => sameRef(known, ref));
    this.wait = { refs: isNew ? [...refs, ref].sort(byLockOrder) : refs, sinceMs };
    if (performance.now() >= sinceMs + lockDeadlineMs) this.failed = lockTimeout;
  }

  private async prepare(attempt: Attempt, records: unknown): Promise<void> {
    const { spec, input } = attempt.mutation;
    this.wait = undefined;
    attempt.needsPrepare = false;
    const run = async () => {
      attempt.prepared = await spec.prepare?.(input, records);
      return undefined;
    };
    const failure = run().catch(resultOfError);
    attempt.failure = await orAfter(failure, this.request.prepareTimeoutMs, () => prepareTimeout);
  }
}
