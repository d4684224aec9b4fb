import { type Actor, tenancyKey } from '../model/actor.js';
import type { Mutation } from './mutation.js';
import { isProblem } from './precondition.js';
import { WorkingSet } from './working-set.js';

/** The mutations of one tenant and scope within a transaction, and the records that they want. */
export interface Part {
  actor: Actor;
  mutations: Mutation[];
  set: WorkingSet;
}

/**
 * A tenant gets one part, and its mutations of another scope are left for a later batch: two parts
 * would each change their own copy of a record, and no lock keeps a transaction from itself.
 */
export function partsOf(mutations: readonly Mutation[]): Part[] {
  const parts = new Map<string, Part>();
  for (const mutation of mutations) {
    const { refs, input, invalid, unprepared, ifMatch } = mutation;
    const { actor } = input;
    const part = parts.get(actor.tenantId) ?? { actor, mutations: [], set: new WorkingSet() };
    parts.set(actor.tenantId, part);
    if (actor.scope !== part.actor.scope && tenancyKey(actor) !== tenancyKey(part.actor)) continue;
    part.mutations.push(mutation);
    const locking = !invalid && !unprepared && !isProblem(ifMatch);
    for (const ref of refs) part.set.want(ref, actor, locking);
  }
  return [...parts.values()];
}
