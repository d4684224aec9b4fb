import type { Store } from '../../engine/store.js';
import { chainOf } from '../../model/audience.js';
import type { KindModel } from '../../model/kind-model.js';
import type { Change } from './signals.js';
import type { Subscriber } from './subscriber.js';
import { lookUpShifts } from './visibility.js';

/** The transactions that may have opened or closed records of the kind without a signal for each. */
function transactionsFor(kind: KindModel, hasDependents: boolean, changes: readonly Change[]) {
  const { joins = [], parents = [] } = kind.audience ?? {};
  const matters = ({ kind: changed, id }: Change) =>
    changed === kind.name
      ? joins.length > 0 && (!id || hasDependents)
      : parents.some((parent) => parent.kind.name === changed);
  return [...new Set(changes.flatMap((change) => (matters(change) && change.leftIn) || []))];
}

/** Finds who has gained or lost records through a relation, and of which kinds. */
export async function findShifts(store: Store, all: readonly Change[], subscribers: Subscriber[]) {
  const shifted = new Map<Subscriber, KindModel[]>();
  const changes = all.filter((change) => change.leftIn);
  if (changes.length === 0 || subscribers.length === 0) return shifted;
  const actors = subscribers.map(({ actor }) => actor);
  for (const kind of store.kinds.filter(({ audience }) => audience)) {
    const chained = store.kinds.filter((other) => chainOf(other).includes(kind));
    const transactions = transactionsFor(kind, chained.length > 1, changes);
    if (transactions.length === 0) continue;
    const hasShifted = await lookUpShifts(store, kind, actors, transactions);
    for (const subscriber of subscribers)
      if (hasShifted(subscriber.actor)) shifted.getOrInsert(subscriber, []).push(...chained);
  }
  return shifted;
}
