import type { ReplicaPage } from '../../../protocol/index.js';
import type { Delta } from '../replicas/cache.js';
import type { Session } from '../vault/session.js';
import type { SyncContext } from './context.js';
import { problemCode, TimedOut } from './http.js';

const maxRows = 5000;
const minRows = 50;

/** The pages of one replica that have arrived and are not stored yet. */
interface Fetched extends Delta {
  /** The stored cursor that they continue. */
  from: string | undefined;
  hasMore: boolean;
  /**
   * `outbox.sends` when the last page was requested, if that page alone completed the refresh. Only
   * then are the rows one consistent snapshot of the server.
   */
  completeAtSends?: number;
}

/**
 * Refreshes one session's replicas. Rows are stored only if no push overlapped their fetch. They
 * then contain exactly the acknowledged writes, so no local effect shows twice or flickers.
 */
export class Refresher {
  private readonly stale = new Set<string>();
  private readonly fetched = new Map<string, Fetched>();
  private pageRows = maxRows;
  private resets = 0;

  constructor(
    private readonly context: SyncContext,
    private readonly session: Session,
    /** Called when the server resets a replica, as it does after it has lost commits. */
    private readonly onReset: () => void,
  ) {}

  /** This client's replicas, and those of tabs that run another version of the app. */
  private get names(): string[] {
    const { cache, outbox } = this.session;
    return [...new Set([...this.context.replicas, ...cache.replicas.keys(), ...outbox.wanted])];
  }

  get fetchedRows(): number {
    return [...this.fetched.values()].reduce((sum, { rows }) => sum + rows.size, 0);
  }

  markStale(names: readonly string[] = this.names): void {
    for (const name of names) this.stale.add(name);
  }

  /**
   * Fetches a page of each stale replica, and stores the complete ones. Returns whether all are up
   * to date.
   */
  async step(): Promise<boolean> {
    const { outbox, cache } = this.session;
    if (outbox.inDoubt) return false;
    const [sends, resets] = [outbox.sends, this.resets];
    const touched = new Set([...outbox.acknowledged.values()].flatMap(({ touches }) => touches));
    const wanted = this.names.filter(
      (name) =>
        this.stale.has(name) ||
        this.fetched.has(name) ||
        touched.has(name) ||
        !cache.replicas.has(name),
    );
    const failures = new Map<string, unknown>();
    await Promise.all(
      wanted.map((name) => this.fetchPage(name, sends).catch((error) => failures.set(name, error))),
    );
    // The new rows may lack writes that the server has lost. Those are sent again first, so that
    // they never vanish from the screen.
    if (this.resets !== resets && outbox.lastSeq > 0) {
      this.onReset();
      return false;
    }
    const [failure] = failures.values();
    // One broken replica holds up the others only if an acknowledged write waits for it.
    if ([...failures.keys()].some((name) => touched.has(name))) throw failure;
    const ready = wanted.filter((name) => this.fetched.get(name)?.completeAtSends === sends);
    const waiting = wanted.filter((name) => !failures.has(name) && !ready.includes(name));
    const mayStore = !waiting.some((name) => touched.has(name));
    const stored = mayStore && (await this.store(ready, sends));
    if (failures.size > 0 && waiting.length === 0) throw failure;
    return stored && waiting.length === 0;
  }

  private fetchedFor(name: string): Fetched {
    const info = this.session.cache.replicas.get(name)?.info;
    const earlier = this.fetched.get(name);
    if (earlier && earlier.from === info?.cursor) return earlier;
    const shape = this.context.contract.replicas[name]?.shape ?? info?.shape;
    const cursor = info?.newestFirst !== undefined && info.shape === shape ? info.cursor : '';
    const blank = {
      asOf: null,
      truncated: false,
      hasMore: false,
      rows: new Map(),
      ordinals: new Map(),
    };
    const fetched = { ...blank, from: info?.cursor, cursor, shape, reset: !cursor };
    this.fetched.set(name, fetched);
    return fetched;
  }

  private async fetchPage(name: string, sends: number): Promise<void> {
    const fetched = this.fetchedFor(name);
    if (!this.stale.delete(name) && fetched.completeAtSends === sends) return;
    fetched.completeAtSends = undefined;
    const query = new URLSearchParams({ limit: String(this.pageRows) });
    if (fetched.cursor) query.set('cursor', fetched.cursor);
    const { token } = this.session.credential;
    const page = await this.context.http
      .json<ReplicaPage>(
        { path: `/sync/replicas/${name}?${query}`, token },
        ({ rows, removed, cursor }) => Array.isArray(rows) && Array.isArray(removed) && cursor,
      )
      .catch((error): Omit<ReplicaPage, 'asOf'> & { asOf: null } => {
        if (error instanceof TimedOut) this.pageRows = Math.max(minRows, this.pageRows >> 1);
        if (problemCode(error) !== 'forbidden' && problemCode(error) !== 'not_found') throw error;
        // The user may not read it, or its module is off: the device holds none of it.
        const none = { rows: [], removed: [], cursor: '', asOf: null, truncated: false };
        return { ...none, reset: true, hasMore: false };
      });
    if (page.reset) fetched.rows.clear();
    if (page.reset && fetched.cursor) this.resets++;
    for (const id of page.removed) fetched.rows.set(id, null);
    for (const [index, row] of page.rows.entries()) {
      fetched.rows.set(row.id, row);
      fetched.ordinals?.set(row.id, page.ordinals?.[index]);
    }
    // A refresh in several pages may skip a row that changed meanwhile, so another follows it.
    if (!page.hasMore && !fetched.hasMore) fetched.completeAtSends = sends;
    const { cursor, asOf, truncated, hasMore } = page;
    Object.assign(fetched, {
      cursor,
      asOf,
      truncated,
      hasMore,
      newestFirst: !!page.newestFirst,
      reset: fetched.reset || page.reset,
    });
  }

  private async store(names: string[], sends: number): Promise<boolean> {
    const { outbox, cache } = this.session;
    if (names.length + outbox.acknowledged.size === 0) return true;
    const deltas = new Map([...this.fetched].filter(([name]) => names.includes(name)));
    const stored = await this.context.vault.commitIn(this.session, () => {
      // Another tab may have taken over as leader, and pushed or refreshed in the meantime.
      const overtaken = [...deltas].some(
        ([name, { from }]) => cache.replicas.get(name)?.info.cursor !== from,
      );
      if (overtaken || outbox.sends !== sends) return undefined;
      return { events: outbox.acknowledged.size > 0 ? [{ type: 'contained' }] : [], deltas };
    });
    if (stored) for (const name of names) this.fetched.delete(name);
    return stored;
  }
}
