import { maxPushBytes, type PushResponse, Refusal } from '../../../protocol/index.js';
import { NetworkError } from '../../transport.js';
import type { Entry, OutboxEvent } from '../outbox/events.js';
import { mayNeedReview } from '../outbox/kept.js';
import { isResentRefusal } from '../outbox/outbox.js';
import type { Session } from '../vault/session.js';
import type { SyncContext } from './context.js';
import {
  anchorOf,
  isApiProblem,
  problemCode,
  requestTimeoutMs,
  TimedOut,
  TooLarge,
} from './http.js';
import type { Ask, Refresher } from './refresh.js';
import { SizeLimit } from './size-limit.js';

const maxMutations = 1000;
/** No real limit is this low, so a 413 for a smaller request is treated as a network failure. */
const minBytes = 1024;
/** A larger push takes long enough that a request of its own for the pages costs little. */
const maxBytesBesidePages = 16 * 1024;
const maxRenumberings = 3;
/** The most ids that the server checks in one request. */
const maxCheckIds = 1000;

/** The server is reachable, but stopped the sync with this problem. It is tried again later. */
export class Stalled extends Refusal {}

/** The mutations of one request. `texts` has the JSON of each. */
interface Push {
  mutations: Entry['mutation'][];
  texts: string[];
  bytes: number;
  firstSeq: number;
  /** `outbox.rewinds` when it was built. */
  rewinds: number;
}

const encoder = new TextEncoder();

/**
 * Sends one session's pending writes. Every push starts at the head of the queue, which keeps their
 * order.
 */
export class Pusher {
  /** The next drain first asks the server which of the settled writes it still has. */
  suspectsLoss: boolean;
  private readonly timelyBytes = new SizeLimit(minBytes, maxPushBytes);
  /** Below the size of a push that got a 413. It holds until the queue is empty. */
  private allowedBytes = maxPushBytes;
  /** The write that got a 413 even when it was sent alone. */
  private oversizedId: string | undefined;

  constructor(
    private readonly context: SyncContext,
    private readonly session: Session,
    private readonly refresher: Refresher,
  ) {
    // Without a cursor, no reset of a replica can give a loss away.
    this.suspectsLoss = session.cache.stored.size === 0;
  }

  /**
   * Sends an empty push, which renews the offline limit and shows whether the server is reachable.
   */
  async contact(ask: Ask | undefined): Promise<void> {
    await this.send(this.emptyPush(), ask);
  }

  /** Settles as many writes as are pending now, and any that the server has lost. Returns whether its last push asked for pages. */
  async drain(): Promise<boolean> {
    const { outbox } = this.session;
    let renumberings = 0;
    let ask: Ask | undefined;
    await this.requeueLost();
    for (let left = outbox.pending.size; left > 0 || outbox.inDoubt;) {
      const push = await this.takePush();
      if (!push) return false;
      ask = this.askBeside(push);
      try {
        left -= await this.send(push, ask);
      } catch (error) {
        const lastSeq = problemCode(error) && (error as Refusal).problem.lastAcknowledgedSeq;
        if (typeof lastSeq === 'number' && renumberings++ < maxRenumberings)
          await this.renumber(push, lastSeq);
        else if (!this.shrink(push, error, ask)) throw error;
      }
    }
    if (outbox.pending.size === 0) this.allowedBytes = maxPushBytes;
    return !!ask;
  }

  /** A small push that empties the queue also asks for the pages that contain its writes. */
  private askBeside({ mutations, bytes }: Push): Ask | undefined {
    const { pending } = this.session.outbox;
    const isLast = mutations.length === pending.size;
    if (!isLast || bytes > maxBytesBesidePages || this.allowedBytes < maxPushBytes)
      return undefined;
    return this.refresher.ask([...pending.values()].flatMap(({ touches }) => touches));
  }

  /** The server's count is behind after a loss, and ahead if a copy of this store has pushed. */
  private async renumber(push: Push, lastSeq: number): Promise<void> {
    this.suspectsLoss = true;
    await this.requeueLost();
    await this.commit(() =>
      this.isCurrent(push) && lastSeq >= push.firstSeq
        ? [{ type: 'settled', results: [], lastSeq }]
        : [],
    );
  }

  /**
   * Returns the writes that the server has lost to the queue. It asks by id too, because a copy of
   * this store may have used their numbers since, so that the count hides the loss.
   */
  private async requeueLost(): Promise<void> {
    const { outbox, credential } = this.session;
    while (this.suspectsLoss && outbox.lastSeq > 0) {
      const push = this.emptyPush();
      const asked = outbox.kept.writes.slice(-maxCheckIds);
      const checkIds = asked.map(({ mutation }) => mutation.id);
      const answer = await this.context.http.push(credential.token, [], { checkIds });
      const { lastAcknowledgedSeq: lastSeq, missingIds } = answer;
      const missing = asked.find(({ mutation }) => mutation.id === missingIds?.[0]);
      // If the oldest that it asked about is missing, older ones may be too. A repeat does no harm.
      const missingSeq = missing && (missing === asked[0] ? 0 : missing.seq);
      const fromSeq = Math.min(lastSeq + 1, missingSeq ?? Infinity);
      let isOvertaken = false;
      await this.context.vault.commitIn(this.session, () => {
        isOvertaken = !this.isCurrent(push);
        if (isOvertaken || fromSeq >= push.firstSeq) return undefined;
        return { events: [{ type: 'rewound', lastSeq, fromSeq }] };
      });
      this.suspectsLoss = isOvertaken;
    }
    this.suspectsLoss = false;
  }

  private emptyPush(): Push {
    const { lastSeq, rewinds } = this.session.outbox;
    return { mutations: [], texts: [], bytes: 0, firstSeq: lastSeq + 1, rewinds };
  }

  /** False if another tab has settled or renumbered writes since the push was built. */
  private isCurrent({ firstSeq, rewinds }: Push): boolean {
    const { outbox } = this.session;
    return outbox.lastSeq + 1 === firstSeq && outbox.rewinds === rewinds;
  }

  private commit(events: () => OutboxEvent[]): Promise<boolean> {
    return this.context.vault.commitIn(this.session, () => ({ events: events() }));
  }

  /** Makes the next push smaller after a 413 or a time-out. Returns whether to retry at once. */
  private shrink({ mutations, bytes }: Push, error: unknown, ask: Ask | undefined): boolean {
    if (error instanceof TimedOut) this.timelyBytes.shrink(1e6);
    if (!(error instanceof TooLarge) || (bytes <= minBytes && !ask)) return false;
    // The cursors may have been what was too much.
    if (ask) this.allowedBytes = maxBytesBesidePages;
    else if (mutations.length === 1) this.oversizedId = mutations[0]?.id;
    else this.allowedBytes = Math.max(minBytes, Math.min(this.allowedBytes, bytes) / 2);
    return true;
  }

  /** Marks the writes as sent before sending them, so that no tab can cancel them any more. */
  private async takePush(): Promise<Push | undefined> {
    let push: Push | undefined;
    const marked = await this.context.vault.commitIn(this.session, () => {
      push = this.buildPush();
      const count = push.mutations.length;
      return count > 0 ? { events: [{ type: 'sent', count }] } : undefined;
    });
    return marked ? push : undefined;
  }

  private buildPush(): Push {
    const push = this.emptyPush();
    const byteLimit = Math.min(this.allowedBytes, this.timelyBytes.value);
    for (const entry of this.session.outbox.pending.values()) {
      const { mutation, newId } = entry;
      const count = push.texts.length;
      const seq = push.firstSeq + count;
      let text = JSON.stringify({ seq, ...mutation });
      let bytes = encoder.encode(text).length + 1;
      const tooLarge = mutation.id === this.oversizedId || bytes > maxPushBytes || undefined;
      if (tooLarge || (isResentRefusal(entry) && !mayNeedReview(entry))) {
        // Send a stub, which keeps the sequence free of gaps. The server refuses it, or returns the
        // original outcome if the full write did arrive earlier.
        const { id, operationId, resent } = mutation;
        const field = this.context.contract.operations[operationId]?.newId;
        const body = field && { [field]: newId };
        text = JSON.stringify({ seq, id, operationId, body, resent, tooLarge });
        bytes = text.length + 1;
      }
      if (count === maxMutations || (count > 0 && push.bytes + bytes > byteLimit)) break;
      push.mutations.push(mutation);
      push.texts.push(text);
      push.bytes += bytes;
    }
    return push;
  }

  /** Returns how many writes the answer settled. */
  private async send(push: Push, ask: Ask | undefined): Promise<number> {
    const { session } = this;
    const more = { backlog: session.outbox.pending.size, refresh: ask?.refresh };
    const { pageRows } = this.refresher;
    const sentMs = session.time.nowMs();
    const answer = await this.context.http
      .push(session.credential.token, push.texts, more)
      .catch((error) => {
        if (ask && error instanceof TimedOut) pageRows.shrink();
        throw error;
      });
    if (ask) pageRows.answeredIn(session.time.nowMs() - sentMs);
    if (push.bytes > 0) this.timelyBytes.answeredIn(session.time.nowMs() - sentMs);
    const wellFormed = answer.results.every(
      (result, index) =>
        result?.id === push.mutations[index]?.id &&
        (result.outcome === 'refused'
          ? isApiProblem(result.problem)
          : result.outcome === 'applied'),
    );
    const progressed = answer.results.length > 0 || answer.stalled || push.texts.length === 0;
    if (!wellFormed || !progressed) throw new NetworkError('The answer is not about this push.');
    if (answer.lastAcknowledgedSeq + 1 < push.firstSeq) {
      // Before the sync is stored, since that drops the kept writes that have grown too old.
      this.suspectsLoss = true;
      await this.requeueLost();
    }
    await this.commit(() => [
      ...this.settledEvents(push, answer),
      // If the tab was frozen while the answer waited, the server's time in it is out of date.
      ...(session.time.nowMs() - sentMs < 2 * requestTimeoutMs
        ? [{ type: 'synced', anchor: anchorOf(answer) } as const]
        : []),
      { type: 'link', link: { state: 'online', problem: answer.stalled } },
    ]);
    if (answer.stalled) throw new Stalled(answer.stalled);
    ask?.take(answer);
    return answer.results.length;
  }

  private settledEvents(push: Push, answer: PushResponse): OutboxEvent[] {
    const { mutations, firstSeq } = push;
    const { pending, rewinds } = this.session.outbox;
    // The answer may come from the database that has since lost these writes.
    if (rewinds !== push.rewinds) return [];
    // A write may have been accepted offline while this push was under way. If the server refused
    // it, it is sent again with its `offline` flag, so that the server raises a review item.
    const flaggedSince = answer.results.findIndex(
      ({ id, problem }, index) =>
        problem && pending.get(id)?.mutation.offline && !mutations[index]?.offline,
    );
    const taken = flaggedSince < 0 ? answer.results : answer.results.slice(0, flaggedSince);
    const results = taken
      .filter(({ id }) => pending.has(id))
      .map(({ id, version, recordId, problem }) => ({
        id,
        version,
        problem,
        ...(version && { recordId }),
      }));
    if (results.length === 0) return [];
    const [lastSeq, atMs] = [firstSeq + taken.length - 1, Date.parse(answer.serverTime)];
    return [{ type: 'settled', results, lastSeq, atMs }];
  }
}
