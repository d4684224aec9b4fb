import { freeze, type Problem } from '../../../protocol/index.js';
import type { Row } from '../contract.js';
import { dependenciesOf } from '../outbox/cancel.js';
import type { Entry } from '../outbox/events.js';
import { isResentRefusal } from '../outbox/outbox.js';
import { targetOf } from '../replicas/effects.js';
import { type Overlay, type PendingRows, tagOf } from '../replicas/overlay.js';
import { ownInput, type UpgradeContext } from '../replicas/upgrades.js';

export interface QueuedWrite {
  mutationId: string;
  operationId: string;
  params: Record<string, unknown>;
  body: unknown;
  /** When it was made, by the server's time. */
  madeAt: string;
  /** It may have reached the server, so it cannot be cancelled. */
  sent: boolean;
  /** True for a capped action that was accepted without an answer from the server. */
  offline: boolean;
  /** It was applied once, but the server lost it, so the device sends it again. */
  resent: boolean;
}

export interface RefusedWrite extends QueuedWrite {
  problem: Problem;
  /** Its record as it is now, if a replica holds it, and the tag for submitting the write again. */
  current: Row | undefined;
  tag: string | undefined;
  /** The `mutationId` of each later refused write that built on it directly. */
  dependents: string[];
}

function describe(context: UpgradeContext, { mutation, atMs, sent }: Entry): QueuedWrite {
  const { params = {}, body } = ownInput(context, mutation) ?? mutation;
  return {
    mutationId: mutation.id,
    operationId: mutation.operationId,
    params: freeze(params),
    body: freeze(body),
    madeAt: new Date(atMs).toISOString(),
    sent: !!sent,
    offline: !!mutation.offline,
    resent: !!mutation.resent,
  };
}

export const pendingWrites = (context: UpgradeContext, { state }: Overlay) =>
  [...state.outbox.pending.values()]
    .filter((entry) => !isResentRefusal(entry))
    .map((entry) => describe(context, entry));

export function refusedWrites(
  context: UpgradeContext,
  overlay: Overlay,
  pendingRows: PendingRows,
): RefusedWrite[] {
  const earlier = new Map<string | undefined, RefusedWrite>();
  return [...overlay.state.outbox.refused.values()].map((entry) => {
    const { mutation, newId, problem } = entry;
    const queued = describe(context, entry);
    const operation = context.contract.operations[mutation.operationId];
    const current =
      (operation && overlay.row(...targetOf(operation, queued.params, newId))) ?? undefined;
    const tag = current && tagOf(pendingRows, current);
    const write = { ...queued, problem, current, tag, dependents: [] };
    for (const base of new Set(dependenciesOf(entry).map((id) => earlier.get(id))))
      base?.dependents.push(mutation.id);
    earlier.set(mutation.id, write).set(newId, write);
    return write;
  });
}
