import { freeze } from '../../../protocol/index.js';
import type { Row } from '../contract.js';
import type { Entry } from '../outbox/events.js';
import type { Replica } from './cache.js';
import { indexIn } from './sorted.js';

/** Null if a pending write deletes it. */
export type LocalRow = Row | null | undefined;

/** The rows that an effect has read or written, as they are after it. */
export type StepRows = Map<string, LocalRow>;

/** One write's effect, at its place in the queue. */
export interface Step extends Pick<Entry, 'mutation' | 'newId' | 'atMs'> {
  order: number;
  rows: Map<Layer, StepRows>;
}

export const indexOfOrder = (steps: readonly Step[], order: number) =>
  indexIn(steps, (step) => step.order < order);

/** A reader that is more changes behind than this may have to start again. */
const keptChanges = 10_000;

/**
 * What the queued writes do to one replica. It knows which steps have used each row, so that a
 * change of the row runs only those again.
 */
export class Layer {
  /** The steps that have read all rows. */
  readonly scanners = new Set<Step>();
  readonly writers = new Set<Step>();
  /** For each row's id, the steps that have read or written it, in order. */
  readonly stepsOf = new Map<string, Step[]>();
  /** The ids of the rows that have changed, oldest first. */
  private readonly changes: string[] = [];
  changeCount = 0;

  constructor(
    readonly replica: () => Replica | undefined,
    private readonly runAgain: (step: Step) => void,
  ) {}

  /** A row as the steps before `order` leave it. */
  row(id: string, order = Infinity): LocalRow {
    const steps = this.stepsOf.get(id);
    const last = steps?.[indexOfOrder(steps, order) - 1];
    return freeze(last ? last.rows.get(this)?.get(id) : this.replica()?.rows.get(id));
  }

  /** The id of every row, and of some that do not exist. */
  ids(): string[] {
    const stored = this.replica()?.rows;
    const local = [...this.stepsOf.keys()].filter((id) => !stored?.has(id));
    return [...(stored?.keys() ?? []), ...local];
  }

  /** The ids of the rows that have changed since `changeCount` was `count`, if they are still known. */
  changedSince(count: number): Set<string> | undefined {
    const start = this.changes.length - (this.changeCount - count);
    return start < 0 ? undefined : new Set(this.changes.slice(start));
  }

  /** Replaces what a step has done to this replica. */
  setRows(step: Step, rows: StepRows = new Map()): void {
    const earlier = step.rows.get(this) ?? new Map<string, LocalRow>();
    step.rows.set(this, rows);
    for (const id of new Set([...earlier.keys(), ...rows.keys()])) {
      const steps = this.stepsOf.get(id) ?? [];
      const at = indexOfOrder(steps, step.order);
      if (!earlier.has(id)) steps.splice(at, 0, step);
      else if (!rows.has(id)) steps.splice(at, 1);
      if (steps.length > 0) this.stepsOf.set(id, steps);
      else this.stepsOf.delete(id);
      const rowIn = (own: StepRows) => (own.has(id) ? own.get(id) : this.row(id, step.order));
      if (rowIn(earlier) !== rowIn(rows)) this.onChange(id, step.order);
    }
  }

  /** The step at `order` has changed a row. Without `order`, the replica's own row has changed. */
  onChange(id: string, order = 0): void {
    const steps = this.stepsOf.get(id);
    const next = steps?.[indexOfOrder(steps, order + 1)];
    if (next) this.runAgain(next);
    for (const step of this.scanners) if (step.order > order) this.runAgain(step);
    this.changeCount++;
    if (this.changes.push(id) > 2 * keptChanges) this.changes.splice(0, keptChanges);
  }
}
