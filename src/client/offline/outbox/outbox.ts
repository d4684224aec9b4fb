import type { Problem } from '../../../protocol/index.js';
import type {
  Anchor,
  CapSpend,
  Entry,
  Link,
  OutboxEvent,
  Snapshot,
  WriteOutcome,
} from './events.js';

const maxRecent = 200;
const minObsolete = 64;

const byId = <T extends Entry>(entries: T[]) =>
  new Map(entries.map((entry) => [entry.mutation.id, entry]));

export const spendsOn = (operationId: string, spends: readonly CapSpend[]) =>
  spends.filter((spend) => spend.operationId === operationId);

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
    return (
      this.obsolete > this.pending.size + this.acknowledged.size + this.refused.size + minObsolete
    );
  }

  /** The outcome of a write that was queued here, or undefined while it is pending. */
  outcomeOf(id: string): WriteOutcome | undefined {
    if (this.pending.has(id)) return undefined;
    const problem = this.refused.get(id)?.problem;
    if (problem) return { outcome: 'refused', problem };
    const version = this.acknowledged.get(id)?.version;
    return this.recent.get(id) ?? { outcome: 'applied', ...(version && { version }) };
  }

  snapshot(): OutboxEvent {
    const { spends, lastSeq, sends, anchor, link } = this;
    const lists = {
      pending: [...this.pending.values()],
      acknowledged: [...this.acknowledged.values()],
      refused: [...this.refused.values()],
      recent: [...this.recent],
    };
    return { type: 'snapshot', snapshot: { ...lists, spends, lastSeq, sends, anchor, link } };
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
        return this.pending.set(event.entry.mutation.id, event.entry);
      case 'flagged':
        return this.flag(event.spend);
      case 'sent':
        return this.markSent(event.count);
      case 'settled':
        for (const { id, problem, version } of event.results) this.settle(id, problem, version);
        return Object.assign(this, { lastSeq: event.lastSeq });
      case 'contained':
        for (const [id, { version }] of this.acknowledged)
          if (version) this.remember(id, { outcome: 'applied', version });
        this.obsolete += this.acknowledged.size;
        return this.acknowledged.clear();
      case 'withdrawn':
        if (event.problem) return this.settle(event.id, event.problem);
        this.pending.delete(event.id);
        return this.remember(event.id, { outcome: 'cancelled' });
      case 'dismissed':
        this.remember(event.id, this.outcomeOf(event.id));
        return this.refused.delete(event.id);
      case 'wanted':
        return event.replicas.map((name) => this.wanted.add(name));
      case 'synced':
        return this.sync(event.anchor);
      case 'link':
        return Object.assign(this, { link: event.link });
    }
  }

  private restore({ pending, acknowledged, refused, recent, ...rest }: Snapshot): void {
    Object.assign(this, rest);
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

  private settle(id: string, problem: Problem | undefined, version?: number): void {
    const entry = this.pending.get(id);
    if (!entry) return;
    this.pending.delete(id);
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
    this.spends = this.spends
      .map((spend) =>
        this.pending.has(spend.id)
          ? spend
          : { ...spend, atMs: Math.min(spend.atMs, anchor.serverMs) },
      )
      .filter(({ atMs, windowMs }) => atMs + 2 * windowMs > anchor.serverMs);
  }
}
