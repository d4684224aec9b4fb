import { isDeepStrictEqual } from 'node:util';
import { check, type Finding } from '../check.js';
import type { History, Row, Write } from '../history.js';

/** A write of a real client. Its `outcome` is what the app shows at the end of the run. */
export interface DeviceWrite extends Write {
  /** When the device was first told that it is applied. */
  acknowledgedAtMs?: number;
  /** The code of the problem with which it is shown as refused. */
  refusal?: string;
}

interface ChangeOfPrimary {
  resumedMs: number;
  /** How often a device downloaded a whole replica again. */
  refills: number;
  /** The ids of the writes that devices made shortly before, during and after it. */
  writes: string[];
}

export interface Switchover extends ChangeOfPrimary {
  /** Those of `writes` that edit a record which no other device edits. */
  uncontestedEdits: string[];
}

export interface Failover extends ChangeOfPrimary {
  /** The ids of rows that reached devices, but no standby. */
  doomedRows: string[];
}

export interface ClusterHistory extends History {
  writes: DeviceWrite[];
  switchovers: Switchover[];
  failovers: Failover[];
}

export interface RowFinding {
  type: 'phantom row' | 'missing row' | 'stale row';
  row: string;
  device?: number;
  replica?: string;
}

export type ClusterFinding =
  | Finding
  | RowFinding
  | { type: 'wrong refusal' | 'refused by a switchover' | 'lost by a switchover'; write: string }
  | { type: 'refilled by a switchover' | 'failover that lost nothing' };

/** How a device's replica differs from the server's list. */
export function* compareReplica(
  held: readonly Row[],
  served: readonly Row[],
): Generator<RowFinding> {
  const unseen = new Map(served.map((row) => [row.id, row]));
  for (const row of held) {
    const expected = unseen.get(row.id);
    if (!expected) yield { type: 'phantom row', row: row.id };
    else if (!isDeepStrictEqual(row, expected)) yield { type: 'stale row', row: row.id };
    unseen.delete(row.id);
  }
  for (const row of unseen.keys()) yield { type: 'missing row', row };
}

/**
 * The acknowledged writes whose commit was lost. The trail lacks such a write, or has it from a
 * transaction that began after the acknowledgement.
 */
export function lostCommits({ writes, trail }: ClusterHistory): DeviceWrite[] {
  const storedAtMs = new Map(trail.map(({ correlationId, at }) => [correlationId, Date.parse(at)]));
  return writes.filter(
    ({ id, acknowledgedAtMs }) =>
      acknowledgedAtMs !== undefined && (storedAtMs.get(id) ?? Infinity) > acknowledgedAtMs,
  );
}

/** Refusing everything would lose nothing, so only a guarded edit may be refused, as stale. */
function* wronglyRefused({ writes }: ClusterHistory): Generator<ClusterFinding> {
  for (const { id: write, outcome, refusal, basedOn } of writes) {
    const stale =
      basedOn !== undefined && (refusal === 'version_mismatch' || refusal === 'blocked');
    if (outcome === 'refused' && !stale) yield { type: 'wrong refusal', write };
  }
}

function* harmfulSwitchovers(
  history: ClusterHistory,
  lost: Set<string>,
): Generator<ClusterFinding> {
  const refused = new Set(history.writes.filter((w) => w.outcome === 'refused').map((w) => w.id));
  for (const { refills, writes, uncontestedEdits } of history.switchovers) {
    if (refills > 0) yield { type: 'refilled by a switchover' };
    for (const write of uncontestedEdits)
      if (refused.has(write)) yield { type: 'refused by a switchover', write };
    for (const write of writes) if (lost.has(write)) yield { type: 'lost by a switchover', write };
  }
}

/** Such a failover has tested nothing. */
function* harmlessFailovers(history: ClusterHistory, lost: Set<string>): Generator<ClusterFinding> {
  for (const { writes, doomedRows } of history.failovers) {
    const rowsSurvived = history.records.some(({ id }) => doomedRows.includes(id));
    if (rowsSurvived || !writes.some((write) => lost.has(write)))
      yield { type: 'failover that lost nothing' };
  }
}

/** The findings of the plain stress test, and those that only a cluster can have. */
export function checkCluster(history: ClusterHistory): ClusterFinding[] {
  const lost = new Set(lostCommits(history).map(({ id }) => id));
  return [
    ...check({ ...history, versionsMayJump: true }),
    ...wronglyRefused(history),
    ...harmfulSwitchovers(history, lost),
    ...harmlessFailovers(history, lost),
  ];
}
