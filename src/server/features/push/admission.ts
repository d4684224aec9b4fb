import { amountOf, fitsCap, type Problem, problem } from '../../../protocol/index.js';
import { type DeviceState, referencedIds } from './device-state.js';
import type { Queued } from './queued.js';

export const blocked = (why: string) =>
  problem('blocked', `${why} Submit it again if it still makes sense.`);

export const afterRefusedCreate = () => blocked('It refers to a record whose create was refused.');

export interface Times {
  /** When it was made, as well as that is known. Never later than its arrival. */
  madeMs: number;
  /** The same, but its arrival where only the device's own clock vouches for an earlier time. */
  trustedMs: number;
  /** What its handler is told. The device's own clock cannot put it before the device existed. */
  bookedMs: number;
}

export function timesOf({ sent, signedMs }: Queued, { report }: DeviceState): Times {
  const { nowMs, lastMadeAtMs, enrolledMs } = report;
  if (signedMs === undefined) {
    const madeMs = sent.queuedAt ? Math.min(Date.parse(sent.queuedAt), nowMs) : nowMs;
    return { madeMs, trustedMs: nowMs, bookedMs: Math.max(madeMs, enrolledMs) };
  }
  const madeMs = Math.min(Math.max(signedMs, lastMadeAtMs), nowMs);
  return { madeMs, trustedMs: madeMs, bookedMs: madeMs };
}

function expired(
  { endpoint }: Queued,
  { madeMs }: Times,
  { report }: DeviceState,
): Problem | undefined {
  const retentionMs = endpoint?.offline?.retentionMs ?? 0;
  if (report.nowMs - madeMs <= retentionMs) return undefined;
  const hours = retentionMs / 3_600_000;
  return problem(
    'mutation_expired',
    `${endpoint?.id} may stay queued for ${hours} hours, and this one is older.`,
  );
}

function unmetDependency(
  queued: Queued,
  { madeMs }: Times,
  device: DeviceState,
): Problem | undefined {
  if (queued.sent.dependsOn?.some((id) => device.outcomes.get(id)?.problem)) {
    return blocked('A mutation that it depends on was refused.');
  }
  // The id may belong to another's record, which a mutation made before the refusal did not mean.
  const meantRefused = (id: string) => madeMs <= (device.refusedAtMs.get(id) ?? -Infinity);
  return device.refusedAtMs.size > 0 && referencedIds(queued).some(meantRefused)
    ? afterRefusedCreate()
    : undefined;
}

/** Gives the mutation the version that its `after` left behind. */
function resolveAfter({ sent, mutation }: Queued, device: DeviceState): Problem | undefined {
  if (!sent.after) return undefined;
  const earlier = device.outcomes.get(sent.after);
  if (!earlier) return blocked('The mutation that its `after` names is unknown.');
  if (earlier.problem) return blocked('The earlier edit that it builds on was refused.');
  if (
    typeof earlier.version !== 'number' ||
    (mutation.target && earlier.recordId !== mutation.target.id)
  ) {
    return blocked('Its `after` must name a create or a guarded edit of the same record.');
  }
  mutation.ifMatch = { strong: [String(earlier.version)], weak: [] };
  return undefined;
}

/** The cap that a mutation counts toward: only one that the device allowed without a verdict does. */
export const capOf = ({ sent, endpoint }: Queued) =>
  sent.offline ? endpoint?.offline?.cap : undefined;

function overCap(queued: Queued, { trustedMs }: Times, device: DeviceState): Problem | undefined {
  const cap = capOf(queued);
  if (!cap) return undefined;
  const { name, input } = queued.mutation;
  const spends = device.spends.filter(({ operation }) => operation === name);
  if (fitsCap(cap, spends, { atMs: trustedMs, amount: amountOf(cap, input.body) }))
    return undefined;
  const detail = `Without the server's verdict, a device may do ${name} ${cap.count} times and for ${cap.amount} in ${cap.windowMs / 60_000} minutes.`;
  return problem('offline_cap_reached', detail);
}

/** What refuses a mutation before its handler is asked. */
export const admissionProblem = (queued: Queued, times: Times, device: DeviceState) =>
  queued.refusal ??
  expired(queued, times, device) ??
  unmetDependency(queued, times, device) ??
  resolveAfter(queued, device) ??
  overCap(queued, times, device);
