import type { Db } from '../db/transaction.js';
import type { Actor } from './actor.js';
import type { Committed, Given, Locks, Next, Ref } from './refs.js';
import type { Unit } from './unit.js';

/** A write by the server's own code. The parts mean what they do in a handler. */
export interface OwnWrite<L, Queried> {
  /** Names it in the trail and in events. */
  name: string;
  locks: L;
  /** Refuses it with a 412 unless the target has this version. */
  version?: number;
  query?(records: Given<L>, db: Db): PromiseLike<Queried>;
  apply(records: Given<L>, unit: Unit<undefined, Queried>): NoInfer<Next<L>>;
}

/** Reads and writes as one actor, for actions, jobs and an app's own code. */
export interface Context {
  readonly actor: Actor;
  /** Throws a 404 refusal if the actor cannot see the record. */
  load<T>(ref: Ref<T>): Promise<T>;
  /** Free Drizzle queries on one read-only snapshot. They find only what the actor may see. */
  query<T>(run: (db: Db) => PromiseLike<T>): Promise<T>;
  /** Goes through the same path as a request. A refusal is thrown. */
  write<const L extends Locks, Queried = undefined>(
    write: OwnWrite<L, Queried>,
  ): Promise<Committed<L>>;
  /** The same context for another actor. */
  as(actor: Actor): Context;
}
