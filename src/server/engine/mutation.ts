import { type IfMatch, type Problem, Refusal } from '../../protocol/index.js';
import type { Presumed } from '../features/identity/token-lookup.js';
import type { AnyInput, AnyWrite } from '../model/handlers.js';
import type { StoredRecord } from '../model/kind-model.js';
import { type Locks, mustExist, type Ref, refsIn } from '../model/refs.js';
import type { Unit } from './unit.js';

/** Whether a write must, must not or (for the server's own code) may move its target's version. */
export type Guard = 'guarded' | 'unguarded' | 'own';

export interface MutationRequest {
  name: string;
  spec: AnyWrite;
  input: AnyInput;
  guard: Guard;
  correlationId: string;
  /** The parsed header, or what is wrong with it. */
  ifMatch?: IfMatch | Problem;
  /** What is wrong with the input. It is answered in its turn, after 404, 403 and the header. */
  invalid?: Problem;
  /** The records that the body's `x-ref` fields name. */
  references?: readonly Ref[];
  /** Its operation has `x-offline`. */
  queueable?: boolean;
  /** Its body is so large that others should not wait for it in one transaction. */
  large?: boolean;
  /** Its actor, until a batch has looked the token up. */
  presumed?: Presumed;
}

/** One write on its way through the write path, which may take several batches. */
export interface Mutation extends MutationRequest {
  locks: Locks;
  target: Ref | undefined;
  /** All that a batch must lock and load for it. */
  refs: Ref[];
  /** Those of them that `thenLocks` has named. */
  discovered: readonly Ref[];
  prepared: { value: unknown } | undefined;
  unprepared: boolean;
  queries: boolean;
  /** It shares no transaction. */
  alone: boolean;
  /** The record that it found locked. Its next batch waits for locks. */
  waitsFor: string | undefined;
  deadlineMs: number | undefined;
  duplicateErrors: number;
  /** The batches that lacked a record which `thenLocks` named. */
  lockRounds: number;
  /** Set by a push. */
  madeAt: string | undefined;
  offline: boolean;
}

export interface Applied {
  status: 'applied';
  /** The target as committed; undefined if it is deleted. */
  target: StoredRecord | undefined;
  created: boolean;
  movedVersion: boolean;
  unit: Unit;
  /** The records in the shape of the locks. */
  committed(): unknown;
}

export interface Refused {
  status: 'refused';
  problem: Problem;
}

export type Settled = Applied | Refused;

/** Neither applied nor refused. The caller may try again. */
export type Stalled =
  { status: 'stalled'; problem: Problem } | { status: 'crashed'; error: unknown };

/** It needs another batch. */
export type Pending =
  | { status: 'unprepared'; records: unknown }
  | { status: 'contended'; record: string; sinceMs: number }
  | { status: 'again' };

/** A push's ledger has stored its outcome. */
export const recorded = { status: 'recorded' } as const;

export type Verdict = Settled | Stalled | Pending | typeof recorded;

export const again: Pending = { status: 'again' };

export const isPending = (verdict: Verdict): verdict is Pending =>
  verdict.status === 'unprepared' || verdict.status === 'contended' || verdict.status === 'again';

/** The verdict for what a handler threw. A refusal that says "later" settles nothing. */
export function verdictOf(error: unknown): Refused | Stalled {
  if (!(error instanceof Refusal)) return { status: 'crashed', error };
  const { problem } = error;
  const later = problem.status >= 500 || problem.status === 429;
  return { status: later ? 'stalled' : 'refused', problem };
}

export const isInPath = (ref: Ref, { params }: AnyInput) => Object.values(params).includes(ref.id);

/** With an invalid body, only the path's records count: they decide whether it is a 404. */
function pathRefs({ spec, input }: MutationRequest): Ref[] {
  try {
    // Any id will do for a field of the body, whose refs are dropped here.
    const body = new Proxy({}, { get: () => '00000000-0000-0000-0000-000000000000' });
    return refsIn(spec.locks({ ...input, body })).filter(
      (ref) => mustExist(ref) && isInPath(ref, input),
    );
  } catch {
    return [];
  }
}

/** Throws what the handler's `locks` throws. */
export function createMutation(request: MutationRequest): Mutation {
  const { spec, input, invalid } = request;
  const locks = invalid ? {} : spec.locks(input);
  const refs = invalid ? pathRefs(request) : refsIn(locks);
  const queries = !invalid && !!spec.query && (spec.queryWhen?.(input) ?? true);
  return {
    name: request.name,
    spec,
    input,
    guard: request.guard,
    correlationId: request.correlationId,
    ifMatch: request.ifMatch,
    invalid,
    queueable: request.queueable,
    presumed: request.presumed,
    locks,
    target: refs[0],
    refs: request.references?.length ? [...request.references, ...refs] : refs,
    discovered: [],
    prepared: undefined,
    unprepared: !invalid && !!spec.prepare && (spec.prepareWhen?.(input) ?? true),
    queries,
    alone: queries || !!request.large,
    waitsFor: undefined,
    deadlineMs: undefined,
    duplicateErrors: 0,
    lockRounds: 0,
    madeAt: undefined,
    offline: false,
  };
}

/** How many of the first `waiting` share a transaction. */
export function batchLength(waiting: readonly Mutation[]): number {
  const next = waiting.findIndex((mutation) => mutation.alone);
  return next === -1 ? waiting.length : Math.max(next, 1);
}
