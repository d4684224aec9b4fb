import type { Problem } from '../../../protocol/index.js';
import type { Storage } from '../../storage/storage.js';
import type { Tabs } from '../../storage/tabs.js';
import type {
  CallArguments,
  CallOptions,
  DataOf,
  Method,
  OperationAt,
  PathsWith,
} from '../../typed-calls.js';
import type { ApiTypes, Contract } from '../contract.js';
import type { Effects } from '../replicas/effects.js';
import type { Freshness, QueryOf, RecordRead, RowsRead } from '../replicas/queries.js';
import type { Upgrades } from '../replicas/upgrades.js';
import type { SignIn, SignInResult } from '../sync/sign-in.js';
import type { Clock } from '../vault/time.js';
import type { Status } from './status.js';
import type {
  BodyOf,
  MutationId,
  QueueableId,
  QueuedWriteOf,
  RefusedWriteOf,
} from './typed-writes.js';
import type { WriteResult } from './writes.js';

export type ReplicaName<Api extends ApiTypes> = keyof Api['replicas'] & string;

/**
 * An API narrowed to the replicas that a client holds, so that reading another does not compile.
 */
export type WithReplicas<Api extends ApiTypes, Held extends ReplicaName<Api>> =
  ReplicaName<Api> extends Held
    ? Api
    : Pick<Api, Exclude<keyof ApiTypes, 'replicas'>> & { replicas: Pick<Api['replicas'], Held> };

export interface OfflineOptions<
  Api extends ApiTypes,
  Held extends ReplicaName<Api> = ReplicaName<Api>,
> {
  baseUrl: string;
  /** The table that `pawl generate` writes. */
  contract: Contract<Api>;
  storage: Storage;
  effects?: Effects<NoInfer<Api>>;
  /** How to read the rows and writes of older versions of the API. */
  upgrades?: Upgrades<NoInfer<Api>>;
  /** The replicas to hold. The default is all. */
  replicas?: readonly Held[];
  /** How long a capped action waits for the server's answer. The default is 5 s. */
  verdictWaitMs?: number;
  /** Receives what an effect or a listener throws, and the refusal of an invalid write that moves money. The default is `console.error`. */
  onError?(error: unknown): void;
  fetch?(request: Request): Promise<Response>;
  clock?: Clock;
  /** For the jitter of back-offs. */
  random?(): number;
  /** How tabs find each other. The default is the storage's `tabs`. */
  tabs?: Tabs;
}

export type WriteMethod = Exclude<Method, 'get'>;

/** The paths whose operation for `M` can be queued. */
export type QueueablePaths<Api extends ApiTypes, M extends Method> = Extract<
  Api['queueable'][keyof Api['queueable']],
  [M, string]
>[1] &
  keyof Api['paths'];

export type WriteOptions<
  Api extends ApiTypes,
  Path extends keyof Api['paths'],
  M extends Method,
> = Omit<CallOptions<OperationAt<Api['paths'], Path, M>>, 'signal' | 'correlationId'> & {
  /** The `mutationId` of earlier writes. If one of them is refused, this one is too. */
  dependsOn?: string[];
};

export type QueuedCalls<Api extends ApiTypes> = {
  [M in WriteMethod as Uppercase<M>]: <Path extends QueueablePaths<Api, M>>(
    path: Path,
    ...options: CallArguments<WriteOptions<Api, Path, M>>
  ) => Promise<WriteResult>;
};

/** `response` is missing where the server was not asked. */
export type DirectResult<Data> =
  | { data: Data; error?: never; current?: never; response?: Response }
  | { data?: never; error: Problem; current?: Data; response?: Response };

type DirectCall<Api extends ApiTypes, M extends Method, More = unknown> = <
  Path extends Exclude<PathsWith<Api['paths'], M>, QueueablePaths<Api, M>>,
  ParseAs extends 'text' | 'blob' = 'text',
>(
  path: Path,
  ...options: CallArguments<CallOptions<OperationAt<Api['paths'], Path, M>>, { parseAs?: ParseAs }>
) => Promise<DirectResult<DataOf<OperationAt<Api['paths'], Path, M>, ParseAs>> & More>;

export interface OfflineClient<Api extends ApiTypes = ApiTypes> extends QueuedCalls<Api> {
  /** Answers from a replica where one can, with `asOf`, and otherwise asks the server. */
  GET: DirectCall<Api, 'get', Partial<Freshness> & { tag?: string; truncated?: boolean }>;
  /** Any read, and the writes that cannot be queued, straight to the server. */
  online: { [M in Method as Uppercase<M>]: DirectCall<Api, M> };
  /** The problem that the contract's schemas have with a write, if any. It queues nothing. */
  check(
    operationId: QueueableId<Api>,
    write: { params?: Record<string, unknown>; body?: unknown },
  ): Problem | undefined;

  /** The names of the replicas that it holds. */
  replicas: readonly ReplicaName<Api>[];
  get<N extends ReplicaName<Api>>(replica: N, id: string): RecordRead<Api['replicas'][N]>;
  query<N extends ReplicaName<Api>>(
    replica: N,
    query?: QueryOf<Api, N>,
  ): RowsRead<Api['replicas'][N]>;
  /**
   * Calls `listener` with a query's result now and whenever that changes. Returns the function that
   * stops it.
   */
  watch<N extends ReplicaName<Api>>(
    replica: N,
    query: QueryOf<Api, N>,
    listener: (read: RowsRead<Api['replicas'][N]>) => void,
  ): () => void;
  /**
   * Returns a function that gives a query's current result, updated by the rows that have changed
   * since its last call. The result is the same object until it changes. There is nothing to stop.
   */
  liveQuery<N extends ReplicaName<Api>>(
    replica: N,
    query?: QueryOf<Api, N>,
  ): () => RowsRead<Api['replicas'][N]>;
  /**
   * Returns a function that gives the ids of the rows which may have changed since its last call.
   * Undefined means any row: at first, while locked, after a sign-in, and after very many changes.
   */
  changes(replica: ReplicaName<Api>): () => ReadonlySet<string> | undefined;
  /** The tag for `If-Match`. `row` must be the object that a read returned, not a copy. */
  tagOf(row: { id: string; version: number }): string;
  /** Whether a row that a read returned shows a write that its replica does not hold yet. */
  isPending(row: { id: string }): boolean;

  /** Reads the storage. Every other asynchronous call, and `subscribe`, does this first. */
  open(): Promise<void>;
  close(): Promise<void>;
  signIn(options: SignIn): Promise<SignInResult>;
  /**
   * Wipes and locks. Unsent work is set aside for this user's next sign-in, unless it is discarded.
   */
  signOut(options?: { discard?: boolean }): Promise<void>;
  /** Pushes and refreshes now. Returns false if that failed. */
  sync(): Promise<boolean>;
  /** `status`, `pending` and `refused` return the same object until something has changed. */
  status(): Status;
  pending(): readonly QueuedWriteOf<Api>[];
  refused(): readonly RefusedWriteOf<Api>[];
  /** Calls `listener` whenever anything may have changed, until it is stopped. */
  subscribe(listener: () => void): () => void;
  /** Cancels a write that was never sent. Returns false if it is too late. */
  cancel(mutationId: string): Promise<boolean>;
  dismiss(mutationId: string): Promise<boolean>;
  /** Sets `status().lost` back to 0, once the user has been told. */
  dismissLost(): Promise<boolean>;
  /**
   * Replaces a refused write with a new one. A guarded write needs the tag of the record as its
   * user has now seen it.
   */
  resubmit<Id extends QueueableId<Api> = QueueableId<Api>>(
    mutationId: MutationId<Id>,
    changes?: { body?: NoInfer<BodyOf<Api, Id>>; ifMatch?: string },
  ): Promise<WriteResult>;
  /** What is left of an operation's cap. Undefined while the client is locked. */
  allowance(operationId: Api['capped']): { count: number; amount: number } | undefined;
}
