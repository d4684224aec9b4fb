import type { Entry, KeptSnapshot, KeptWrite, SettledResult } from './events.js';

const maxAgeMs = 7 * 24 * 3_600_000;
/** Of the mutations' JSON, in characters. */
const maxSize = 5_000_000;

const versionKey = (recordId: unknown, version: number) => `${recordId} ${version}`.toLowerCase();

/**
 * A lost edit gets another version when it is applied again. So a write that carries the old
 * version must name that edit with `after` instead.
 */
function rebased(entry: Entry, editsByVersion: ReadonlyMap<string, string>): Entry {
  const { version, ...mutation } = entry.mutation;
  if (version === undefined) return entry;
  const after = Object.values(mutation.params ?? {})
    .map((value) => editsByVersion.get(versionKey(value, version)))
    .find((id) => id);
  return after ? { ...entry, mutation: { ...mutation, after } } : entry;
}

/** Only then does the input of a refused write matter: its review item shows it. */
export const mayNeedReview = ({ mutation, money }: Entry) =>
  money || mutation.offline || mutation.resent?.wasApplied;

/** The settled writes that a device keeps, to send them again if the server loses them. */
export class KeptWrites {
  /** In the order in which they were settled. */
  writes: KeptWrite[];
  /** Writes up to this sequence number are not kept any more. */
  droppedSeq: number;
  private size = 0;
  /** The mutation id of each lost edit, by the record and the version that it had produced. */
  private readonly lostEdits: Map<string, string>;

  constructor({ writes = [], droppedSeq = 0, lostEdits }: Partial<KeptSnapshot> = {}) {
    this.writes = [...writes];
    this.droppedSeq = droppedSeq;
    this.lostEdits = new Map(lostEdits);
    for (const { size } of writes) this.size += size;
  }

  snapshot(): KeptSnapshot {
    return {
      writes: [...this.writes],
      droppedSeq: this.droppedSeq,
      lostEdits: [...this.lostEdits],
    };
  }

  add(entry: Entry, { problem, version, recordId }: SettledResult, seq: number, atMs: number) {
    const { id, operationId, resent } = entry.mutation;
    const refusedAs = resent?.refusedAs ?? problem?.code;
    const mutation = refusedAs && !mayNeedReview(entry) ? { id, operationId } : entry.mutation;
    const settledMs = resent?.refusedAs ? Date.parse(resent.settledAt) : atMs;
    const size = JSON.stringify(mutation).length;
    this.writes.push({ ...entry, mutation, seq, settledMs, size, refusedAs, version, recordId });
    this.size += size;
  }

  /** Drops the oldest writes, until the rest are within the limits of age and size. */
  trim(nowMs = 0): void {
    const dropped = new Set<string>();
    for (const { mutation, seq, settledMs, size } of this.writes) {
      if (this.size <= maxSize && nowMs - settledMs <= maxAgeMs) break;
      this.size -= size;
      this.droppedSeq = seq;
      dropped.add(mutation.id);
    }
    if (dropped.size === 0) return;
    this.writes.splice(0, dropped.size);
    for (const [key, id] of this.lostEdits) if (dropped.has(id)) this.lostEdits.delete(key);
  }

  /**
   * Takes out the writes from `fromSeq` on, and returns the new queue: those writes, then `pending`.
   * `needsEffect` says whether the replicas lack a write, so that its local effect must show.
   */
  requeue(fromSeq: number, pending: Iterable<Entry>, needsEffect: (id: string) => boolean) {
    const lost = this.writes.filter(({ seq }) => seq >= fromSeq);
    this.writes = this.writes.filter(({ seq }) => seq < fromSeq);
    // Filled in order, so that a write can only follow an earlier one.
    const edits = new Map<string, string>();
    const queue = lost.map(({ seq, settledMs, size, refusedAs, version, recordId, ...entry }) => {
      const { id } = entry.mutation;
      const wasApplied = !refusedAs || entry.mutation.resent?.wasApplied;
      const resent = { settledAt: new Date(settledMs).toISOString(), refusedAs, wasApplied };
      const mutation = { ...rebased(entry, edits).mutation, resent };
      if (version) edits.set(versionKey(recordId, version), id);
      this.size -= size;
      return { ...entry, mutation, hidden: entry.hidden || !needsEffect(id) } as Entry;
    });
    for (const entry of pending) queue.push(rebased(entry, edits));
    for (const [key, id] of edits) this.lostEdits.set(key, id);
    return queue;
  }

  /** For a new write, whose form may have been opened before the loss. */
  rebase(entry: Entry): Entry {
    return this.lostEdits.size > 0 ? rebased(entry, this.lostEdits) : entry;
  }
}
