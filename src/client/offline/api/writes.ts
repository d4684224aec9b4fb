import { type Cap, type Problem, Refusal } from '../../../protocol/index.js';
import type { QueueableOperation } from '../contract.js';
import { planCancel } from '../outbox/cancel.js';
import { copyOf, createEntry, spendWithin, type WriteRequest } from '../outbox/enqueue.js';
import type { CapSpend, WriteOutcome } from '../outbox/events.js';
import { blocked, capReached, locked, notRefused, stillQueued, unavailable } from '../problems.js';
import { targetOf } from '../replicas/effects.js';
import { ownInput } from '../replicas/upgrades.js';
import type { ClientContext, Tab } from './tab.js';

interface Accepted {
  /**
   * The id of the record or child that the write creates, or else of the record that it changes.
   */
  id: string;
  mutationId: string;
  /** Resolves with the write's outcome. It never rejects. */
  verdict: Promise<WriteOutcome>;
  /** True for a capped action that was accepted without an answer from the server. */
  offline: boolean;
  error?: never;
}

/** With the code `verdict_pending` the write is still queued, and the other fields are set too. */
type Declined = Partial<Omit<Accepted, 'error'>> & { error: Problem };

export type WriteResult = Accepted | Declined;

/** Takes a write from the app's call to the result of that call. */
export class Writes {
  constructor(
    private readonly context: ClientContext,
    private readonly tab: Tab,
    /** How long a write that needs the server's answer waits for it. */
    private readonly maxWaitMs: number,
  ) {}

  async submit(request: WriteRequest): Promise<WriteResult> {
    const operation = this.context.contract.operations[request.operationId];
    if (!operation)
      throw new TypeError(
        `${request.operationId} cannot be queued. Call it through client.online.`,
      );
    const copy = copyOf(request, operation.newId);
    return this.tab.whenOpen(() => this.enqueue(copy, operation));
  }

  private async enqueue(
    request: WriteRequest,
    operation: QueueableOperation,
  ): Promise<WriteResult> {
    const { contract, vault, onError } = this.context;
    const { session } = vault;
    const { overlay, writer } = this.tab;
    if (!session || !overlay) return { error: locked() };
    const { outbox, time, deviceId } = session;
    const { cap } = operation;
    const [replica, targetId] = targetOf(operation, request.params);
    // Only the server can check the input of another version.
    const invalid =
      !request.operationVersion &&
      contract.check(request.operationId, request, {
        row: overlay.row(replica, targetId),
        earlier: () => [
          ...outbox.kept.writes,
          ...outbox.pending.values(),
          ...[...writer.unsaved.values()].map(({ entry }) => entry),
        ],
      });
    if (invalid) {
      // No review item will tell of it, so it must not pass unseen if the app ignores the result.
      if (operation.money) onError(new Refusal(invalid));
      return { error: invalid };
    }

    // A record that a scoped replica lacks may be outside the scope. Only the server can tell.
    const scoped = operation.on && contract.replicas[replica]?.scoped;
    let problem =
      scoped && overlay.row(replica, targetId) === undefined
        ? unavailable('A write to a record that this device does not hold')
        : undefined;
    // If the caller waits for the server, the server's answer overrules a problem found here.
    const waits = outbox.link.state === 'online' && !!(cap ?? problem);
    if (problem && !waits) return { error: problem };

    const entry = createEntry(request, operation, outbox, time.nowMs());
    if ('error' in entry) return entry;
    try {
      entry.touches = [...new Set([...entry.touches, ...overlay.apply(entry)])];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!waits) return { error: error.problem };
      problem ??= error.problem;
    }

    const { replaces } = request;
    const saved = await writer.save({ entry, deviceId, replaces, cap: waits ? undefined : cap });
    if ('error' in saved) return saved;
    const accepted: Accepted = {
      id: entry.newId ?? targetId,
      mutationId: entry.mutation.id,
      verdict: saved.outcome,
      offline: !!cap && !waits,
    };
    if (problem) return this.waitForServer(accepted, problem);
    return cap && waits ? this.waitForServer(accepted, capReached(cap), cap) : accepted;
  }

  /**
   * Returns the server's answer. If none comes in time, a write that fits `cap` is accepted as an
   * offline spend. Any other is cancelled with `problem`, or stays queued if it was already sent.
   */
  private async waitForServer(
    accepted: Accepted,
    problem: Problem,
    cap?: Cap,
  ): Promise<WriteResult> {
    const { vault } = this.context;
    const { mutationId: id } = accepted;
    await this.tab.until(
      ({ outbox }) => !outbox.pending.has(id) || outbox.link.state !== 'online',
      this.maxWaitMs,
    );

    const undecided = { ...accepted, error: stillQueued() };
    try {
      let spend: CapSpend | undefined;
      const decidedLocally = await vault.commit(({ outbox, time }) => {
        const entry = outbox.pending.get(id);
        spend = cap && entry && spendWithin(cap, outbox.spends, entry, time.nowMs());
        return spend ? { events: [{ type: 'flagged', spend }] } : planCancel(outbox, id);
      });
      if (decidedLocally) return spend ? { ...accepted, offline: true } : { error: problem };
    } catch {
      return undecided;
    }
    if (vault.loadedSession?.outbox.pending.has(id)) return undecided;

    const result = await accepted.verdict;
    if (result.outcome === 'applied') return accepted;
    if (result.outcome === 'interrupted') return undecided;
    if (result.outcome === 'cancelled') return { error: blocked() };
    // The caller gets the refusal now, so it need not stay in the refused list.
    await this.dismiss(id).catch(() => {});
    return { error: result.problem };
  }

  cancel(id: string): Promise<boolean> {
    return this.context.vault.commit(({ outbox }) => planCancel(outbox, id));
  }

  dismiss(id: string): Promise<boolean> {
    return this.context.vault.commit(({ outbox }) =>
      outbox.refused.has(id) ? { events: [{ type: 'dismissed', id }] } : undefined,
    );
  }

  dismissLost(): Promise<boolean> {
    return this.context.vault.commit(({ outbox }) =>
      outbox.lost ? { events: [{ type: 'lost', count: 0 }] } : undefined,
    );
  }

  resubmit(id: string, changes?: Pick<WriteRequest, 'body' | 'ifMatch'>) {
    const { contract, vault } = this.context;
    const { mutation, newId } = vault.session?.outbox.refused.get(id) ?? {};
    if (!mutation) return { error: notRefused() };
    const { operationId } = mutation;
    const own = ownInput(this.context, mutation);
    const { params, body: oldBody } = own ?? mutation;
    // An input that this app cannot upgrade keeps its version, so that the server does.
    const operationVersion = own || changes?.body ? undefined : mutation.operationVersion;
    // A create keeps its record's id even with a new body, because other writes may refer to it.
    const idField = contract.operations[operationId]?.newId;
    const fields = changes?.body ?? oldBody;
    const body = idField ? { [idField]: newId, ...(fields as object) } : fields;
    return this.submit({
      operationId,
      operationVersion,
      params,
      body,
      ifMatch: changes?.ifMatch,
      replaces: id,
    });
  }
}
