import { Refusal, versionTag } from '../../../protocol/index.js';
import type { QueueableOperation, Row } from '../contract.js';
import type { NewWrite } from '../outbox/enqueue.js';
import type { Entry, OutboxEvent } from '../outbox/events.js';
import type { Outbox } from '../outbox/outbox.js';
import { afterTag } from '../outbox/tags.js';
import { type Cache, isSameJson } from './cache.js';
import { type AnyEffects, type AnyInput, type AnyLocal, plainEffect, targetOf } from './effects.js';
import { indexOfOrder, Layer, type LocalRow, type Step, type StepRows } from './layer.js';
import { ownInput, type UpgradeContext } from './upgrades.js';

export interface EffectContext extends UpgradeContext {
  effects: AnyEffects;
}

/** What is stored for the signed-in device. */
interface DeviceState {
  deviceId: string;
  userId: string;
  can: AnyInput['can'];
  outbox: Outbox;
  cache: Cache;
}

/**
 * The rows that show pending writes. `after` is the last pending write that sets the row's version,
 * which the next guarded edit must follow. A row that a pending write creates has an `ordinal`.
 */
export type PendingRows = WeakMap<object, { after?: string; ordinal?: number }>;

/** The `If-Match` tag for a row that a read returned. */
export function tagOf(pendingRows: PendingRows, row: object): string {
  const after = pendingRows.get(row)?.after;
  return after ? afterTag(after) : versionTag((row as { version?: number }).version ?? 0);
}

/** Rows that release 0.1.0 stored have no ordinals until their next refresh. */
export function byTime(a: Row, b: Row): number {
  const field = a.createdAt === b.createdAt ? 'id' : 'createdAt';
  return a[field] === b[field] ? 0 : (a[field] as string) < (b[field] as string) ? -1 : 1;
}

/** A row that only this device has is newer than all of the server's. */
export const firstLocalOrdinal = 9e14;
/** A step's order is also the ordinal of the first row that it creates. This leaves room for more. */
const ordinalsPerStep = 1e6;

/** The events that may take a write out of the queue, move it or change it. */
const reshapesQueue = (event: OutboxEvent) =>
  event.type === 'settled'
    ? event.results.some(({ problem }) => problem)
    : ['snapshot', 'contained', 'withdrawn', 'flagged', 'rewound'].includes(event.type);

/**
 * The replicas with the local effects of the outbox's writes on top. An effect runs again only when
 * a row that it used has changed. Rows are shared with the app, so they are frozen, and a row stays
 * the same object until it changes.
 */
export class Overlay {
  private readonly layers = new Map<string, Layer>();
  /** By mutation id. */
  private readonly steps = new Map<string, Step>();
  /** The steps that must run before the next read, in order. */
  private readonly due: Step[] = [];
  private lastOrder = firstLocalOrdinal;
  /** The next read must compare the steps with the queue. */
  private outdated = true;
  private isUpdating = false;

  constructor(
    private readonly context: EffectContext,
    readonly state: DeviceState,
    /** Writes of this tab that are not durable yet. They are applied last. */
    private readonly unsaved: ReadonlyMap<string, NewWrite>,
    private readonly pendingRows: PendingRows,
  ) {}

  invalidate(): void {
    this.outdated = true;
  }

  onEvent(event: OutboxEvent): void {
    if (event.type !== 'queued') this.outdated ||= reshapesQueue(event);
    else if (this.steps.has(event.entry.mutation.id)) return;
    else if (this.unsaved.size > 0) this.invalidate();
    else this.runLater(this.append(event.entry));
  }

  /** A row of a replica has been stored or removed. */
  onRow(name: string, id: string): void {
    this.layers.get(name)?.onChange(id);
  }

  /** A replica with all writes on top. Read it at once: it is brought up to date only here. */
  layer(name: string): Layer {
    this.update();
    return this.layerOf(name);
  }

  row(name: string, id: string): LocalRow {
    return this.layer(name).row(id);
  }

  /** A row's place in the order of creation. */
  ordinalOf(layer: Layer, row: Row): number {
    return layer.replica()?.ordinals.get(row.id) ?? this.pendingRows.get(row)?.ordinal ?? 0;
  }

  /**
   * Runs a new write's effect, and returns the names of the replicas that it changed. If the effect
   * throws a Refusal, nothing has changed.
   */
  apply(entry: Entry): string[] {
    this.update();
    const step = this.append(entry);
    try {
      return this.run(step);
    } catch (error) {
      this.remove(step);
      throw error;
    }
  }

  private layerOf(name: string): Layer {
    const layer =
      this.layers.get(name) ?? new Layer(() => this.state.cache.replicas.get(name), this.runLater);
    this.layers.set(name, layer);
    return layer;
  }

  private append({ mutation, newId, atMs }: Entry): Step {
    this.lastOrder += ordinalsPerStep;
    const step = { mutation, newId, atMs, order: this.lastOrder, rows: new Map() };
    this.steps.set(mutation.id, step);
    return step;
  }

  private remove(step: Step): void {
    this.steps.delete(step.mutation.id);
    this.setRows(step, new Map());
  }

  private readonly runLater = (step: Step) => {
    const at = indexOfOrder(this.due, step.order);
    if (this.due[at] !== step) this.due.splice(at, 0, step);
  };

  private update(): void {
    if (this.isUpdating || (!this.outdated && this.due.length === 0)) return;
    this.isUpdating = true;
    if (this.outdated) this.followQueue();
    // A step makes only later ones due, so this loop reaches them too.
    for (const step of this.due) {
      try {
        if (this.steps.get(step.mutation.id) === step) this.run(step);
      } catch {
        // A queued write that its effect now refuses shows nothing. The server still decides on it.
      }
    }
    this.due.length = 0;
    this.isUpdating = this.outdated = false;
  }

  /** Makes the steps those of the queue. The steps that keep their place do not run again. */
  private followQueue(): void {
    const { outbox, deviceId } = this.state;
    const entries = [...outbox.acknowledged.values(), ...outbox.pending.values()];
    for (const [id, write] of this.unsaved)
      if (write.deviceId === deviceId && !outbox.pending.has(id)) entries.push(write.entry);
    const kept = new Set<Step>();
    let order = 0;
    for (const entry of entries) {
      if (entry.hidden) continue;
      let step = this.steps.get(entry.mutation.id);
      if (!step || step.order < order) {
        if (step) this.remove(step);
        step = this.append(entry);
        this.runLater(step);
      } else if (step.mutation !== entry.mutation) {
        step.mutation = entry.mutation;
        this.runLater(step);
      }
      kept.add(step);
      order = step.order;
    }
    for (const step of this.steps.values()) if (!kept.has(step)) this.remove(step);
  }

  private setRows(
    step: Step,
    rows: Map<Layer, StepRows>,
    scanned?: Set<Layer>,
    written?: Set<Layer>,
  ): void {
    for (const layer of new Set([...step.rows.keys(), ...rows.keys()])) {
      layer.scanners[scanned?.has(layer) ? 'add' : 'delete'](step);
      layer.writers[written?.has(layer) ? 'add' : 'delete'](step);
      layer.setRows(step, rows.get(layer));
    }
  }

  /** Runs a step's effect on what the steps before it leave, and notes each row that it uses. */
  private run(step: Step): string[] {
    const { newId = '', order } = step;
    const operation = this.context.contract.operations[step.mutation.operationId];
    const input = ownInput(this.context, step.mutation);
    // A write from another version of the app may have a body that no effect here understands.
    if (!operation || !input) return [];
    const mutation = { ...step.mutation, ...input };
    const [used, scanned, written] = [
      new Map<Layer, StepRows>(),
      new Set<Layer>(),
      new Set<Layer>(),
    ];
    const use = (name: string) => {
      const layer = this.layerOf(name);
      const rows: StepRows = used.get(layer) ?? new Map();
      used.set(layer, rows);
      return { layer, rows };
    };
    const get = (name: string, id: string) => {
      const { layer, rows } = use(name);
      if (!rows.has(id)) rows.set(id, layer.row(id, order));
      return rows.get(id) ?? undefined;
    };
    const all = (name: string) => {
      const { layer } = use(name);
      scanned.add(layer);
      return this.rowsBefore(layer, order);
    };
    try {
      const changes = this.changesOf({ ...step, mutation }, operation, get, all);
      for (const [index, [name, id, row]] of changes.entries()) {
        const [before, { layer, rows }] = [get(name, id), use(name)];
        const [replica, target] = targetOf(operation, mutation.params);
        const setsVersion = operation.guarded
          ? name === replica && id === target
          : name === operation.creates && id === newId && !before;
        const { after, ordinal } = before
          ? (this.pendingRows.get(before) ?? {})
          : { after: undefined, ordinal: order + index };
        const local = row && { ...row };
        if (local)
          this.pendingRows.set(local, { after: setsVersion ? mutation.id : after, ordinal });
        const earlier = step.rows.get(layer)?.get(id);
        rows.set(id, local && earlier && this.isSame(local, earlier) ? earlier : local);
        written.add(layer);
      }
      return changes.map(([name]) => name);
    } finally {
      // What a refusing effect has read counts too: a change of it may end the refusal.
      this.setRows(step, used, scanned, written);
    }
  }

  private isSame(a: Row, b: Row): boolean {
    return isSameJson([a, this.pendingRows.get(a)], [b, this.pendingRows.get(b)]);
  }

  private rowsBefore(layer: Layer, order: number): Row[] {
    return layer
      .ids()
      .map((id) => layer.row(id, order))
      .filter((row) => !!row)
      .sort((a, b) => this.ordinalOf(layer, a) - this.ordinalOf(layer, b) || byTime(a, b));
  }

  private changesOf(
    { mutation, newId = '', atMs }: Step,
    operation: QueueableOperation,
    get: AnyLocal['get'],
    all: AnyLocal['all'],
  ) {
    const { effects, onError } = this.context;
    const changes: [name: string, id: string, row: Row | null][] = [];
    const local: AnyLocal = {
      get: (name, id) => get(name, id.toLowerCase()),
      all,
      put: (name, row) => changes.push([name, row.id, row]),
      remove: (name, id) => changes.push([name, id.toLowerCase(), null]),
    };
    const input: AnyInput = {
      params: mutation.params ?? {},
      body: mutation.body ?? {},
      newId,
      userId: this.state.userId,
      can: this.state.can,
      now: new Date(atMs).toISOString(),
      offline: !!mutation.offline,
    };
    try {
      const effect = effects[mutation.operationId];
      if (effect) effect(input, local);
      else plainEffect(operation, input, local);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      // The write is still queued: the server checks its input, and says what is wrong with it.
      onError(error);
      changes.length = 0;
    }
    const [replica, target] = targetOf(operation, mutation.params);
    // A guarded edit changes the record's tag even if its effect changes no field.
    const unchanged = operation.guarded && get(replica, target);
    if (unchanged) changes.unshift([replica, target, unchanged]);
    return changes;
  }
}
