import type { FastifyBaseLogger } from 'fastify';
import { amountOf, type Problem, type PushResult, problem } from '../../../protocol/index.js';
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
import { deviceRevoked } from '../identity/authenticate.js';
import { type Device, devices } from '../identity/kinds.js';
import { admissionProblem, afterRefusedCreate, type Times, timesOf } from './admission.js';
import type { DeviceReport } from './device-row.js';
import { afterFailure, type FailureCount } from './failures.js';
import { type DeviceHistory, type Outcome, PushTables } from './history.js';
import { type Pushed, referencedIds } from './pushed.js';

export interface Push {
  actor: Actor;
  pushed: readonly Pushed[];
  /** How many mutations the device has queued, these included. */
  backlog: number | undefined;
  serviceWaitSeconds: number;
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

  private device = () => this.section.set.visible(this.lock, this.push.actor) as Device | undefined;

  /** Gives false for a revoked device. It is judged under its lock, so no mutation lands after a revoke. */
  private begin(): boolean {
    const device = this.device();
    if (!device || device.revokedAt) return false;
    this.isBegun = true;
    this.progress = {
      lastSeq: device.lastAcknowledgedSeq,
      nowMs: this.section.nowMs,
      offlineLimitHours: this.tables.offlineLimitHours,
      lastMadeMs: device.lastMadeAt ? Date.parse(device.lastMadeAt) : 0,
      enrolledMs: Date.parse(device.createdAt),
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
    if (known) return this.repeat(pushed, known);
    if (seq <= progress.lastSeq)
      return stalled(sequenceProblem('sequence_reused', progress.lastSeq));

    const times = timesOf(pushed, progress);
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
    const { lastSeq, lastMadeMs, crashingId, crashes, stalledSince } = this.progress;
    const device = this.device() as Device;
    const changed: Partial<Device> = {
      lastAcknowledgedSeq: lastSeq,
      lastSyncAt: this.section.now,
      lastBacklog: backlog === undefined ? device.lastBacklog : Math.max(0, backlog - this.next),
      lastMadeAt: lastMadeMs ? new Date(lastMadeMs).toISOString() : device.lastMadeAt,
      crashingId,
      crashes,
      stalledSince,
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
      // After a loss, another device may yet bring the record back, so the user must be told.
      if (code === 'not_found' && removes && !pushed.sent.resent) return this.store(pushed);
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
    if (problem && pushed.wasAllowed && !outcome.reviewed)
      this.raiseReview(pushed, outcome, problem);
    const result: PushResult = problem
      ? { seq, id, outcome: 'refused', problem }
      : { seq, id, outcome: 'applied', version, recordId };
    return { status: 'recorded', value: { result, report, isNew } };
  }

  /** The device said yes, so money may have changed hands for something that is not booked. */
  private raiseReview({ mutation, sent, cap }: Pushed, outcome: Outcome, problem: Problem): void {
    const code = sent.resent?.refusedAs ?? problem.code;
    const { name, input, invalid } = mutation;
    const body = invalid ? null : input.body;
    const item = {
      type: 'offline_action_refused',
      detail: cap
        ? `A device allowed ${name} offline, and the server refused it (${code}).`
        : `The database lost an applied ${name}, and the server refused it the second time (${code}).`,
      data: { mutationId: outcome.id, code, params: input.params, body },
    };
    this.section.changes.reviews.push({ mutation, item });
    this.history.markReviewed(outcome);
  }
}

export function supervisorOf(push: Push): Supervisor {
  const lock = devices.byId(push.actor.deviceId as string);
  return {
    lock,
    join: (section, start, count) => new PushSlice(push, lock, section, start, count),
  };
}
