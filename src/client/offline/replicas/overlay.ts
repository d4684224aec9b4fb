import { freeze, Refusal, versionTag } from '../../../protocol/index.js';
import type { Contract, Row } from '../contract.js';
import type { NewWrite } from '../outbox/enqueue.js';
import type { Entry, OutboxEvent } from '../outbox/events.js';
import type { Outbox } from '../outbox/outbox.js';
import { afterTag } from '../outbox/tags.js';
import type { Cache, Replica } from './cache.js';
import { type AnyEffects, type AnyInput, type AnyLocal, plainEffect, targetOf } from './effects.js';

export interface EffectContext {
  contract: Contract;
  effects: AnyEffects;
  onError(error: unknown): void;
}

/** What is stored for the signed-in device. */
interface DeviceState {
  deviceId: string;
  userId: string;
  outbox: Outbox;
  cache: Cache;
}

/**
 * The rows that show pending writes. `after` is the last pending write that sets the row's version,
 * which the next guarded edit must follow.
 */
export type PendingRows = WeakMap<object, { after: string | undefined }>;

/** The `If-Match` tag for a row that a read returned. */
export function tagOf(pendingRows: PendingRows, row: object): string {
  const after = pendingRows.get(row)?.after;
  return after ? afterTag(after) : versionTag((row as { version?: number }).version ?? 0);
}

/** Rows that release 0.1.0 stored have no ordinals until their next refresh. */
function byTime(a: Row, b: Row): number {
  const field = a.createdAt === b.createdAt ? 'id' : 'createdAt';
  return (a[field] as string) < (b[field] as string) ? -1 : 1;
}

const inOrderOfCreation = ({ rows, ordinals }: Replica) =>
  Array.from(rows.values(), (row) => ({ row, ordinal: ordinals.get(row.id) ?? 0 }))
    .sort((a, b) => a.ordinal - b.ordinal || byTime(a.row, b.row))
    .map(({ row }) => row);

/**
 * The replicas with the local effects of the outbox's writes on top. A new write runs one effect,
 * however many are pending. Rows are shared with the app, so they are frozen.
 */
export class Overlay {
  /** For each replica, the rows that writes have changed. A null row is deleted. */
  private readonly layers = new Map<string, Map<string, Row | null>>();
  private readonly lists = new Map<string, readonly Row[]>();
  /** The next read must run all effects again. */
  private outdated = true;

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
    if (event.type === 'queued') {
      if (this.unsaved.has(event.entry.mutation.id)) return;
      if (this.unsaved.size > 0 || this.outdated) this.invalidate();
      else this.tryApply(event.entry);
    } else if (
      event.type === 'settled'
        ? event.results.some(({ problem }) => problem)
        : ['snapshot', 'contained', 'withdrawn', 'flagged'].includes(event.type)
    )
      this.invalidate();
  }

  private rebuildIfOutdated(): void {
    if (!this.outdated) return;
    this.outdated = false;
    this.layers.clear();
    this.lists.clear();
    const { outbox, deviceId } = this.state;
    for (const entry of outbox.acknowledged.values()) this.tryApply(entry);
    for (const entry of outbox.pending.values()) this.tryApply(entry);
    for (const [id, write] of this.unsaved)
      if (write.deviceId === deviceId && !outbox.pending.has(id)) this.tryApply(write.entry);
  }

  /** Null if a pending write deletes it. */
  row(name: string, id: string): Row | null | undefined {
    this.rebuildIfOutdated();
    const local = this.layers.get(name)?.get(id);
    return freeze(local === undefined ? this.state.cache.replicas.get(name)?.rows.get(id) : local);
  }

  /** The same array until a row changes. Rows that only this device has come last. */
  rows(name: string): readonly Row[] {
    this.rebuildIfOutdated();
    const known = this.lists.get(name);
    if (known) return known;
    const [replica, layer] = [this.state.cache.replicas.get(name), this.layers.get(name)];
    if (replica) replica.ordered ??= freeze(inOrderOfCreation(replica));
    let rows = replica?.ordered ?? [];
    if (layer) {
      const local = rows.map((row) => (layer.has(row.id) ? layer.get(row.id) : row));
      for (const [id, row] of layer) if (!replica?.rows.has(id)) local.push(row);
      rows = freeze(local.filter((row) => !!row));
    }
    this.lists.set(name, rows);
    return rows;
  }

  hasWrites(name: string): boolean {
    this.rebuildIfOutdated();
    return this.layers.has(name);
  }

  /** A queued write that its effect now refuses shows nothing. The server still decides on it. */
  private tryApply(entry: Entry): void {
    try {
      if (!entry.hidden) this.apply(entry);
    } catch {}
  }

  /**
   * Runs a write's effect, and returns the names of the replicas that it changed. If the effect
   * throws a Refusal, nothing has changed.
   */
  apply({ mutation, newId = '', atMs }: Entry): string[] {
    this.rebuildIfOutdated();
    const { contract, effects, onError } = this.context;
    const operation = contract.operations[mutation.operationId];
    // A write from another version of the app may have a body that no effect here understands.
    if (!operation || operation.version !== mutation.operationVersion) return [];
    const changes: [name: string, id: string, row: Row | null][] = [];
    const local: AnyLocal = {
      get: (name, id) => this.row(name, id.toLowerCase()) ?? undefined,
      all: (name) => this.rows(name),
      put: (name, row) => changes.push([name, row.id, row]),
      remove: (name, id) => changes.push([name, id.toLowerCase(), null]),
    };
    const input: AnyInput = {
      params: mutation.params ?? {},
      body: mutation.body ?? {},
      newId,
      userId: this.state.userId,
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
    const { guarded, creates } = operation;
    const [replica, target] = targetOf(operation, mutation.params);
    // A guarded edit changes the record's tag even if its effect changes no field.
    const unchanged = guarded && this.row(replica, target);
    if (unchanged) changes.unshift([replica, target, unchanged]);
    for (const [name, id, row] of changes) {
      const before = this.row(name, id);
      const setsVersion = guarded
        ? name === replica && id === target
        : name === creates && id === newId && !before;
      this.set(
        name,
        id,
        row,
        setsVersion ? mutation.id : this.pendingRows.get(before ?? {})?.after,
      );
    }
    return changes.map(([name]) => name);
  }

  private set(name: string, id: string, row: Row | null, after: string | undefined): void {
    const local = row && { ...row };
    if (local) this.pendingRows.set(local, { after });
    this.layers.set(name, (this.layers.get(name) ?? new Map()).set(id, local));
    this.lists.delete(name);
  }
}
