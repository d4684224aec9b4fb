import type { Problem, PushRequest, PushResponse, ReplicaPage } from '../../../protocol/index.js';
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

  constructor(
    private readonly context: SyncContext,
    private readonly session: Session,
  ) {}

  /** This client's replicas, and those of tabs that run another version of the app. */
  private get names(): string[] {
    const { cache, outbox } = this.session;
    return [...new Set([...this.context.replicas, ...cache.replicas.keys(), ...outbox.wanted])];
  }

  get fetchedRows(): number {
    const parts = [...this.fetched.values(), ...this.session.cache.fills.values()];
    return parts.reduce((sum, { rows }) => sum + rows.size, 0);
  }

  markStale(names: readonly string[] = this.names): void {
    for (const name of names) this.stale.add(name);
  }

  /** The replicas that an acknowledged write waits for. */
  private touched(): Set<string> {
    return new Set(
      [...this.session.outbox.acknowledged.values()].flatMap(({ touches }) => touches),
    );
  }

  private wanted(touched: ReadonlySet<string>): string[] {
    const { replicas } = this.session.cache;
    return this.names.filter(
      (name) =>
        this.stale.has(name) || this.fetched.has(name) || touched.has(name) || !replicas.has(name),
    );
  }

  private isReady = (name: string) =>
    this.fetched.get(name)?.completeAtSends === this.session.outbox.sends;

  /** Asks for the pages that are due, if there are any. `written` are the replicas that the same request writes to. */
  ask(written?: readonly string[]): Ask | undefined {
    const { outbox } = this.session;
    const { sends } = outbox;
    const asked = this.wanted(new Set([...this.touched(), ...(written ?? [])]))
      .filter((name) => this.stale.delete(name) || !this.isReady(name))
      .map((name) => [name, this.fetchedFor(name)] as const);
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
          if (name in replicas) this.add(fetched, replicas[name] ?? noPage, sends);
      },
    };
  }

  private storedCursors(name: string): string {
    const { replicas, fills } = this.session.cache;
    return `${replicas.get(name)?.info.cursor} ${fills.get(name)?.info.cursor}`;
  }

  private fetchedFor(name: string): Fetched {
    const { replicas, fills } = this.session.cache;
    const [earlier, from] = [this.fetched.get(name), this.storedCursors(name)];
    if (earlier?.from === from) return earlier;
    const fill = fills.get(name);
    const info = (fill ?? replicas.get(name))?.info;
    const shape = this.context.contract.replicas[name]?.shape ?? info?.shape;
    const cursor = info?.newestFirst !== undefined && info.shape === shape ? info.cursor : '';
    const onto = cursor ? (fill ? 'fill' : 'replica') : 'nothing';
    const blank = {
      asOf: null,
      truncated: false,
      rows: new Map(),
      ordinals: new Map(),
      isWhole: false,
    };
    const fetched: Fetched = { ...blank, from, cursor, shape, onto, hasMore: onto === 'fill' };
    this.fetched.set(name, fetched);
    return fetched;
  }

  private add(fetched: Fetched, page: Page, sends: number): void {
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
    const { cursor, asOf, truncated, hasMore } = page;
    Object.assign(fetched, { cursor, asOf, truncated, hasMore, newestFirst: !!page.newestFirst });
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
    const dropsEffects = containsWrites && outbox.acknowledged.size > 0;
    if (deltas.size === 0 && !dropsEffects) return waiting.length === 0;
    const stored = await this.context.vault.commitIn(this.session, () => {
      // Another tab may have taken over as leader, and pushed or refreshed in the meantime.
      const overtaken = [...deltas].some(([name, { from }]) => this.storedCursors(name) !== from);
      if (overtaken || outbox.sends !== sends) return undefined;
      return { events: dropsEffects ? [{ type: 'contained' }] : [], deltas };
    });
    for (const [name, { isWhole }] of deltas) {
      this.fetched.delete(name);
      if (!stored || !isWhole) this.stale.add(name);
    }
    return stored && waiting.length === 0;
  }
}
