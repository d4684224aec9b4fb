import type { FastifyBaseLogger } from 'fastify';
import { type PushRequest, type PushResponse, Refusal } from '../../../protocol/index.js';
import { propertiesOf } from '../../contract/document.js';
import type { Endpoint } from '../../contract/endpoints.js';
import type { Secrets } from '../../contract/secrets.js';
import { createValidators, invalidFields } from '../../contract/validation.js';
import { timeBudget } from '../../db/time-budget.js';
import type { Failed, Recorded } from '../../engine/attempt.js';
import type { Engine } from '../../engine/context.js';
import type { Actor } from '../../model/actor.js';
import type { Signer } from '../../schema/signer.js';
import { mustWipe } from '../identity/authenticate.js';
import { findMissing, noteSync, readReport } from './device-row.js';
import { handlerCrashed } from './failures.js';
import { type Pushed, readPushed } from './pushed.js';
import { type Receipt, sequenceProblem, supervisorOf } from './supervisor.js';

export interface PushSettings {
  /** How long the outage of a service that a handler calls may hold up a device's queue. */
  serviceWaitSeconds: number;
}

interface PushOptions extends PushSettings {
  signer: Signer;
  secrets: Secrets;
  endpoints: readonly Endpoint[];
  log: FastifyBaseLogger;
}

interface Answer extends PushResponse {
  /** The token is good for more than a push. */
  mayRead: boolean;
}

export type RunPush = (actor: Actor, request: PushRequest, sizeBytes?: number) => Promise<Answer>;

/** Shorter than the 30 s after which the client gives up on a push. */
const prepareTimeoutMs = 20_000;

/** Throws for numbers that are only out of order: renumbering them would change the order of the writes. */
function disorderIn({ mutations }: PushRequest) {
  const numbers = mutations.map(({ seq }) => seq);
  if (numbers.every((seq, index) => seq - index === numbers[0])) return undefined;
  if (new Set(numbers).size < numbers.length) return 'sequence_reused';
  const index = numbers.findIndex((seq, index) => seq < (numbers[index - 1] ?? 0));
  if (index < 0) return 'sequence_gap';
  const detail = `${numbers[index]} comes after ${numbers[index - 1]}. Sort the mutations by seq.`;
  throw new Refusal(invalidFields([{ pointer: `/mutations/${index}/seq`, detail }]));
}

/** Gives the time that a clock stands for, if it was signed for this purpose. A push repeats few clocks. */
function clockReader(signer: Signer, purpose: string) {
  const times = new Map<string, number | undefined>();
  return (clock: string) => {
    if (!times.has(clock)) times.set(clock, Number(signer.verify(purpose, clock)) || undefined);
    return times.get(clock);
  };
}

export function createPush(engine: Engine, options: PushOptions): RunPush {
  const { store } = engine;
  const { signer, secrets, log, serviceWaitSeconds } = options;
  const endpoints = new Map(
    options.endpoints.filter(({ offline }) => offline).map((endpoint) => [endpoint.id, endpoint]),
  );
  const pushBody = options.endpoints.find(({ builtInId }) => builtInId === 'push')?.body?.json;
  const envelope = propertiesOf(pushBody).mutations?.items;
  const checkEnvelope = createValidators()({
    ...envelope,
    'x-envelope': undefined,
    // Its own operation checks the body.
    properties: { ...envelope?.properties, body: true as never },
  });

  /** The answer's `stalled`. Throws what refuses the push as a whole. */
  function stallOf(failed: Failed, receipts: readonly Receipt[]) {
    if (failed.status === 'crashed') {
      log.error({ err: failed.error }, 'a push could not be stored');
      return handlerCrashed;
    }
    if (failed.error) log.error({ err: failed.error }, 'the database refused a push');
    const { status, code } = failed.problem;
    // If a clone of the device has pushed in between, what this push did must still be told.
    const misnumbered = code.startsWith('sequence_') && !receipts.some(({ isNew }) => isNew);
    if (status === 401 || misnumbered) throw new Refusal(failed.problem);
    return failed.problem;
  }

  return async (actor, request, sizeBytes = 0) => {
    const { backlog } = request;
    const disorder = disorderIn(request);
    if (disorder)
      throw new Refusal(sequenceProblem(disorder, (await readReport(store, actor)).lastSeq));

    const purpose = `clock ${actor.tenantId} ${actor.deviceId}`;
    const reading = { actor, endpoints, checkEnvelope, timeOf: clockReader(signer, purpose) };
    const pushed: Pushed[] = [];
    const yieldIfDue = timeBudget();
    for (const sent of request.mutations) {
      pushed.push(readPushed(sent, reading));
      await yieldIfDue();
    }
    const { settled, failed } = await engine.submitList({
      actor,
      mutations: pushed.map(({ mutation }) => mutation),
      sizeBytes,
      prepareTimeoutMs,
      supervisor: supervisorOf({ actor, pushed, backlog, serviceWaitSeconds, secrets, log }),
    });

    const receipts = (settled as Recorded<Receipt>[]).map(({ value }) => value);
    const stalled = failed && stallOf(failed, receipts);
    const report = receipts.at(-1)?.report ?? (await readReport(store, actor));
    if (pushed.length === 0 && store.actorCheck.isConfirmed(actor))
      await noteSync(store, actor, backlog);
    if (report.isDisabled && pushed.length === 0 && !backlog && !request.checkIds) throw mustWipe();
    return {
      lastAcknowledgedSeq: report.lastSeq,
      results: receipts.map(({ result }) => result),
      missingIds: request.checkIds && (await findMissing(store, actor, request.checkIds)),
      stalled,
      mayRead: !report.isDisabled && store.actorCheck.isConfirmed(actor),
      serverTime: new Date(report.nowMs).toISOString(),
      clock: signer.sign(purpose, String(report.nowMs)),
      offlineLimitHours: report.offlineLimitHours,
    };
  };
}
