import type {
  Anchor,
  CapSpend,
  Entry,
  Link,
  LostCount,
  OutboxEvent,
  SettledResult,
  Snapshot,
  WriteOutcome,
} from './events.js';
import { KeptWrites } from './kept.js';

const maxRecent = 200;
const minObsolete = 64;
/** Copying this many kept writes into a snapshot costs about as much as reading one frame. */
const keptPerFrame = 16;

const byId = <T extends Entry>(entries: T[]) =>
  new Map(entries.map((entry) => [entry.mutation.id, entry]));

export const spendsOn = (operationId: string, spends: readonly CapSpend[]) =>
  spends.filter((spend) => spend.operationId === operationId);

/** A refused write that is sent again only so that the server knows of the refusal. */
export const isResentRefusal = ({ mutation }: Entry) => !!mutation.resent?.refusedAs;

/** The state that a device's log of events adds up to. Every tab replays the same log. */
export class Outbox {
  /** Writes without an outcome, by mutation id, in the order in which they were made. */
  pending = new Map<string, Entry>();
  /** Applied on the server, but not yet seen in the replicas. */
  acknowledged = new Map<string, Snapshot['acknowledged'][number]>();
  refused = new Map<string, Snapshot['refused'][number]>();
  /**
   * The last outcomes of writes that have left the lists above, for a tab that missed their events.
   * A plain "applied" is not kept, since it is the default.
   */
  private recent = new Map<string, WriteOutcome>();
  kept = new KeptWrites();
  /** Counts the server's losses, so that an answer from before one is not believed after it. */
  rewinds = 0;
  /** Writes that the server has lost and this device could not send again. */
  lost: LostCount = 0;
  spends: CapSpend[] = [];
  /** The sequence number of the last settled write. */
  lastSeq = 0;
  /**
   * Counts the pushes that carried writes, so that a refresh can tell whether one overlapped it.
   */
  sends = 0;
  anchor: Anchor | undefined;
  link: Link = { state: 'online' };
  /** Replicas that tabs have asked the leader for. A snapshot drops them, and a tab asks again. */
  readonly wanted = new Set<string>();
  /** How many writes and commits in the log a snapshot would make unnecessary. */
  private obsolete = 0;

  /** A write was sent and has no outcome yet, so the server may or may not have applied it. */
  get inDoubt(): boolean {
    return !!this.pending.values().next().value?.sent;
  }

  /**
   * True once a snapshot would drop more than it copies, which keeps the cost per write constant.
   */
  get needsCompaction(): boolean {
    const entries = this.pending.size + this.acknowledged.size + this.refused.size;
    return this.obsolete > entries + this.kept.writes.length / keptPerFrame + minObsolete;
  }

  /** How many writes wait for an outcome. Those that are sent again are first in the queue. */
  get unsettled(): number {
    let count = this.pending.size;
    for (const entry of this.pending.values()) {
      if (!entry.mutation.resent) break;
      if (isResentRefusal(entry)) count--;
    }
    return count;
  }

  /** How many writes would be gone if this outbox were lost, and all that the server had of it. */
  get writesAtStake(): LostCount {
    const { writes, droppedSeq } = this.kept;
    const applied = writes.filter(({ refusedAs }) => !refusedAs).length;
    return this.lostWith(droppedSeq + applied + this.unsettled);
  }

  private lostWith(more: number): LostCount {
    return this.lost === 'unknown' ? this.lost : this.lost + more;
  }

  /** The outcome of a write that was queued here, or undefined while it is pending. */
  outcomeOf(id: string): WriteOutcome | undefined {
    const entry = this.pending.get(id);
    if (entry && !isResentRefusal(entry)) return undefined;
    const problem = this.refused.get(id)?.problem;
    if (problem) return { outcome: 'refused', problem };
    const version = this.acknowledged.get(id)?.version;
    return this.recent.get(id) ?? { outcome: 'applied', ...(version && { version }) };
  }

  /** Without the kept writes, a snapshot frees their space. */
  snapshot({ keepSettled = true } = {}): OutboxEvent {
    const { spends, lastSeq, sends, anchor, link, rewinds, lost } = this;
    const lists = {
      pending: [...this.pending.values()],
      acknowledged: [...this.acknowledged.values()],
      refused: [...this.refused.values()],
      recent: [...this.recent],
      kept: keepSettled ? this.kept.snapshot() : undefined,
    };
    const snapshot = { ...lists, spends, lastSeq, sends, anchor, link, rewinds, lost };
    return { type: 'snapshot', snapshot };
  }

  apply(events: readonly OutboxEvent[]): void {
    if (events[0]?.type !== 'queued') this.obsolete++;
    for (const event of events) this.applyEvent(event);
  }

  private applyEvent(event: OutboxEvent): unknown {
    switch (event.type) {
      case 'snapshot':
        return this.restore(event.snapshot);
      case 'queued':
        return this.pending.set(event.entry.mutation.id, this.kept.rebase(event.entry));
      case 'flagged':
        return this.flag(event.spend);
      case 'sent':
        return this.markSent(event.count);
      case 'settled':
        return this.settleAll(event.results, event.lastSeq, event.atMs);
      case 'rewound':
        return this.rewind(event.lastSeq, event.fromSeq);
      case 'lost':
        return Object.assign(this, { lost: event.count });
      case 'contained':
        for (const [id, { version }] of this.acknowledged)
          if (version) this.remember(id, { outcome: 'applied', version });
        this.obsolete += this.acknowledged.size;
        return this.acknowledged.clear();
      case 'withdrawn':
        if (event.problem) return this.settle(event);
        this.pending.delete(event.id);
        return this.remember(event.id, { outcome: 'cancelled' });
      case 'dismissed':
        this.remember(event.id, this.outcomeOf(event.id));
        return this.refused.delete(event.id);
      case 'wanted':
        return event.replicas.map((name) => this.wanted.add(name));
      case 'declined':
        return undefined;
      case 'synced':
        return this.sync(event.anchor);
      case 'link':
        return Object.assign(this, { link: event.link });
    }
  }

  private restore({ pending, acknowledged, refused, recent, kept, ...rest }: Snapshot): void {
    Object.assign(this, rest);
    this.kept = new KeptWrites(kept ?? { droppedSeq: rest.lastSeq });
    this.pending = byId(pending);
    this.acknowledged = byId(acknowledged);
    this.refused = byId(refused);
    this.recent = new Map(recent);
    this.wanted.clear();
    this.obsolete = 0;
  }

  private flag(spend: CapSpend): void {
    const entry = this.pending.get(spend.id);
    if (entry) entry.mutation = { ...entry.mutation, offline: true };
    this.spends = [...this.spends, spend];
  }

  private markSent(count: number): void {
    this.sends++;
    let left = count;
    for (const entry of this.pending.values()) {
      if (left-- === 0) return;
      entry.sent = true;
    }
  }

  /** An event of format 1 has no time, so that of the sync before it must do. */
  private settleAll(results: SettledResult[], lastSeq: number, atMs = this.anchor?.serverMs ?? 0) {
    let seq = lastSeq - results.length;
    for (const result of results) {
      const entry = this.pending.get(result.id);
      seq++;
      if (entry) this.kept.add(entry, result, seq, atMs);
      this.settle(result);
    }
    this.kept.trim();
    this.lastSeq = lastSeq;
  }

  private rewind(lastSeq: number, fromSeq: number): void {
    const { kept, acknowledged } = this;
    this.lost = this.lostWith(Math.max(0, kept.droppedSeq - lastSeq));
    kept.droppedSeq = Math.min(kept.droppedSeq, lastSeq);
    this.pending = byId(kept.requeue(fromSeq, this.pending.values(), (id) => acknowledged.has(id)));
    for (const [id, entry] of this.pending) {
      acknowledged.delete(id);
      if (!isResentRefusal(entry)) this.recent.delete(id);
    }
    this.lastSeq = lastSeq;
    this.rewinds++;
    this.sends++;
  }

  private settle({ id, problem, version }: SettledResult): void {
    const entry = this.pending.get(id);
    if (!entry) return;
    this.pending.delete(id);
    if (isResentRefusal(entry)) return;
    if (problem) this.refused.set(id, { ...entry, problem });
    else this.acknowledged.set(id, { ...entry, version });
  }

  private remember(id: string, outcome: WriteOutcome | undefined): void {
    if (outcome) this.recent.set(id, outcome);
    if (this.recent.size > maxRecent) this.recent.delete(this.recent.keys().next().value ?? id);
  }

  /**
   * Also moves settled spends back to the server's time, as the server does. Otherwise a device
   * clock that ran ahead would keep the cap used up for too long.
   */
  private sync(anchor: Anchor): void {
    this.anchor = anchor;
    this.kept.trim(anchor.serverMs);
    this.spends = this.spends
      .map((spend) =>
        this.pending.has(spend.id)
          ? spend
          : { ...spend, atMs: Math.min(spend.atMs, anchor.serverMs) },
      )
      .filter(({ atMs, windowMs }) => atMs + 2 * windowMs > anchor.serverMs);
  }
}
