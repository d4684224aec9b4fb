import { type Problem, withoutFields } from '../../../protocol/index.js';
import type { Secrets } from '../../contract/secrets.js';
import type { StoredRecord } from '../../model/kind-model.js';
import type { NewReview } from '../../model/unit.js';
import type { Pushed } from './pushed.js';

/** The device's app was told that the action went through, so money may have changed hands. */
export const allowedType = 'offline_action_refused';
/** The device's app was waiting for the answer. */
export const declinedType = 'action_declined';

/** As deep as a request's body may be. */
const mostDepth = 64;

/** A copy that can be stored and served, whatever a device has sent. */
export function storable(value: unknown, depth = 0): unknown {
  if (typeof value === 'string') return value.toWellFormed().replaceAll('\0', '\ufffd');
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (depth > mostDepth) return '…';
  if (Array.isArray(value)) return value.map((item) => storable(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [storable(key), storable(item, depth + 1)]),
  );
}

function summaryOf({ endpoint, mutation: { name }, cap, sent }: Pushed, code: string) {
  if (code === 'handed_in')
    return {
      type: 'handed_in',
      detail: `A disabled user's device handed in ${name}. It was not applied.`,
    };
  const policy = endpoint?.offline;
  const wasAllowed = !!cap || !!(policy?.cap && sent.resent?.wasApplied);
  // Nothing says what an unknown operation does, so it may move money.
  if (policy && !policy.money && !wasAllowed) return undefined;
  if (policy?.cap && !wasAllowed)
    return {
      type: declinedType,
      detail: `The server refused ${name} (${code}) while its device waited for the answer.`,
    };
  return {
    type: allowedType,
    detail: sent.resent?.wasApplied
      ? `The database lost an applied ${name}, and the server refused it the second time (${code}).`
      : `A device allowed ${name} offline, and the server refused it (${code}).`,
  };
}

/** The review item for a refused mutation, if it needs one. */
export function reviewOfRefusal(
  pushed: Pushed,
  problem: Problem,
  madeMs: number,
  secrets: Secrets,
) {
  const { sent, received, mutation } = pushed;
  const code = sent.resent?.refusedAs ?? problem.code;
  const summary = summaryOf(pushed, code);
  if (!summary) return undefined;
  const data = {
    mutationId: sent.id,
    userId: mutation.input.actor.userId,
    madeAt: new Date(madeMs).toISOString(),
    code,
    reason: problem.errors ?? problem.detail,
    operationVersion: received.operationVersion,
    params: received.params ?? {},
    body: withoutFields(received.body, secrets.ofBody(pushed.endpoint)),
  };
  return storable({ ...summary, data }) as NewReview;
}

/** A review item for each record that an applied mutation went without. */
export function reviewsOfDropped({ dropped = [], mutation }: Pushed, target?: StoredRecord) {
  const scope = mutation.target?.kind.scope.map(({ key }) => [key, target?.[key]]) ?? [];
  return [...new Map(dropped.map((one) => [one.id, one])).values()].map(
    ({ reviewType, keys, kind, id }): NewReview => ({
      type: reviewType,
      detail: `${mutation.name} was applied without /${keys.join('/')}, because there is no such record among ${kind}.`,
      recordId: mutation.target?.id,
      data: { ...Object.fromEntries(scope), [keys.at(-1) as string]: id },
    }),
  );
}
