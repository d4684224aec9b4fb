import type { Problem, PushRequest, PushResponse, ReplicaPage } from '../../../protocol/index.js';
import type { OutboxEvent } from '../outbox/events.js';
import type { Delta } from '../replicas/cache.js';
import type { Session } from '../vault/session.js';
import type { SyncContext } from './context.js';
import { SizeLimit } from './size-limit.js';

/** The pages of one replica that have arrived and are not stored yet. */
interface Fetched extends Delta {
  /** The stored cursors that they continue. */
  from: string;
  hasMore: boolean;
  /**
   * `outbox.sends` when the last page was requested, if that page alone completed the refresh. Only
   * then are the rows one consistent snapshot of the server.
   */
  completeAtSends?: number;
}

/** The part of a request that asks for pages. */
export interface Ask {
  refresh: NonNullable<PushRequest['refresh']>;
  /** Call it once the outcomes in the same answer are stored. */
  take(answer: PushResponse): void;
}

type Page = Omit<ReplicaPage, 'asOf'> & { asOf: string | null };

/** The user may not read the replica, or its module is off: the device holds none of it. */
const noPage: Page = {
  rows: [],
  removed: [],
  cursor: '',
  asOf: null,
  truncated: false,
  reset: true,
  hasMore: false,
};

/** Few enough that they do not hold up the outcomes in the same answer. */
const rowsBesideWrites = 500;

/**
 * Refreshes one session's replicas. Rows are stored only if no push overlapped their fetch. They
 * then contain exactly the acknowledged writes, so no local effect shows twice or flickers.
 */
export class Refresher {
  readonly pageRows = new SizeLimit(50, 5000);
  /** Why the last answer lacked some pages. */
  problem: Problem | undefined;
  /** Some replica of the last answer needs another page. */
  hasMore = false;
  private readonly stale = new Set<string>();
  private readonly fetched = new Map<string, Fetched>();
  private wasReset = false;
  /** The replicas whose last page did not fit this app, each with its stored cursors at that time. */
  private readonly declined = new Map<string, string>();
  private asksForDeclined = false;
  /** For the other tabs, in the next commit. */
  private news: OutboxEvent[] = [];

  constructor(
    private readonly context: SyncContext,
    private readonly session: Session,
  ) {}

  /** This client's replicas, and those of tabs that run another version of the app. */
  private get names(): string[] {
    const { cache, outbox } = this.session;
    return [...new Set([...this.context.replicas, ...cache.stored.keys(), ...outbox.wanted])];
  }

  get fetchedRows(): number {
    const parts = [...this.fetched.values(), ...this.session.cache.fills.values()];
    return parts.reduce((sum, { rows }) => sum + rows.size, 0);
  }

  private isDeclined = (name: string) => this.declined.get(name) === this.storedCursors(name);

  get hasDeclined(): boolean {
    return this.names.some(this.isDeclined);
  }

  /** The server has rows that this app cannot show. */
  get needsUpdate(): boolean {
    const { stored } = this.session.cache;
    return this.context.replicas.some(
      (name) => this.isDeclined(name) || stored.get(name)?.staysUnfit,
    );
  }

  /** Only a refresh of everything asks for a declined replica, since each try is a new fill. */
  markStale(names?: readonly string[]): void {
    this.asksForDeclined ||= !names;
    for (const name of names ?? this.names) this.stale.add(name);
  }

  /** The replicas that an acknowledged write waits for. */
  private touched(): Set<string> {
    return new Set(
      [...this.session.outbox.acknowledged.values()].flatMap(({ touches }) => touches),
    );
  }

  private wanted(touched: ReadonlySet<string>): string[] {
    const { stored } = this.session.cache;
    return this.names.filter(
      (name) =>
        this.stale.has(name) || this.fetched.has(name) || touched.has(name) || !stored.has(name),
    );
  }

  private isReady = (name: string) =>
    this.fetched.get(name)?.completeAtSends === this.session.outbox.sends;

  /** Asks for the pages that are due, if there are any. `written` are the replicas that the same request writes to. */
  ask(written?: readonly string[]): Ask | undefined {
    const { outbox } = this.session;
    const { sends } = outbox;
    const asked = this.wanted(new Set([...this.touched(), ...(written ?? [])]))
      .filter((name) => this.asksForDeclined || !this.isDeclined(name))
      .filter((name) => this.stale.delete(name) || !this.isReady(name))
      .map((name) => [name, this.fetchedFor(name)] as const);
    this.asksForDeclined = false;
    for (const [, fetched] of asked) fetched.completeAtSends = undefined;
    if (asked.length === 0) return undefined;
    return {
      refresh: {
        cursors: Object.fromEntries(asked.map(([name, { cursor }]) => [name, cursor])),
        limit: Math.min(this.pageRows.value, written ? rowsBesideWrites : Infinity),
      },
      take: ({ replicas = {}, refreshProblem }) => {
        [this.problem, this.hasMore] = [refreshProblem, false];
        // They may hold a write whose outcome the client did not take.
        if (outbox.inDoubt) return;
        for (const [name, fetched] of asked)
          if (name in replicas) this.add(name, fetched, replicas[name] ?? noPage, sends);
      },
    };
  }

  private storedCursors(name: string): string {
    const { stored, fills } = this.session.cache;
    return `${stored.get(name)?.info.cursor} ${fills.get(name)?.info.cursor}`;
  }

  private fetchedFor(name: string): Fetched {
    const { stored, fills } = this.session.cache;
    const [earlier, from] = [this.fetched.get(name), this.storedCursors(name)];
    if (earlier?.from === from) return earlier;
    const fill = fills.get(name);
    const info = (fill ?? stored.get(name))?.info;
    const cursor = info?.newestFirst === undefined ? '' : info.cursor;
    const onto = cursor ? (fill ? 'fill' : 'replica') : 'nothing';
    const blank = {
      asOf: null,
      truncated: false,
      rows: new Map(),
      ordinals: new Map(),
      isWhole: false,
    };
    const fetched: Fetched = { ...blank, from, cursor, onto, hasMore: onto === 'fill' };
    this.fetched.set(name, fetched);
    return fetched;
  }

  private add(name: string, fetched: Fetched, page: Page, sends: number): void {
    const { cache } = this.session;
    this.declined.delete(name);
    // Old rows are better than none. Once the stored ones do not fit either, there is nothing to keep.
    if (
      !cache.stored.get(name)?.unfit.size &&
      !page.rows.every((row) => cache.read(name, row, page))
    ) {
      this.declined.set(name, fetched.from);
      this.fetched.delete(name);
      this.news = [{ type: 'declined' }];
      return;
    }
    if (page.reset) {
      this.wasReset ||= !!fetched.cursor;
      fetched.rows.clear();
      Object.assign(fetched, { onto: 'nothing', hasMore: false });
    }
    for (const id of page.removed) fetched.rows.set(id, null);
    for (const [index, row] of page.rows.entries()) {
      fetched.rows.set(row.id, row);
      fetched.ordinals?.set(row.id, page.ordinals?.[index]);
    }
    // A refresh in several pages may skip a row that changed meanwhile, so another follows it.
    if (!page.hasMore && !fetched.hasMore) fetched.completeAtSends = sends;
    else this.hasMore = true;
    const { rows, removed, ordinals, newestFirst = false, rowVersion, ...info } = page;
    Object.assign(fetched, info, { newestFirst, rowVersion });
  }

  /**
   * Whether the server has reset a replica since the last call, as it does after it has lost commits.
   * The new rows may then lack writes of this device.
   */
  takeReset(): boolean {
    const { wasReset } = this;
    this.wasReset = false;
    return wasReset && this.session.outbox.lastSeq > 0;
  }

  /** Stores the replicas that are complete, and what a fill has so far. Returns whether all are up to date. */
  async store(): Promise<boolean> {
    const { outbox } = this.session;
    if (outbox.inDoubt) return false;
    const [touched, { sends }] = [this.touched(), outbox];
    const waiting = this.wanted(touched).filter((name) => !this.isReady(name));
    const containsWrites = !waiting.some((name) => touched.has(name));
    const deltas = new Map<string, Fetched>();
    for (const [name, fetched] of this.fetched) {
      fetched.isWhole = containsWrites && this.isReady(name);
      const isFilling = fetched.hasMore && fetched.onto !== 'replica' && fetched.rows.size > 0;
      if (fetched.isWhole || isFilling) deltas.set(name, fetched);
    }
    const events = this.news.splice(0);
    if (containsWrites && outbox.acknowledged.size > 0) events.push({ type: 'contained' });
    const isDone = waiting.every(this.isDeclined);
    if (deltas.size + events.length === 0) return isDone;
    const stored = await this.context.vault.commitIn(this.session, () => {
      // Another tab may have taken over as leader, and pushed or refreshed in the meantime.
      const overtaken = [...deltas].some(([name, { from }]) => this.storedCursors(name) !== from);
      if (overtaken || outbox.sends !== sends) return undefined;
      return { events, deltas };
    });
    for (const [name, { isWhole }] of deltas) {
      this.fetched.delete(name);
      if (!stored || !isWhole) this.stale.add(name);
    }
    return stored && isDone;
  }
}
