import type { History, TrailEntry, Write } from './history.js';

export interface Finding {
  type: 'lost write' | 'duplicate' | 'refused but applied' | 'reordering' | 'lost update';
  /** The id of the write that shows it. */
  write: string;
}

/** A write that took effect, with its entry. */
type Effect = Write & { entry: TrailEntry };

function* unmatched(writes: Write[], counts: Map<string, number>): Generator<Finding> {
  for (const { id: write, outcome } of writes) {
    const count = counts.get(write) ?? 0;
    if (count > 1) yield { type: 'duplicate', write };
    if (count === 0 && outcome === 'applied') yield { type: 'lost write', write };
    if (count > 0 && outcome === 'refused') yield { type: 'refused but applied', write };
  }
}

function* reordered(effects: Effect[]): Generator<Finding> {
  const lastSeq = new Map<number, number>();
  for (const { id: write, device, seq } of effects) {
    if (seq === undefined) continue;
    if (seq < (lastSeq.get(device) ?? 0)) yield { type: 'reordering', write };
    lastSeq.set(device, seq);
  }
}

/** A guarded edit must replace exactly the version that its author saw. */
function* overwritten(effects: Effect[], { versionsMayJump }: History): Generator<Finding> {
  const [ofRecord, ofWrite] = [new Map<string, number | null>(), new Map<string, number | null>()];
  for (const { id: write, recordId, basedOn, entry } of effects) {
    const seen = typeof basedOn === 'string' ? ofWrite.get(basedOn) : basedOn;
    const replaced = ofRecord.get(recordId);
    const step = Number(entry.version) - Number(replaced);
    const movedOn = versionsMayJump ? step >= 1 : step === 1;
    if (basedOn !== undefined && (seen !== replaced || !movedOn))
      yield { type: 'lost update', write };
    ofRecord.set(recordId, entry.version);
    ofWrite.set(write, entry.version);
  }
}

/** The trail could be right and the rows wrong: each field must hold what was last written to it. */
function* unstored(effects: Effect[], { records }: History): Generator<Finding> {
  const stored = new Map(records.map((record) => [record.id, record]));
  const checked = new Set<string>();
  for (const { id: write, recordId, fields } of effects.toReversed()) {
    const latest = Object.keys(fields).filter((name) => !checked.has(recordId + name));
    if (latest.some((name) => stored.get(recordId)?.[name] !== fields[name]))
      yield { type: 'lost write', write };
    for (const name of latest) checked.add(recordId + name);
  }
}

/** Every way in which the database disagrees with what the devices were told. */
export function check(history: History): Finding[] {
  const writes = new Map(history.writes.map((write) => [write.id, write]));
  const counts = new Map<string, number>();
  const effects: Effect[] = [];
  for (const entry of history.trail) {
    const [write, count] = [writes.get(entry.correlationId), counts.get(entry.correlationId) ?? 0];
    if (write && count === 0) effects.push({ ...write, entry });
    counts.set(entry.correlationId, count + 1);
  }
  return [
    ...unmatched(history.writes, counts),
    ...reordered(effects),
    ...overwritten(effects, history),
    ...unstored(effects, history),
  ];
}
