import type { Problem } from '../../../protocol/index.js';
import { type NewWrite, planEnqueue } from '../outbox/enqueue.js';
import type { OutboxEvent, WriteOutcome } from '../outbox/events.js';
import { locked } from '../problems.js';
import type { Session } from './session.js';
import type { Vault } from './vault.js';

type SaveResult = { outcome: Promise<WriteOutcome> } | { error: Problem };

const interrupted: WriteOutcome = { outcome: 'interrupted' };

interface UnsavedWrite extends NewWrite {
  resolve(result: SaveResult): void;
  reject(error: unknown): void;
}

/** Keeps the two promises that this tab makes for a write: that it is durable, and its outcome. */
export class Writer {
  /** By mutation id. Reads show these writes already. */
  readonly unsaved = new Map<string, UnsavedWrite>();
  /** The writes for the next commit. Those made while one commit runs share the next one. */
  private nextBatch: UnsavedWrite[] | undefined;
  private readonly awaitingOutcome = new Map<string, (outcome: WriteOutcome) => void>();
  private mayHaveOutcomes = false;
  private session: Session | undefined;

  constructor(
    private readonly vault: Vault,
    /** `rolledBack` means that a write which reads have shown was not stored after all. */
    private readonly onChange: (rolledBack: boolean) => void,
  ) {}

  /** Resolves once the write is durable or has been turned down. Rejects if the storage fails. */
  save(write: NewWrite): Promise<SaveResult> {
    return new Promise((resolve, reject) => {
      const unsaved = { ...write, resolve, reject };
      this.unsaved.set(write.entry.mutation.id, unsaved);
      // First, so that the listeners run before the write is sealed.
      this.onChange(false);
      if (this.nextBatch) this.nextBatch.push(unsaved);
      else void this.commit([unsaved]);
    });
  }

  private async commit(batch: UnsavedWrite[]): Promise<void> {
    this.nextBatch = batch;
    const closeBatch = () => {
      if (this.nextBatch === batch) this.nextBatch = undefined;
    };
    let problems = new Map<NewWrite, Problem>();
    let stored = false;
    try {
      stored = await this.vault.commit(({ outbox, deviceId, time }) => {
        closeBatch();
        const plan = planEnqueue(batch, outbox, deviceId, time.nowMs());
        problems = plan.problems;
        return plan.events.length > 0 ? plan : undefined;
      });
      for (const write of batch) {
        const error = problems.get(write) ?? (!stored && locked());
        write.resolve(error ? { error } : { outcome: this.outcomeOf(write.entry.mutation.id) });
      }
    } catch (error) {
      for (const write of batch) write.reject(error);
    }
    // A locked vault asks for no plan, which leaves the batch open.
    closeBatch();
    for (const { entry } of batch) this.unsaved.delete(entry.mutation.id);
    this.onChange(!stored || problems.size > 0);
  }

  private outcomeOf(id: string): Promise<WriteOutcome> {
    return new Promise((resolve) => this.awaitingOutcome.set(id, resolve));
  }

  /** Another tab may push this tab's writes, so their outcomes are read from the shared log. */
  onEvent({ type }: OutboxEvent): void {
    this.mayHaveOutcomes ||= ['settled', 'withdrawn', 'snapshot'].includes(type);
  }

  /** Called after every change. It looks at the waiting writes only if one may have an outcome. */
  resolveOutcomes(session: Session | undefined): void {
    if (session === this.session && !this.mayHaveOutcomes) return;
    const sameDevice = session && session.deviceId === this.session?.deviceId;
    // A sign-in may follow a sign-out that discarded writes. The new outbox has never heard of
    // those, and takes a write that it does not know for one that was applied long ago.
    const settled =
      session !== this.session &&
      new Set(session?.outbox.kept.writes.map(({ mutation }) => mutation.id));
    this.session = session;
    this.mayHaveOutcomes = false;
    for (const [id, resolve] of this.awaitingOutcome) {
      let outcome = sameDevice ? session.outbox.outcomeOf(id) : interrupted;
      if (outcome?.outcome === 'applied' && settled && !settled.has(id)) outcome = interrupted;
      if (!outcome) continue;
      this.awaitingOutcome.delete(id);
      resolve(outcome);
    }
  }
}
