import { amountOf, type Problem, type PushResult, refusal } from '../../../protocol/index.js';
import { rowsOf, type Statement } from '../../db/database.js';
import type { Batch } from '../../engine/apply.js';
import type { Ledger } from '../../engine/batch.js';
import { type Applied, type Mutation, recorded, type Verdict } from '../../engine/mutation.js';
import { reviewRow } from '../../engine/unit.js';
import type { Actor } from '../../model/actor.js';
import type { Ref } from '../../model/refs.js';
import { digestOf } from '../audit/trail-writes.js';
import { deviceRevoked } from '../identity/authenticate.js';
import { admissionProblem, afterRefusedCreate, capOf, type Times, timesOf } from './admission.js';
import { DeviceState, type Outcome, referencedIds } from './device-state.js';
import type { Queued } from './queued.js';

export function sequenceRefusal(
  code: 'sequence_gap' | 'sequence_reused',
  lastAcknowledgedSeq: number,
) {
  const detail = `Nothing was applied. Number the unsettled mutations from ${lastAcknowledgedSeq + 1}, without gaps.`;
  return refusal(code, detail, { lastAcknowledgedSeq });
}

/** The digest and version of this device's earlier create of the mutation's target. */
async function ownCreate({ target, input }: Mutation, { edits, tx }: Batch) {
  const staged = edits.find(([, { ref, before }]) => !before && ref.id === target?.id);
  if (staged) return { digest: digestOf(staged[0]), version: staged[1].after?.version };
  const [stored] = await rowsOf<{ digest: string; version: number | null }>(tx, {
    text: `select digest, version::float8 from pawl.trail
      where record_id = $1::uuid and kind = $2 and device_id = $3::uuid and digest is not null limit 1`,
    values: [target?.id ?? null, target?.kind.name ?? null, input.actor.deviceId],
    named: true,
  });
  return stored;
}

/** Keeps one batch of a push in order, and stores each outcome in the transaction of its effect. */
export class PushLedger implements Ledger {
  readonly device: DeviceState;
  readonly lock: Statement;
  readonly loads: Statement[];
  /** They count once the batch has committed. */
  readonly results: PushResult[] = [];
  /** It has used up a sequence number, and not only answered repeats. */
  advanced = false;

  constructor(
    private readonly actor: Actor,
    private readonly queue: readonly Queued[],
    private readonly backlog: number | undefined,
    readonly expected: readonly Ref[],
  ) {
    this.device = new DeviceState(actor);
    this.lock = this.device.lock();
    this.loads = this.device.loads(queue);
  }

  judge(
    mutation: Mutation,
    batch: Batch,
    apply: () => Verdict | Promise<Verdict>,
  ): Verdict | Promise<Verdict> {
    const queued = this.queue[this.results.length] as Queued;
    const { lastSeq, revoked } = this.device.report;
    // Under the device's lock, so that no mutation lands after its revoke.
    if (revoked) throw deviceRevoked();
    if (queued.sent.seq > lastSeq + 1) throw sequenceRefusal('sequence_gap', lastSeq);
    const known = this.device.outcomes.get(queued.sent.id);
    if (known) return this.answer(queued, known, batch);
    if (queued.sent.seq <= lastSeq) throw sequenceRefusal('sequence_reused', lastSeq);

    const times = timesOf(queued, this.device);
    const problem = admissionProblem(queued, times, this.device);
    if (problem) return this.refuse(queued, problem, batch);
    mutation.madeAt = new Date(times.bookedMs).toISOString();
    mutation.offline = !!capOf(queued);
    const settle = (verdict: Verdict) => {
      if (verdict.status === 'applied') return this.accept(queued, verdict, times, batch);
      return verdict.status === 'refused' ? this.weigh(queued, verdict.problem, batch) : verdict;
    };
    const verdict = apply();
    return verdict instanceof Promise ? verdict.then(settle) : settle(verdict);
  }

  private accept(queued: Queued, applied: Applied, times: Times, batch: Batch): Verdict {
    const { mutation, newId, signedMs } = queued;
    const cap = capOf(queued);
    if (cap)
      this.device.addSpend(mutation.name, {
        atMs: times.trustedMs,
        amount: amountOf(cap, mutation.input.body),
      });
    if (newId) this.device.forgetRefusal(newId);
    if (signedMs !== undefined) this.device.report.lastMadeAtMs = times.madeMs;
    // After any other write the version may include an edit that this device has not seen.
    const vouched = mutation.guard === 'guarded' || applied.created;
    return this.store(queued, { version: vouched ? applied.target?.version : undefined }, batch);
  }

  /** Some refusals only say that the mutation's aim already holds. */
  private weigh(queued: Queued, problem: Problem, batch: Batch): Verdict | Promise<Verdict> {
    const { code } = problem;
    if (code === 'not_found' || code === 'unknown_reference') {
      const neverMade = referencedIds(queued).some((id) => this.device.refusedAtMs.has(id));
      if (neverMade) return this.refuse(queued, afterRefusedCreate(), batch);
      const removes = queued.endpoint?.method === 'delete' && !queued.endpoint.guarded;
      if (code === 'not_found' && removes) return this.store(queued, {}, batch);
    }
    if (code !== 'already_exists') return this.refuse(queued, problem, batch);
    return ownCreate(queued.mutation, batch).then((earlier) => {
      if (earlier?.digest === digestOf(queued.mutation))
        return this.store(queued, { version: earlier.version }, batch);
      // The device did create this id, so its later mutations mean that record.
      return this.refuse(earlier ? { ...queued, newId: undefined } : queued, problem, batch);
    });
  }

  private refuse(queued: Queued, problem: Problem, batch: Batch): Verdict {
    if (queued.newId) this.device.addRefusal(queued.newId);
    return this.store(queued, { problem: JSON.stringify(problem) }, batch);
  }

  private store(queued: Queued, fields: Partial<Outcome>, batch: Batch): Verdict {
    const recordId = fields.problem ? undefined : queued.mutation.target?.id;
    const outcome = {
      id: queued.sent.id,
      deviceId: this.actor.deviceId as string,
      recordId,
      ...fields,
    };
    this.device.addOutcome(outcome);
    return this.answer(queued, outcome, batch);
  }

  private answer(queued: Queued, outcome: Outcome, batch: Batch): Verdict {
    const { seq, id } = queued.sent;
    const { report } = this.device;
    this.advanced ||= seq > report.lastSeq;
    report.lastSeq = Math.max(report.lastSeq, seq);
    if (!outcome.problem) {
      const { version, recordId } = outcome;
      this.results.push({
        seq,
        id,
        outcome: 'applied',
        version: version ?? undefined,
        recordId: recordId ?? undefined,
      });
      return recorded;
    }
    const problem: Problem = JSON.parse(outcome.problem);
    if (capOf(queued) && !outcome.reviewed) {
      // The device said yes, so money may have changed hands for something that is not booked.
      const { input, invalid } = queued.mutation;
      const data = {
        mutationId: id,
        code: problem.code,
        params: input.params,
        body: invalid ? null : input.body,
      };
      const detail = `A device allowed ${queued.mutation.name} offline, and the server refused it (${problem.code}).`;
      batch.appended.push(
        reviewRow({ type: 'offline_action_refused', detail, data }, queued.mutation),
      );
      this.device.markReviewed(outcome);
    }
    this.results.push({ seq, id, outcome: 'refused', problem });
    return recorded;
  }

  writes(last: boolean): Statement[] {
    const statements = this.device.takeWrites();
    if (!last) return statements;
    const left =
      this.backlog === undefined ? undefined : Math.max(0, this.backlog - this.results.length);
    return [...statements, this.device.progress(left)];
  }
}
