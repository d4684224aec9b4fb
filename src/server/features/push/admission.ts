import { amountOf, fitsCap, type Problem, problem } from '../../../protocol/index.js';
import type { Ref } from '../../model/refs.js';
import type { DeviceHistory } from './history.js';
import { type Dropped, type Pushed, referencedIds } from './pushed.js';

const blocked = (why: string) =>
  problem('blocked', `${why} Submit it again if it still makes sense.`);

export const afterRefusedCreate = () => blocked('It refers to a record whose create was refused.');

export interface Times {
  nowMs: number;
  /** When it was made, as well as that is known. Never later than its arrival. */
  madeMs: number;
  /** The same, but its arrival where only the device's own clock vouches for an earlier time. */
  trustedMs: number;
  /** What its handler is told. The device's own clock cannot put it before the device existed. */
  bookedMs: number;
}

export function timesOf(
  { sent, signedMs }: Pushed,
  { nowMs, lastMadeMs, enrolledMs }: Record<'nowMs' | 'lastMadeMs' | 'enrolledMs', number>,
): Times {
  if (signedMs === undefined) {
    const madeMs = sent.queuedAt ? Math.min(Date.parse(sent.queuedAt), nowMs) : nowMs;
    return { nowMs, madeMs, trustedMs: nowMs, bookedMs: Math.max(madeMs, enrolledMs) };
  }
  const madeMs = Math.min(Math.max(signedMs, lastMadeMs), nowMs);
  return { nowMs, madeMs, trustedMs: madeMs, bookedMs: madeMs };
}

function expired({ endpoint }: Pushed, { nowMs, madeMs }: Times): Problem | undefined {
  const retentionMs = endpoint?.offline?.retentionMs ?? 0;
  if (nowMs - madeMs <= retentionMs) return undefined;
  const hours = retentionMs / 3_600_000;
  return problem(
    'mutation_expired',
    `${endpoint?.id} may stay queued for ${hours} hours, and this one is older.`,
  );
}

/**
 * The id of a refused create may belong to someone else's record. A mutation means that record only
 * if its device knew of the refusal when it made the mutation. A signed clock proves that, because
 * it is the time of the last answer that the device had. Without one, the mutation's time must do.
 */
const meansRefusedRecord = (id: string, pushed: Pushed, times: Times, history: DeviceHistory) =>
  (pushed.lastAnswerMs ?? times.madeMs - 1) < (history.refusedAtMs.get(id) ?? -Infinity);

/** The `x-droppable` references whose record is missing, or is one that the device failed to create. */
export function referencesToDrop(
  pushed: Pushed,
  times: Times,
  history: DeviceHistory,
  exists: (ref: Ref) => unknown,
): Dropped[] {
  const { endpoint, mutation } = pushed;
  if (!endpoint?.droppable.length) return [];
  return mutation.refs.flatMap((ref) => {
    if (!ref.pointer || (exists(ref) && !meansRefusedRecord(ref.id, pushed, times, history)))
      return [];
    const keys = ref.pointer.split('/').slice(1);
    const declared = endpoint.droppable.find(
      ({ path }) =>
        path.length === keys.length && path.every((key, at) => key === '*' || key === keys[at]),
    );
    return declared ? [{ ...declared, id: ref.id, kind: ref.kind.name, keys }] : [];
  });
}

function unmetDependency(pushed: Pushed, times: Times, history: DeviceHistory) {
  if (pushed.sent.dependsOn?.some((id) => history.outcomes.get(id)?.problem))
    return blocked('A mutation that it depends on was refused.');
  const isBlocked =
    history.refusedAtMs.size > 0 &&
    referencedIds(pushed).some((id) => meansRefusedRecord(id, pushed, times, history));
  return isBlocked ? afterRefusedCreate() : undefined;
}

function badAfter({ sent, mutation }: Pushed, history: DeviceHistory): Problem | undefined {
  if (!sent.after) return undefined;
  const earlier = history.outcomes.get(sent.after);
  if (!earlier) return blocked('The mutation that its `after` names is unknown.');
  if (earlier.problem) return blocked('The earlier edit that it builds on was refused.');
  const isSameRecord = !mutation.target || earlier.recordId === mutation.target.id;
  if (typeof earlier.version === 'number' && isSameRecord) return undefined;
  return blocked('Its `after` must name a create or a guarded edit of the same record.');
}

function overCap({ cap, mutation }: Pushed, { trustedMs }: Times, history: DeviceHistory) {
  if (!cap) return undefined;
  const { name, input } = mutation;
  const spends = history.spends.filter(({ operation }) => operation === name);
  if (fitsCap(cap, spends, { atMs: trustedMs, amount: amountOf(cap, input.body) }))
    return undefined;
  const detail = `Without asking the server, a device may do ${name} ${cap.count} times and for ${cap.amount} in ${cap.windowMs / 60_000} minutes.`;
  return problem('offline_cap_reached', detail);
}

/** What refuses a mutation before its handler is asked. */
export const admissionProblem = (pushed: Pushed, times: Times, history: DeviceHistory) =>
  pushed.refusal ??
  expired(pushed, times) ??
  unmetDependency(pushed, times, history) ??
  badAfter(pushed, history) ??
  overCap(pushed, times, history);
