import type { FastifyBaseLogger } from 'fastify';
import { amountOf, type Problem, type PushResult, problem } from '../../../protocol/index.js';
import type { Secrets } from '../../contract/secrets.js';
import {
  type Applied,
  againAlone,
  type Failed,
  type Recorded,
  type Result,
  stalled,
  type Terms,
} from '../../engine/attempt.js';
import type { Section } from '../../engine/section.js';
import type { SliceSupervisor, Supervisor } from '../../engine/write-list.js';
import type { Actor } from '../../model/actor.js';
import type { Ref } from '../../model/refs.js';
import { findOwnCreate } from '../audit/own-creates.js';
import { deviceRevoked, mustWipe } from '../identity/authenticate.js';
import { type Device, devices } from '../identity/kinds.js';
import {
  admissionProblem,
  afterRefusedCreate,
  referencesToDrop,
  type Times,
  timesOf,
} from './admission.js';
import type { DeviceReport } from './device-row.js';
import { afterFailure, type FailureCount } from './failures.js';
import { bytesWith, handedIn, mostHandInBytes } from './hand-in.js';
import { type DeviceHistory, type Outcome, PushTables } from './history.js';
import { type Dropped, type Pushed, referencedIds, withoutReferences } from './pushed.js';
import { allowedType, reviewOfRefusal, reviewsOfDropped } from './review-items.js';

export interface Push {
  actor: Actor;
  pushed: Pushed[];
  /** How many mutations the device has queued, these included. */
  backlog: number | undefined;
  serviceWaitSeconds: number;
  secrets: Secrets;
  log: FastifyBaseLogger;
}

/** What the push's answer takes from one settled mutation. */
export interface Receipt {
  result: PushResult;
  report: DeviceReport;
  /** It took a new sequence number, and was no mere repeat. */
  isNew: boolean;
}

export function sequenceProblem(
  code: 'sequence_gap' | 'sequence_reused',
  lastAcknowledgedSeq: number,
) {
  const detail = `Nothing was applied. Number the unsettled mutations from ${lastAcknowledgedSeq + 1}, without gaps.`;
  return problem(code, detail, { lastAcknowledgedSeq });
}

/** The device as a slice finds it and leaves it. */
interface Progress extends DeviceReport, FailureCount {
  lastMadeMs: number;
  enrolledMs: number;
  handedInBytes: number | null;
}

/** Keeps one slice of a push in order, and stores each outcome in the transaction of its effect. */
class PushSlice implements SliceSupervisor {
  private readonly tables: PushTables;
  private readonly history: DeviceHistory;
  private progress!: Progress;
  private isBegun = false;

  constructor(
    private readonly push: Push,
    private readonly lock: Ref,
    private readonly section: Section,
    /** The index in the push of the next mutation. */
    private next: number,
    count: number,
  ) {
    this.tables = PushTables.of(section);
    this.history = this.tables.historyFor(lock.id, push.pushed.slice(next, next + count));
  }

  private visible = (ref: Ref) => this.section.set.visible(ref, this.push.actor);

  private device = () => this.visible(this.lock) as Device | undefined;

  /** Gives false for a revoked device. It is judged under its lock, so no mutation lands after a revoke. */
  private begin(): boolean {
    const device = this.device();
    if (!device || device.revokedAt) return false;
    // A parcel comes without the device's token, so it is never applied.
    if (!device.disabledAt && this.push.actor.via !== 'device') return false;
    this.isBegun = true;
    this.progress = {
      lastSeq: device.lastAcknowledgedSeq,
      nowMs: this.section.nowMs,
      offlineLimitHours: this.tables.offlineLimitHours,
      lastMadeMs: device.lastMadeAt ? Date.parse(device.lastMadeAt) : 0,
      enrolledMs: Date.parse(device.createdAt),
      isDisabled: !!device.disabledAt,
      handedInBytes: device.handedInBytes,
      crashingId: device.crashingId,
      crashes: device.crashes,
      stalledSince: device.stalledSince,
    };
    return true;
  }

  settle(apply: (terms: Terms) => Result | Promise<Result>): Result | Promise<Result> {
    if (!this.isBegun && !this.begin()) return stalled(deviceRevoked().problem);
    const { history, progress } = this;
    const pushed = this.push.pushed[this.next] as Pushed;
    const { seq, id, after } = pushed.sent;
    if (seq > progress.lastSeq + 1)
      return stalled(sequenceProblem('sequence_gap', progress.lastSeq));
    const known = history.outcomes.get(id);
    const mayStore = progress.isDisabled && (!known || (known.problem && !known.reviewed));
    if (mayStore && bytesWith(pushed, progress.handedInBytes) > mostHandInBytes)
      return stalled(mustWipe().problem);
    if (known) return this.repeat(pushed, known);
    if (seq <= progress.lastSeq)
      return stalled(sequenceProblem('sequence_reused', progress.lastSeq));

    if (progress.isDisabled) return this.store(pushed, undefined, handedIn);

    const times = timesOf(pushed, progress);
    const dropped = referencesToDrop(pushed, times, history, this.visible);
    if (dropped.length > 0) return this.drop(pushed, dropped);
    const problem = admissionProblem(pushed, times, history);
    if (problem) return this.refuse(pushed, problem);
    const result = apply({
      ifMatch: after
        ? { strong: [`${history.outcomes.get(after)?.version}`], weak: [] }
        : undefined,
      madeAt: new Date(times.bookedMs).toISOString(),
      offline: !!pushed.cap,
    });
    if (result instanceof Promise) return result.then((done) => this.judge(pushed, done, times));
    return this.judge(pushed, result, times);
  }

  /** The device's record changes without an edit, so a push leaves no trail entry or event for it. */
  finish(): void {
    if (!this.isBegun) return;
    const { actor, backlog } = this.push;
    const { lastSeq, lastMadeMs, crashingId, crashes, stalledSince, handedInBytes } = this.progress;
    const device = this.device() as Device;
    // An erasure would take a 0 from before the hand-in for its end.
    const unreported = device.disabledAt ? null : device.lastBacklog;
    const changed: Partial<Device> = {
      lastAcknowledgedSeq: lastSeq,
      lastSyncAt: this.section.now,
      lastBacklog: backlog === undefined ? unreported : Math.max(0, backlog - this.next),
      lastMadeAt: lastMadeMs ? new Date(lastMadeMs).toISOString() : device.lastMadeAt,
      crashingId,
      crashes,
      stalledSince,
      handedInBytes,
    };
    this.section.set.put(this.lock, actor, Object.assign({}, device, changed));
  }

  private judge(pushed: Pushed, result: Result, times: Times): Result | Promise<Result> {
    switch (result.status) {
      case 'applied':
        return this.accept(pushed, result, times);
      case 'refused':
        return this.refuseUnlessDone(pushed, result.problem);
      case 'crashed':
      case 'stalled':
        return this.countFailure(pushed, result);
      default:
        return result;
    }
  }

  private accept(pushed: Pushed, { created, target }: Applied, times: Times): Recorded {
    const { mutation, newId, signedMs, cap } = pushed;
    const amount = cap && amountOf(cap, mutation.input.body);
    if (amount !== undefined)
      this.history.addSpend(mutation.name, { atMs: times.trustedMs, amount });
    if (newId) this.history.forgetRefusedCreate(newId);
    if (signedMs !== undefined) this.progress.lastMadeMs = times.madeMs;
    if (pushed.dropped)
      for (const item of reviewsOfDropped(pushed, target))
        this.section.changes.reviews.push({ mutation, item });
    // After any other write the version may include an edit that this device has not seen.
    const knowsVersion = mutation.guard === 'guarded' || created;
    return this.store(pushed, knowsVersion ? target?.version : undefined);
  }

  private countFailure(pushed: Pushed, failed: Failed): Result {
    const { log, serviceWaitSeconds } = this.push;
    const [{ id }, operation] = [pushed.sent, pushed.mutation.name];
    if (failed.status === 'crashed')
      log.error({ err: failed.error, correlationId: id, operation }, 'a pushed mutation failed');
    else
      log.warn(
        { correlationId: id, operation, code: failed.problem.code },
        'a service holds up a push',
      );
    const { now } = this.section;
    const result = afterFailure(this.progress, failed, { id, now, serviceWaitSeconds });
    return result.status === 'refused' ? this.refuse(pushed, result.problem) : result;
  }

  /** Some refusals only say that what the mutation asks for is done already. */
  private refuseUnlessDone(pushed: Pushed, problem: Problem): Result | Promise<Result> {
    const { code } = problem;
    if (code === 'not_found' || code === 'unknown_reference') {
      const neverMade = referencedIds(pushed).some((id) => this.history.refusedAtMs.has(id));
      if (neverMade) return this.refuse(pushed, afterRefusedCreate());
      const removes = pushed.endpoint?.method === 'delete' && !pushed.endpoint.guarded;
      // After a loss, another device may yet bring the record back. And a record that holds money
      // may only have left the device's scope. So these are not taken as done.
      const mustTell = pushed.sent.resent || pushed.endpoint?.offline?.money;
      if (code === 'not_found' && removes && !mustTell) return this.store(pushed);
    }
    if (code !== 'already_exists') return this.refuse(pushed, problem);
    if (!this.section.mayQuery) return againAlone;
    return findOwnCreate(this.section.tx, pushed.mutation).then((own) => {
      if (own?.isIdentical && own.exists) return this.store(pushed, own.version);
      // If the device did create this id, its later mutations mean that record, and are not blocked.
      return own ? this.store(pushed, undefined, problem) : this.refuse(pushed, problem);
    });
  }

  private refuse(pushed: Pushed, problem: Problem): Recorded {
    if (pushed.newId) this.history.noteRefusedCreate(pushed.newId, this.refusalToldMs(pushed));
    return this.store(pushed, undefined, problem);
  }

  /** A device that repeats a refused create has not heard of the refusal until now. */
  private repeat(pushed: Pushed, outcome: Outcome): Recorded {
    const { newId } = pushed;
    if (outcome.problem && newId && this.history.refusedAtMs.has(newId))
      this.history.noteRefusedCreate(newId, this.refusalToldMs(pushed));
    if (outcome.problem && this.review(pushed, JSON.parse(outcome.problem), outcome))
      this.history.markReviewed(outcome);
    return this.answer(pushed, outcome);
  }

  /** When the device hears of the refusal: now, unless it has heard before the server lost it. */
  private refusalToldMs({ sent: { resent } }: Pushed): number {
    const toldMs = resent?.refusedAs ? Date.parse(resent.settledAt) : Number.NaN;
    return toldMs > 0 && toldMs < this.section.nowMs ? toldMs : this.section.nowMs;
  }

  private store(pushed: Pushed, version?: number | null, problem?: Problem): Recorded {
    const outcome = {
      id: pushed.sent.id,
      deviceId: this.lock.id,
      recordId: problem ? undefined : pushed.mutation.target?.id,
      version,
      problem: problem && JSON.stringify(problem),
      reviewed: problem && this.review(pushed, problem),
    };
    this.history.addOutcome(outcome);
    return this.answer(pushed, outcome);
  }

  private answer(pushed: Pushed, outcome: Outcome): Recorded<Receipt> {
    const { seq, id } = pushed.sent;
    const report = this.progress;
    const isNew = seq > report.lastSeq;
    if (isNew) report.lastSeq = seq;
    this.next++;
    const [version, recordId] = [outcome.version ?? undefined, outcome.recordId ?? undefined];
    const problem: Problem | undefined = outcome.problem ? JSON.parse(outcome.problem) : undefined;
    const result: PushResult = problem
      ? { seq, id, outcome: 'refused', problem }
      : { seq, id, outcome: 'applied', version, recordId };
    return { status: 'recorded', value: { result, report, isNew } };
  }

  /** Raises the refusal's review item unless it has one. Gives whether it has raised one now. */
  private review(pushed: Pushed, problem: Problem, known?: Outcome): boolean {
    const { progress } = this;
    const item = reviewOfRefusal(
      pushed,
      problem,
      timesOf(pushed, progress).bookedMs,
      this.push.secrets,
    );
    if (!item) return false;
    if (known?.reviewed) {
      if (item.type === allowedType && pushed.cap) this.history.reviewAsAllowed(known, item.detail);
      return false;
    }
    this.section.changes.reviews.push({ mutation: pushed.mutation, item });
    if (progress.isDisabled) progress.handedInBytes = bytesWith(pushed, progress.handedInBytes);
    return true;
  }

  /** The next batch loads and applies the mutation without these references. */
  private drop(pushed: Pushed, dropped: readonly Dropped[]): Result {
    const { push, next } = this;
    const replace = () => {
      const replacement = withoutReferences(pushed, dropped);
      push.pushed[next] = replacement;
      return replacement.mutation;
    };
    return { status: 'replaced', replace };
  }
}

export function supervisorOf(push: Push): Supervisor {
  const lock = devices.byId(push.actor.deviceId as string);
  return {
    lock,
    join: (section, start, count) => new PushSlice(push, lock, section, start, count),
  };
}
