import { StorageError } from '../../storage/storage.js';
import type { Membership, Tabs } from '../../storage/tabs.js';
import type { OutboxEvent } from '../outbox/events.js';
import { type EffectContext, Overlay, type PendingRows } from '../replicas/overlay.js';
import { rowReader } from '../replicas/upgrades.js';
import type { SyncContext } from '../sync/context.js';
import { handInParcels } from '../sync/hand-in.js';
import type { Http } from '../sync/http.js';
import { Syncer } from '../sync/syncer.js';
import type { Session } from '../vault/session.js';
import { Writer } from '../vault/writer.js';
import { Listeners } from './listeners.js';

/** How often a tab checks the storage and the clock, in case another tab's message was lost. */
const tickMs = 2000;
/** How often the time is stored, so that turning the clock back and restarting gains nothing. */
const saveTimeMs = 60_000;
/** How often the leader asks whether the server wants a parcel. */
const handInMs = 5 * 60_000;

export type ClientContext = SyncContext & EffectContext;

/** One running client. It keeps an overlay and a syncer for whichever session the vault holds. */
export class Tab {
  readonly pendingRows: PendingRows = new WeakMap();
  readonly writer: Writer;
  readonly listeners: Listeners;
  leader = false;
  /**
   * Some tab has synced since this one opened the session. Until then `link` may be out of date.
   */
  hasSynced = false;
  /** Counts changes, so that a value derived from the state can be kept until the next one. */
  changes = 0;
  private bound: { overlay: Overlay; syncer: Syncer } | undefined;
  private membership: Membership | undefined;
  private opening: Promise<void> | undefined;
  private waitingCalls = 0;
  private cancelTick = () => {};
  private compacting = false;
  /** By the monotonic clock. */
  private handInDueMs = 0;
  /** `close` aborts it, so that no late answer opens the storage again. */
  private readonly handInHttp: Http;

  constructor(
    private readonly context: ClientContext,
    private readonly tabs: Tabs,
  ) {
    this.handInHttp = context.http.fork();
    this.listeners = new Listeners(context.onError);
    this.writer = new Writer(context.vault, (rolledBack) => {
      if (rolledBack) this.bound?.overlay.invalidate();
      this.onChange(false);
    });
  }

  /** Undefined while the client is locked, as is `syncer`. */
  get overlay(): Overlay | undefined {
    return this.context.vault.session && this.bound?.overlay;
  }

  get syncer(): Syncer | undefined {
    return this.context.vault.session && this.bound?.syncer;
  }

  /** Never rejects: a failure of the storage shows in the status, and each tick tries again. */
  open(): Promise<void> {
    if (this.opening) return this.opening;
    this.membership = this.tabs({
      onLead: (leader) => {
        this.leader = leader;
        this.onChange(false);
      },
      onCommit: () => void this.catchUp(),
      onReconnect: () => {
        this.handInDueMs = 0;
        this.bound?.syncer.onReconnect();
      },
    });
    this.scheduleTick();
    this.opening = this.catchUp();
    return this.opening;
  }

  /** Runs calls in the order in which they were made: at once if the client is open, else later. */
  async whenOpen<T>(call: () => T | Promise<T>): Promise<T> {
    const opening = this.open();
    if (this.waitingCalls === 0 && this.context.vault.loadedSession) return call();
    this.waitingCalls++;
    await opening;
    this.waitingCalls--;
    return call();
  }

  async close(): Promise<void> {
    this.cancelTick();
    this.membership?.leave();
    this.handInHttp.abortAll();
    this.bound?.syncer.stop();
    [this.opening, this.membership, this.leader] = [undefined, undefined, false];
    await this.context.vault.close();
  }

  async handIn(): Promise<void> {
    if (this.membership) await handInParcels(this.context.vault, this.handInHttp);
  }

  /** Resolves when `isDone` holds, the client locks or `maxMs` have passed. */
  until(isDone: (session: Session) => boolean, maxMs: number): Promise<void> {
    return new Promise((resolve) => {
      const check = (timedOut = false) => {
        const { session } = this.context.vault;
        if (!timedOut && session && !isDone(session)) return;
        unsubscribe();
        cancel();
        resolve();
      };
      const unsubscribe = this.listeners.add(check);
      const cancel = this.context.clock.schedule(() => check(true), maxMs);
      check();
    });
  }

  /** Called after every change of the state. `committed` means that this tab has stored it. */
  onChange(committed: boolean): void {
    const session = this.context.vault.loadedSession;
    if (this.bound?.syncer.session !== session) {
      this.bound?.syncer.stop();
      this.bound = undefined;
      this.handInDueMs = 0;
      if (session) this.bind(session);
    }
    this.bound?.syncer.lead(this.leader && !!this.syncer);
    this.writer.resolveOutcomes(session);
    if (committed) this.membership?.announce();
    if (committed && session?.outbox.needsCompaction) this.compact();
    this.changes++;
    this.listeners.notify();
  }

  private bind(session: Session): void {
    session.cache.readWith(rowReader(this.context));
    const overlay = new Overlay(this.context, session, this.writer.unsaved, this.pendingRows);
    const syncer = new Syncer(this.context, session, () => this.onChange(false));
    const onEvent = (event: OutboxEvent) => {
      overlay.onEvent(event);
      syncer.onEvent(event);
      this.writer.onEvent(event);
      if (event.type === 'synced') this.hasSynced = true;
    };
    session.observer = { onEvent, onRow: (name, id) => overlay.onRow(name, id) };
    this.bound = { overlay, syncer };
    this.hasSynced = false;
    this.askLeader();
  }

  /** A failure of the storage is left out, because the status shows it. */
  private readonly report = (error: unknown) => {
    if (!(error instanceof StorageError)) this.context.onError(error);
  };

  private async catchUp(): Promise<void> {
    if (this.membership) await this.context.vault.catchUp().catch(this.report);
  }

  private scheduleTick(): void {
    const { vault, clock } = this.context;
    this.cancelTick = clock.schedule(() => {
      this.scheduleTick();
      void this.catchUp();
      this.askLeader(!this.hasSynced);
      if (this.leader && clock.monotonicMs() >= this.handInDueMs) {
        this.handInDueMs = clock.monotonicMs() + handInMs;
        void this.handIn();
      }
      if (vault.failure?.code === 'storage_full') this.dropKept();
      // Every commit stores the time, even one without events.
      vault
        .commit(({ time, savedTimeMs }) =>
          time.nowMs() - savedTimeMs > saveTimeMs ? { events: [] } : undefined,
        )
        .catch(this.report);
    }, tickMs);
  }

  /**
   * Asks the leader for this tab's replicas, which it may not know if it is another version of the
   * app. Asking also makes it sync, so a tab that `needsSync` does not wait for the next poll.
   */
  private askLeader(needsSync = false): void {
    const { vault, replicas } = this.context;
    vault
      .commit(({ cache, outbox }) => {
        const isKnown = (name: string) => cache.stored.has(name) || outbox.wanted.has(name);
        const isDue = (needsSync && outbox.link.state === 'online') || !replicas.every(isKnown);
        if (this.leader || cache.stored.size === 0 || !isDue) return undefined;
        return { events: [{ type: 'wanted', replicas }] };
      })
      .catch(this.report);
  }

  /** New writes need the space more than settled ones do. */
  private dropKept(): void {
    this.context.vault
      .commit(({ outbox }) =>
        outbox.kept.writes.length > 0
          ? { events: [outbox.snapshot({ keepSettled: false })] }
          : undefined,
      )
      .catch(this.report);
  }

  private compact(): void {
    if (this.compacting) return;
    this.compacting = true;
    this.context.vault
      .commit(({ outbox }) =>
        outbox.needsCompaction ? { events: [outbox.snapshot()] } : undefined,
      )
      .catch(this.report)
      .finally(() => {
        this.compacting = false;
      });
  }
}
