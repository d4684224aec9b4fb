import type { ServerEvent } from '../protocol/index.js';
import { backOffMs } from './back-off.js';
import type { Versioned } from './pins.js';
import { followSharedEvents } from './shared-events.js';
import { realSchedule } from './timers.js';
import type { Transport } from './transport.js';
import type { Result } from './typed-calls.js';

export interface Watcher<Record = unknown> {
  /** Gets the record at once, and again after every change. */
  onRecord(record: Record): void;
  /** The record was deleted, or is no longer shared with you. */
  onGone?(): void;
}

interface Watch extends Watcher {
  id: string;
  read(): Promise<Result<unknown>>;
  /** What it was last handed, as JSON, and that record's version. */
  shown?: { text: string; version: number };
  state: 'idle' | 'reading' | 'stale';
}

/** Keeps watched records fresh through one event stream, and by polling while that is down. */
export class Watches {
  private readonly watches = new Set<Watch>();
  private stopStream: (() => void) | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly kernelPrefix = '',
  ) {}

  add(options: Pick<Watch, 'id' | 'read' | 'onRecord' | 'onGone'>): () => void {
    const watch: Watch = { ...options, state: 'idle' };
    this.watches.add(watch);
    this.stopStream ??= followSharedEvents(this.transport, {
      open: (signal) => this.transport.stream(`${this.kernelPrefix}/sync/events`, signal),
      onEvent: (event, first) => this.reread((watch) => first || this.concerns(event, watch)),
      onDown: () => this.reread(() => true),
    });
    void this.read(watch);
    return () => this.remove(watch);
  }

  /** Hands a record to its watchers, however the client came by it. */
  show(record: Versioned): void {
    const text = JSON.stringify(record);
    for (const watch of this.watches) {
      if (watch.id !== record.id || watch.shown?.text === text) continue;
      watch.shown = { text, version: record.version };
      watch.onRecord(JSON.parse(text));
    }
  }

  private concerns(event: ServerEvent, watch: Watch): boolean {
    if (event.type === 'refresh' || event.data.id !== watch.id) return false;
    return event.type !== 'changed' || event.version > (watch.shown?.version ?? 0);
  }

  private reread(isStale: (watch: Watch) => boolean): void {
    for (const watch of this.watches) if (isStale(watch)) void this.read(watch);
  }

  /** One read at a time: an event during it calls for one more. */
  private async read(watch: Watch, failures = 0): Promise<void> {
    if (!this.watches.has(watch)) return;
    if (watch.state !== 'idle') {
      watch.state = 'stale';
      return;
    }
    watch.state = 'reading';
    const result = await watch.read().catch(() => undefined);
    const again = (watch.state as Watch['state']) === 'stale';
    watch.state = 'idle';
    if (result?.error?.code === 'not_found') {
      if (this.remove(watch)) watch.onGone?.();
    } else if (again) void this.read(watch);
    else if (result?.data) this.show(result.data as Versioned);
    // Retry, because no poll will read it again while the event stream is up.
    else if (failures < 5)
      realSchedule(() => void this.read(watch, failures + 1), backOffMs(failures + 1));
  }

  private remove(watch: Watch): boolean {
    const removed = this.watches.delete(watch);
    if (this.watches.size > 0) return removed;
    this.stopStream?.();
    this.stopStream = undefined;
    return removed;
  }
}
