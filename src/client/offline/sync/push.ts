import { type PushResponse, Refusal } from '../../../protocol/index.js';
import { NetworkError } from '../../transport.js';
import type { Entry, OutboxEvent } from '../outbox/events.js';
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

const maxMutations = 1000;
/** The server takes 4 MiB, and the envelope needs a little. */
const maxBytes = 4 * 1024 * 1024 - 100;
/** No real limit is this low, so a 413 for a smaller request is treated as a network failure. */
const minBytes = 1024;
const maxRenumberings = 3;

/** The server is reachable, but stopped the sync with this problem. It is tried again later. */
export class Stalled extends Refusal {}

/** The mutations of one request. `texts` has the JSON of each. */
interface Push {
  mutations: Entry['mutation'][];
  texts: string[];
  bytes: number;
  firstSeq: number;
}

const encoder = new TextEncoder();

/**
 * Sends one session's pending writes. Every push starts at the head of the queue, which keeps their
 * order.
 */
export class Pusher {
  private byteLimit = maxBytes;
  /** The write that got a 413 even when it was sent alone. */
  private oversizedId: string | undefined;

  constructor(
    private readonly context: SyncContext,
    private readonly session: Session,
  ) {}

  /**
   * Sends an empty push, which renews the offline limit and shows whether the server is reachable.
   */
  async contact(): Promise<void> {
    await this.send({ mutations: [], texts: [], bytes: 0, firstSeq: 0 });
  }

  /** Settles as many writes as are pending now. */
  async drain(): Promise<void> {
    const { outbox } = this.session;
    let renumberings = 0;
    for (let left = outbox.pending.size; left > 0 || outbox.inDoubt; ) {
      const push = await this.takePush();
      if (!push) return;
      try {
        left -= await this.send(push);
      } catch (error) {
        const lastSeq = problemCode(error) && (error as Refusal).problem.lastAcknowledgedSeq;
        if (typeof lastSeq === 'number' && renumberings++ < maxRenumberings)
          await this.commit(() => [{ type: 'settled', results: [], lastSeq }]);
        else if (!this.shrink(push, error)) throw error;
      }
    }
  }

  private commit(events: () => OutboxEvent[]): Promise<boolean> {
    return this.context.vault.commitIn(this.session, () => ({ events: events() }));
  }

  /** Makes the next push smaller after a 413 or a time-out. Returns whether to retry at once. */
  private shrink({ mutations, bytes }: Push, error: unknown): boolean {
    const tooLarge = error instanceof TooLarge && bytes > minBytes;
    if (tooLarge && mutations.length === 1) this.oversizedId = mutations[0]?.id;
    else if (tooLarge || error instanceof TimedOut)
      this.byteLimit = Math.max(minBytes, Math.min(this.byteLimit, tooLarge ? bytes : 1e6) / 2);
    return tooLarge;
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
    const { pending, lastSeq } = this.session.outbox;
    const push: Push = { mutations: [], texts: [], bytes: 0, firstSeq: lastSeq + 1 };
    for (const { mutation, newId } of pending.values()) {
      const count = push.texts.length;
      const seq = push.firstSeq + count;
      let text = JSON.stringify({ seq, ...mutation });
      let bytes = encoder.encode(text).length + 1;
      if (mutation.id === this.oversizedId || bytes > maxBytes) {
        // Send a stub, which keeps the sequence free of gaps. The server refuses it, or returns the
        // original outcome if the full write did arrive earlier.
        const { id, operationId } = mutation;
        const field = this.context.contract.operations[operationId]?.newId;
        const body = field && { [field]: newId };
        text = JSON.stringify({ seq, id, operationId, body, tooLarge: true });
        bytes = text.length + 1;
      }
      if (count === maxMutations || (count > 0 && push.bytes + bytes > this.byteLimit)) break;
      push.mutations.push(mutation);
      push.texts.push(text);
      push.bytes += bytes;
    }
    return push;
  }

  /** Returns how many writes the answer settled. */
  private async send(push: Push): Promise<number> {
    const { session } = this;
    const body = `{"mutations":[${push.texts}],"backlog":${session.outbox.pending.size}}`;
    const sentMs = session.time.nowMs();
    const answer = await this.context.http.push(session.credential.token, body);
    const wellFormed = answer.results.every(
      (result, index) =>
        result?.id === push.mutations[index]?.id &&
        (result.outcome === 'refused'
          ? isApiProblem(result.problem)
          : result.outcome === 'applied'),
    );
    const progressed = answer.results.length > 0 || answer.stalled || push.texts.length === 0;
    if (!wellFormed || !progressed) throw new NetworkError('The answer is not about this push.');
    await this.commit(() => [
      ...this.settledEvents(push, answer),
      // If the tab was frozen while the answer waited, the server's time in it is out of date.
      ...(session.time.nowMs() - sentMs < 2 * requestTimeoutMs
        ? [{ type: 'synced', anchor: anchorOf(answer) } as const]
        : []),
      { type: 'link', link: { state: 'online', problem: answer.stalled } },
    ]);
    if (answer.stalled) throw new Stalled(answer.stalled);
    return answer.results.length;
  }

  private settledEvents({ mutations, firstSeq }: Push, answer: PushResponse): OutboxEvent[] {
    const { pending } = this.session.outbox;
    // A write may have been accepted offline while this push was under way. If the server refused
    // it, it is sent again with its `offline` flag, so that the server raises a review item.
    const flaggedSince = answer.results.findIndex(
      ({ id, problem }, index) =>
        problem && pending.get(id)?.mutation.offline && !mutations[index]?.offline,
    );
    const taken = flaggedSince < 0 ? answer.results : answer.results.slice(0, flaggedSince);
    const results = taken
      .filter(({ id }) => pending.has(id))
      .map(({ id, version, problem }) => ({ id, version, problem }));
    if (results.length === 0) return [];
    return [{ type: 'settled', results, lastSeq: firstSeq + taken.length - 1 }];
  }
}
