import type { SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { QueuedInput, UpgradeSteps } from '../../protocol/index.js';
import type { Db } from '../db/transaction.js';
import type { Actor } from './actor.js';
import type { Context } from './context.js';
import type { AnyKind } from './kind.js';
import type { Input, ListInput, Output, RowOutput } from './operation-io.js';
import type { Committed, Given, Locks, Next, Ref } from './refs.js';
import type { Unit } from './unit.js';

/** What `prepare` and `query` gave. A step that has a `…When` gives undefined when it is skipped. */
type StepResult<Result, When> = [When] extends [never] ? Result : Result | undefined;

export interface WriteSpec<Op, L, More, Prepared, Queried, PrepareWhen, QueryWhen> {
  /** The records to lock and load. */
  locks(input: Input<Op>): L;
  /** More of them, where their ids come from the first. It costs a second round of locking. */
  thenLocks?(input: Input<Op>, records: Given<L>): More;
  /** Slow work, outside any lock and after the early checks. The records may be stale by `apply`. */
  prepare?(input: Input<Op>, records: Given<L>): Promise<Prepared>;
  prepareWhen?(input: Input<Op>): PrepareWhen;
  /** Free Drizzle queries, under the locks. The mutation then runs in a transaction of its own. */
  query?(input: Input<Op>, records: Given<L & More>, db: Db): PromiseLike<Queried>;
  queryWhen?(input: Input<Op>): QueryWhen;
  /** Gives the next states. It is synchronous, changes nothing in place, and may run more than once. */
  apply(
    input: Input<Op>,
    records: Given<L & More>,
    unit: Unit<StepResult<Prepared, PrepareWhen>, StepResult<Queried, QueryWhen>>,
  ): NoInfer<Next<L & More>>;
  /** The answer, from the records as committed. The default is the target, as its kind presents it. */
  respond?(
    input: Input<Op>,
    records: Committed<L & More>,
    unit: Unit<StepResult<Prepared, PrepareWhen>, StepResult<Queried, QueryWhen>>,
  ): NoInfer<Output<Op>>;
  /** For each older `x-offline` version: turns its input into that of the next version. */
  upgrades?: UpgradeSteps<QueuedInput>;
}

/** The input of any operation. */
export interface AnyInput {
  params: Record<string, string>;
  query: Record<string, unknown>;
  headers?: Record<string, unknown>;
  body: unknown;
  contentType?: string;
  actor: Actor;
}

/** A write as the kernel runs it. */
export interface AnyWrite {
  locks(input: AnyInput): Locks;
  thenLocks?(input: AnyInput, records: unknown): Locks;
  prepare?(input: AnyInput, records: unknown): Promise<unknown>;
  prepareWhen?(input: AnyInput): boolean;
  query?(input: AnyInput, records: unknown, db: Db): PromiseLike<unknown>;
  queryWhen?(input: AnyInput): boolean;
  apply(input: AnyInput, records: unknown, unit: Unit): unknown;
  respond?(input: AnyInput, records: unknown, unit: Unit): unknown;
  upgrades?: UpgradeSteps<QueuedInput>;
}

export interface AnyRead {
  record(input: AnyInput): Ref;
  query?(input: AnyInput, record: unknown, db: Db): PromiseLike<unknown>;
}

export interface AnyList {
  of: AnyKind;
  columns?: Readonly<Record<string, PgColumn>>;
  within?(input: AnyInput): Ref | undefined;
  where?(input: AnyInput): SQL | undefined;
  newestFirst?: boolean;
}

export interface ActionContext extends Context {
  /** The caller's address, for throttling. */
  address: string;
  /** The size of the request's body. */
  bodyBytes: number;
  correlationId: string;
  /** Waits until the server has room for an answer as large as a page. */
  beforePage(): Promise<void>;
}

export type HandlerSpec =
  | { type: 'write'; spec: AnyWrite }
  | { type: 'read'; spec: AnyRead }
  | { type: 'list'; spec: AnyList }
  | { type: 'events'; spec: { record?(input: AnyInput): Ref } }
  | { type: 'action'; spec: (input: AnyInput, context: ActionContext) => Promise<unknown> };

declare const operation: unique symbol;

/** The one handler of an operation, whether it arrives by REST or in a push. */
export interface Handler<Op = never> {
  readonly is: HandlerSpec;
  readonly [operation]?: (operation: Op) => void;
}

/** Handlers by operation id. `Operations` is the `operations` type that `pawl generate` writes. */
export type Handlers<Operations> = { [Id in keyof Operations]?: Handler<Operations[Id]> };

const handler = (type: HandlerSpec['type'], spec: unknown) => ({
  is: { type, spec } as HandlerSpec,
});

/** An operation that changes records. */
export function write<
  Op,
  const L extends Locks,
  const More = unknown,
  Prepared = undefined,
  Queried = undefined,
  PrepareWhen extends boolean = never,
  QueryWhen extends boolean = never,
>(spec: WriteSpec<Op, L, More, Prepared, Queried, PrepareWhen, QueryWhen>): Handler<Op> {
  return handler('write', spec);
}

/** Serves a record, or what `query` makes of it in the same snapshot. */
export function read<Op, T>(spec: {
  record(input: Input<Op>): Ref<T>;
  query?(input: Input<Op>, record: T, db: Db): PromiseLike<NoInfer<Output<Op>>>;
}): Handler<Op> {
  return handler('read', spec);
}

/** Serves the visible records of a kind in pages: oldest first, or as its `x-list` lets the caller ask. */
export function list<Op>(spec: {
  of: AnyKind & { present(record: never): NoInfer<RowOutput<Op>> };
  /** For a field in `x-list` that `present` has renamed: its column. */
  columns?: Readonly<Record<string, PgColumn>>;
  /** A record that the caller must be able to see, or else the answer is 404. */
  within?(input: ListInput<Op>): Ref | undefined;
  where?(input: ListInput<Op>): SQL | undefined;
  newestFirst?: boolean;
}): Handler<Op> {
  return handler('list', spec);
}

/** Serves server-sent events: of one record, or without `record`, of all that the caller may see. */
export function events<Op>(spec: { record?(input: Input<Op>): Ref }): Handler<Op> {
  return handler('events', spec);
}

/** Any other operation. It cannot be guarded or queued. */
export function action<Op>(
  run: (input: Input<Op>, context: ActionContext) => Promise<NoInfer<Output<Op>>>,
): Handler<Op> {
  return handler('action', run);
}
