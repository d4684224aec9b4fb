import type { FastifyBaseLogger } from 'fastify';
import type { PushRequest, PushResponse } from '../../../protocol/index.js';
import type { Schema } from '../../contract/document.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { createValidators } from '../../contract/validation.js';
import type { Store } from '../../engine/store.js';
import type { Actor } from '../../model/actor.js';
import type { Signer } from '../../schema/signer.js';
import { noteSync, readReport } from './device-row.js';
import { drain } from './drain.js';
import { sequenceRefusal } from './ledger.js';
import { readQueued } from './queued.js';

function disorderIn({ mutations }: PushRequest) {
  const step = mutations
    .map(({ seq }, index) => seq - (mutations[index - 1]?.seq ?? seq - 1))
    .find((step) => step !== 1);
  return step === undefined ? undefined : step > 1 ? 'sequence_gap' : 'sequence_reused';
}

interface Parts {
  store: Store;
  signer: Signer;
  endpoints: readonly Endpoint[];
  /** The schema of one pushed mutation. */
  envelope: Schema;
  log: FastifyBaseLogger;
}

export function createPush({ store, signer, endpoints, envelope, log }: Parts) {
  const queueable = new Map(
    endpoints.filter(({ offline }) => offline).map((endpoint) => [endpoint.id, endpoint]),
  );
  const checkEnvelope = createValidators(false)({ ...envelope, 'x-envelope': undefined });

  return async (actor: Actor, request: PushRequest): Promise<PushResponse> => {
    const disorder = disorderIn(request);
    if (disorder) throw sequenceRefusal(disorder, (await readReport(store, actor)).lastSeq);

    const purpose = `clock ${actor.tenantId} ${actor.deviceId}`;
    const times = new Map<string, number | undefined>();
    const timeOf = (clock: string) => {
      if (!times.has(clock)) times.set(clock, Number(signer.verify(purpose, clock)) || undefined);
      return times.get(clock);
    };
    const queue = request.mutations.map((sent) =>
      readQueued(sent, { actor, endpoints: queueable, checkEnvelope, timeOf }),
    );
    if (queue.length === 0) await noteSync(store, actor, request.backlog);
    const { results, stalled, report } = await drain(store, queue, request.backlog, log);
    const { lastSeq, nowMs, offlineLimitHours } = report ?? (await readReport(store, actor));
    return {
      lastAcknowledgedSeq: lastSeq,
      results,
      stalled,
      serverTime: new Date(nowMs).toISOString(),
      clock: signer.sign(purpose, String(nowMs)),
      offlineLimitHours,
    };
  };
}
