import type {
  Cap,
  DeviceView,
  ListShape,
  Outline,
  Problem,
  WriteInput,
} from '../../protocol/index.js';
import type { Method } from '../typed-calls.js';

export interface Row {
  id: string;
  [field: string]: unknown;
}

/** The types of an API, which `pawl generate` writes beside its `Contract`. */
export interface ApiTypes {
  paths: object;
  operations: object;
  /** The operations with `x-offline`: the method and path of each, by its id. */
  queueable: object;
  /** The ids of the queueable operations that have a cap. */
  capped: string;
  /**
   * For each queueable operation, the replica of the record that it changes or creates, if known.
   */
  targets: object;
  /** The row of each replica, by name. */
  replicas: object;
  /** The query parameters of each replica's list, by name. */
  lists?: object;
}

export interface QueueableOperation {
  method: Method;
  path: string;
  version: number;
  guarded?: true;
  cap?: Cap;
  /** It moves money, so the server must hear of it even if it is refused. */
  money?: true;
  /** The names of the body's `x-droppable` references. */
  droppable?: string[];
  /** The body field that holds the id which the client chooses for a new record or child. */
  newId?: string;
  /** The body field that holds the values which a merge's author saw. */
  seen?: string;
  /** The replica of the record that its path names, and the parameter with that record's id. */
  on?: [replica: string, parameter: string];
  /** The replica of the record that gets the new id. */
  creates?: string;
  /** The body's `writeOnly` fields, which a plain effect keeps out of the row. */
  secrets?: string[];
  /** Its local effect, unless the app supplies one. */
  plain?: 'create' | 'merge' | 'delete';
  /** The values of a plain create's row for the fields that the body leaves out. */
  blank?: Record<string, unknown>;
}

export interface ReplicaTable extends ListShape {
  /** The path that lists it. */
  list: string;
  /** It holds only the rows of a recent time. */
  windowed?: true;
  /** The path that reads one row. */
  record?: string;
  /** A device's scope narrows it. */
  scoped?: true;
  /** A hash of its rows' schema. Rows that were served under another must fit `outline`. */
  shape: string;
  outline?: Outline;
  /** Its `x-replica.version`. */
  version?: number;
}

/** All that the offline client knows of an API. */
export interface Contract<Api extends ApiTypes = ApiTypes> {
  /** What the paths of sign-in, devices and sync begin with. */
  kernelPrefix?: string;
  /** Gives the problem that the server's schemas would. It brings a good write into its normal form. */
  check(operationId: string, write: WriteInput, device?: DeviceView): Problem | undefined;
  operations: Record<string, QueueableOperation>;
  replicas: Record<string, ReplicaTable>;
  /** Never set. It exists only so that the compiler can infer `Api`. */
  types?: Api;
}
