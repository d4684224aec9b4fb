import { notFound } from '../../protocol/index.js';
import { type Actor, withPermissions } from '../model/actor.js';
import type { Context } from '../model/context.js';
import type { AnyWrite } from '../model/handlers.js';
import type { Ref } from '../model/refs.js';
import { inSnapshot } from '../model/tenancy.js';
import { createMutation, type Guard } from './mutation.js';
import type { Reader } from './reader.js';
import type { Scheduler } from './scheduler.js';
import type { Store } from './store.js';

/** The ways to read and write records. */
export interface Engine extends Scheduler {
  store: Store;
  reader: Reader;
}

export interface Origin {
  actor: Actor;
  correlationId: string;
  guard: Guard;
}

export function createContext(engine: Engine, origin: Origin): Context {
  const { actor } = origin;
  return {
    actor,
    as: (other) =>
      createContext(engine, { ...origin, actor: withPermissions(engine.store.roles, other) }),
    query: (run) =>
      inSnapshot(engine.store, actor, async (tx) => run(engine.store.visibleDb(tx, actor))),
    async load<T>(ref: Ref<T>) {
      const record = await engine.reader(actor, ref);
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
      return (await engine.submit(mutation)).committed() as never;
    },
  };
}
