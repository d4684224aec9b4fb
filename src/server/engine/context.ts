import { notFound } from '../../protocol/index.js';
import { type Db, drizzleOn } from '../db/transaction.js';
import type { Actor } from '../model/actor.js';
import type { AnyWrite, Committed } from '../model/handlers.js';
import type { Given, Locks, Next, Ref } from '../model/refs.js';
import { inSnapshot } from '../model/tenancy.js';
import type { Submit } from './lanes.js';
import { createMutation, type Guard } from './mutation.js';
import type { Reader } from './reader.js';
import type { Store } from './store.js';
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
  /** Free Drizzle queries on one read-only snapshot. Tenant and scope hold; visibility rules do not. */
  query<T>(run: (db: Db) => PromiseLike<T>): Promise<T>;
  /** Goes through the same path as a request. A refusal is thrown. */
  write<const L extends Locks, Queried = undefined>(
    write: OwnWrite<L, Queried>,
  ): Promise<Committed<L>>;
  /** The same context for another actor. */
  as(actor: Actor): Context;
}

export interface Origin {
  actor: Actor;
  correlationId: string;
  guard: Guard;
}

export function createContext(
  kernel: { store: Store; reader: Reader; submit: Submit },
  origin: Origin,
): Context {
  const { actor } = origin;
  return {
    actor,
    as: (other) => createContext(kernel, { ...origin, actor: other }),
    query: (run) => inSnapshot(kernel.store, actor, async (tx) => run(drizzleOn(tx))),
    async load<T>(ref: Ref<T>) {
      const record = await kernel.reader(actor, ref);
      if (!record && ref.mode !== 'find' && !ref.optional) throw notFound();
      return record as T;
    },
    async write({ name, locks, version, query, apply }) {
      const spec: AnyWrite = {
        locks: () => locks,
        query: query && ((_, records, db) => query(records as never, db)),
        apply: (_, records, unit) => apply(records as never, unit as never),
      };
      const input = { params: {}, query: {}, body: undefined, actor };
      const ifMatch = version === undefined ? undefined : { strong: [String(version)], weak: [] };
      const mutation = createMutation({ ...origin, name, spec, input, ifMatch });
      return (await kernel.submit(mutation)).committed() as never;
    },
  };
}
