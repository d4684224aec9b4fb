import { emptyRead, isSameList, reuseIfEqual } from '../../snapshots.js';
import type { Row } from '../contract.js';
import type { Layer } from './layer.js';
import type { Overlay } from './overlay.js';
import type { Match, QueryPlan, RowsRead } from './queries.js';
import { indexIn } from './sorted.js';

/** With more changed rows than this, one sort is quicker than moving each to its place. */
const maxMoves = 100;

/** A query's result in one session. Each read updates it by the rows that have changed since the last. */
export class LiveQuery {
  /** All rows that pass, also those past the limit, so that one can move up without a search. */
  private sorted: Match[] = [];
  private readonly matches = new Map<string, Match>();
  /** The layer's `changeCount` as of `sorted`. */
  private changeCount = -Infinity;
  private last: RowsRead<Row> | undefined;

  constructor(
    private readonly overlay: Overlay,
    private readonly name: string,
    private readonly plan: QueryPlan,
  ) {}

  /** The same object until something in it changes, and the same `rows` until one of them does. */
  read(): RowsRead<Row> {
    const layer = this.overlay.layer(this.name);
    let { rows } = this.last ?? emptyRead;
    if (this.changeCount !== layer.changeCount && this.update(layer)) {
      const next = this.sorted.slice(0, this.plan.limit).map(({ row }) => row);
      if (!isSameList(rows, next)) rows = next;
    }
    const { asOf = null, truncated = false } = layer.replica()?.info ?? {};
    const { error } = this.plan;
    const read = { rows, asOf, truncated, pending: layer.writers.size > 0 };
    this.last = reuseIfEqual(this.last, error ? { ...read, error } : read);
    return this.last;
  }

  /** Returns whether the rows that pass may have changed. */
  private update(layer: Layer): boolean {
    const { plan, matches } = this;
    const changed = layer.changedSince(this.changeCount);
    // If a function of the app throws below, the next read starts again.
    this.changeCount = -Infinity;
    if (!changed) matches.clear();
    const movesEach = changed && changed.size <= maxMoves;
    let hasChanged = !movesEach;
    for (const id of changed ?? layer.ids()) {
      const [row, old] = [layer.row(id), matches.get(id)];
      const match =
        row && plan.passes(row)
          ? { row, keys: plan.keysOf(row, this.overlay.ordinalOf(layer, row)) }
          : undefined;
      if (!old && !match) continue;
      hasChanged = true;
      if (match) matches.set(id, match);
      else matches.delete(id);
      if (movesEach) this.move(old, match);
    }
    if (!movesEach) {
      // The old order is a head start: a sort takes little time for runs that are in order.
      const kept = changed ? this.sorted.filter(({ row }) => !changed.has(row.id)) : [];
      const added = changed
        ? [...changed].flatMap((id) => matches.get(id) ?? [])
        : matches.values();
      this.sorted = [...kept, ...added].sort(plan.compare);
    }
    this.changeCount = layer.changeCount;
    return hasChanged;
  }

  private move(old: Match | undefined, match: Match | undefined): void {
    const { sorted, plan } = this;
    const indexOf = (own: Match) => indexIn(sorted, (other) => plan.compare(other, own) < 0);
    if (old) {
      const at = indexOf(old);
      // The search misses if the app's comparison never says "equal", as in `a > b ? 1 : -1`.
      sorted.splice(sorted[at] === old ? at : sorted.indexOf(old), 1);
    }
    if (match) sorted.splice(indexOf(match), 0, match);
  }
}
