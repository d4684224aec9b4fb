import { type IfMatch, type Problem, Refusal } from '../../protocol/index.js';
import type { StoredRecord } from '../model/kind-model.js';
import type { Ref } from '../model/refs.js';
import type { Unit } from '../model/unit.js';
import type { Mutation } from './mutation.js';

/** A mutation with what its earlier batches have found out. */
export interface Attempt {
  readonly mutation: Mutation;
  /** All that a batch must lock and load: the mutation's refs, and those that `thenLocks` has named. */
  refs: readonly Ref[];
  needsPrepare: boolean;
  prepared: unknown;
  /**
   * What was found wrong outside a batch: by validation, by `prepare` or by the database. The next
   * batch gives it as the result, because other answers may outrank it and a push must store it.
   */
  failure: Refused | Failed | undefined;
  duplicateErrors: number;
  /** The batches that lacked a record which `thenLocks` named. */
  lockRounds: number;
  /** It runs a handler's `query`, or deletes a record that others may refer to. */
  needsOwnTransaction: boolean;
}

export const attemptAt = (mutation: Mutation): Attempt => ({
  mutation,
  refs: mutation.refs,
  needsPrepare: mutation.prepares,
  prepared: undefined,
  failure: mutation.invalid && refused(mutation.invalid),
  duplicateErrors: 0,
  lockRounds: 0,
  needsOwnTransaction: mutation.queries,
});

/** What a push knows of a mutation only once its device's history is loaded. */
export interface Terms {
  /** Stands in for the mutation's own. */
  ifMatch?: IfMatch;
  madeAt?: string;
  offline?: boolean;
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

/** A supervisor has stored the outcome, and `value` is what it tells its caller. */
export interface Recorded<T = unknown> {
  status: 'recorded';
  value: T;
}

/** Neither applied nor refused. The list ends here, and its caller may send it again. */
export type Failed =
  /** `error` is a fault of the database, for the log. */
  { status: 'stalled'; problem: Problem; error?: unknown } | { status: 'crashed'; error: unknown };

/** It needs another batch. */
export type Retry =
  | { status: 'unprepared'; records: unknown }
  /** Without `ref`, the lock is one that the engine did not ask for, such as a table's. */
  | { status: 'busy'; ref?: Ref }
  | { status: 'again'; alone?: boolean }
  /** Another mutation takes its place. `replace` is called only once the batch has committed. */
  | { status: 'replaced'; replace(): Mutation };

export type Settled = Applied | Refused | Recorded;

/** What one batch makes of one mutation. */
export type Result = Settled | Failed | Retry;

export const refused = (problem: Problem): Refused => ({ status: 'refused', problem });
export const stalled = (problem: Problem): Failed => ({ status: 'stalled', problem });
export const again: Retry = { status: 'again' };
export const againAlone: Retry = { status: 'again', alone: true };

export const isSettled = (result: Result): result is Settled =>
  result.status === 'applied' || result.status === 'recorded' || result.status === 'refused';

/** The result for what a handler threw. A refusal that says "try later" settles nothing. */
export function resultOfError(error: unknown): Refused | Failed {
  if (!(error instanceof Refusal)) return { status: 'crashed', error };
  const { problem } = error;
  return problem.status >= 500 || problem.status === 429 ? stalled(problem) : refused(problem);
}
