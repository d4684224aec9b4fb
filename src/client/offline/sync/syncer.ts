import { Refusal } from '../../../protocol/index.js';
import { backOffMs } from '../../back-off.js';
import { followEvents } from '../../event-stream.js';
import { StorageError } from '../../storage/storage.js';
import { NetworkError } from '../../transport.js';
import type { Link, OutboxEvent } from '../outbox/events.js';
import type { Session } from '../vault/session.js';
import type { SyncContext } from './context.js';
import { Pusher, Stalled } from './push.js';
import { Refresher } from './refresh.js';

/** While the event stream works, a poll only renews the offline limit and `asOf`. */
const pollMs = 5 * 60_000;

const ignore = () => {};

/** Syncs one session in rounds: push, then refresh. The leader tab starts rounds by itself. */
export class Syncer {
  readonly refresher: Refresher;
  private readonly pusher: Pusher;
  private readonly context: SyncContext;
  private stopped = false;
  /** Set exactly while this tab is the leader. */
  private stopStream: (() => void) | undefined;
  private streamIsDown = false;
  /** Set exactly while it backs off after a failure. */
  private cancelRetry: (() => void) | undefined;
  private cancelPoll = ignore;
  private failures = 0;
  /** The next round asks the server even if nothing is due, and does so before it sends any write. */
  private needsContact = true;
  /** The app has called for the next round, so it runs even during a back-off. */
  private requested = false;
  private running: Promise<unknown> = Promise.resolve();
  private next: Promise<boolean> | undefined;

  constructor(
    context: SyncContext,
    readonly session: Session,
    private readonly onProgress: () => void,
  ) {
    this.context = { ...context, http: context.http.fork() };
    this.refresher = new Refresher(this.context, session);
    this.pusher = new Pusher(this.context, session, this.refresher);
  }

  lead(leading: boolean): void {
    if (leading === !!this.stopStream || this.stopped) return;
    this.stopStream?.();
    this.stopStream = undefined;
    this.cancelPoll();
    this.clearRetry();
    if (!leading) return;
    this.follow();
    this.poll();
  }

  private follow(): void {
    this.stopStream?.();
    this.streamIsDown = false;
    const { token } = this.session.credential;
    this.stopStream = followEvents({
      open: (signal) => this.context.http.send({ path: '/sync/events', token, signal }),
      onEvent: (event, first) => {
        this.streamIsDown = false;
        if (event.type !== 'refresh') return;
        this.refresher.markStale(event.data.replicas);
        if (first) this.clearRetry();
        // The stream may have broken in a failover, which only the answer to a push shows.
        this.needsContact ||= first;
        this.wake();
      },
      onDown: () => {
        this.streamIsDown = true;
        this.poll();
      },
      schedule: this.context.clock.schedule,
      random: this.context.random,
    });
  }

  stop(): void {
    this.lead(false);
    this.stopped = true;
    this.context.http.abortAll();
  }

  private clearRetry(): void {
    this.cancelRetry?.();
    this.cancelRetry = undefined;
  }

  private poll(): void {
    this.cancelPoll();
    this.cancelPoll = this.context.clock.schedule(() => this.poll(), pollMs);
    this.needsContact = true;
    this.refresher.markStale();
    this.wake();
  }

  /** A leader runs a round soon, unless it is backing off. */
  private wake(): void {
    if (this.stopStream && !this.cancelRetry) void this.round(false);
  }

  onEvent({ type }: OutboxEvent): void {
    if (type === 'rewound') this.refresher.markStale();
    if (type === 'queued' || type === 'snapshot' || type === 'rewound') this.onQueued();
    // This tab may be of a version that can show the rows. If not, it finds out and says so.
    if (type === 'declined' && !this.refresher.hasDeclined) void this.syncNow();
    if (type !== 'wanted') return;
    this.needsContact = true;
    this.refresher.markStale();
    this.wake();
  }

  /** A new write ends a back-off that only a failed refresh has caused. */
  private onQueued(): void {
    const { link, inDoubt, pending } = this.session.outbox;
    if (pending.size === 0) return;
    if (link.state === 'online' && !inDoubt) this.clearRetry();
    this.wake();
  }

  onReconnect(): void {
    if (!this.cancelRetry) return;
    this.clearRetry();
    this.wake();
  }

  /** Runs a whole round from this tab, leader or not. Returns whether it succeeded. */
  syncNow(): Promise<boolean> {
    this.needsContact = true;
    this.refresher.markStale();
    return this.round(true);
  }

  /** Rounds run one at a time. All calls made during one round share the next. */
  private round(requested: boolean): Promise<boolean> {
    this.requested ||= requested;
    this.next ??= this.running.then(() => {
      const due = this.requested || (this.stopStream && !this.cancelRetry);
      [this.next, this.requested] = [undefined, false];
      return !!due && this.run().catch((error) => this.fail(error));
    });
    this.running = this.next;
    return this.next;
  }

  private async run(): Promise<boolean> {
    const { vault } = this.context;
    const isCurrent = () => vault.session === this.session && !this.stopped;
    if (!isCurrent()) return false;
    await vault.catchUp();
    for (let done = false; !done; this.onProgress()) {
      if (!isCurrent()) return false;
      done = await this.step();
    }
    // The server is back, so live changes need not wait out the stream's own back-off.
    if (this.failures > 0 && this.streamIsDown && this.stopStream) this.follow();
    this.failures = 0;
    this.clearRetry();
    return true;
  }

  /** Pushes what is queued, and fetches and stores one answer's pages. Returns whether all is up to date. */
  private async step(): Promise<boolean> {
    const { pusher, refresher } = this;
    const { outbox } = this.session;
    const { rewinds } = outbox;
    let { needsContact } = this;
    this.needsContact = false;
    // If the server cannot be reached, the writes stay unsent and can still be cancelled.
    if (needsContact && outbox.pending.size > 0) {
      await pusher.contact(undefined);
      needsContact = false;
    }
    const hasPages = await pusher.drain();
    const ask = hasPages || outbox.inDoubt ? undefined : refresher.ask();
    if (ask || needsContact) await pusher.contact(ask);
    // Writes that the server has lost are sent again first, so that they never vanish from the screen.
    pusher.suspectsLoss ||= refresher.takeReset();
    if (pusher.suspectsLoss || outbox.rewinds !== rewinds) return false;
    const { problem } = refresher;
    refresher.problem = undefined;
    const isDone = await refresher.store();
    // The other replicas' pages go on, so that a broken one holds up none of them.
    if (problem && !refresher.hasMore) throw new Stalled(problem);
    return isDone;
  }

  private async fail(error: unknown): Promise<false> {
    const { vault, clock, random, onError } = this.context;
    const { session } = this;
    const problem = error instanceof Refusal ? error.problem : undefined;
    if (problem?.code === 'device_revoked' || problem?.handIn) {
      await vault.end(session, problem).catch(ignore);
      return false;
    }
    if (this.stopped) return false;
    this.needsContact = true;
    this.clearRetry();
    const waitMs = backOffMs(++this.failures, random);
    const retryAfterMs = Math.min((problem?.retryAfterSeconds ?? 0) * 1000, pollMs);
    if (this.stopStream)
      this.cancelRetry = clock.schedule(() => this.onReconnect(), Math.max(waitMs, retryAfterMs));
    if (error instanceof StorageError) {
      // A drain needs a little room, and frees much. The replicas can be fetched again.
      if (error.code === 'storage_full' && session.outbox.pending.size > 0)
        await vault.evictCache().catch(ignore);
      return false;
    }
    if (!problem && !(error instanceof NetworkError)) onError(error);
    const state = error instanceof Stalled ? 'online' : 'offline';
    const link: Link = { state: problem?.status === 401 ? 'sign_in_needed' : state, problem };
    const changed = () => JSON.stringify(link) !== JSON.stringify(session.outbox.link);
    await vault
      .commitIn(session, () => (changed() ? { events: [{ type: 'link', link }] } : undefined))
      .catch(ignore);
    return false;
  }
}
