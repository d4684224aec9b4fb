import type { FastifyRequest } from 'fastify';
import { notFound, type Problem, Refusal } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import { createContext } from '../engine/context.js';
import { mutationFor } from '../engine/mutation.js';
import {
  noneMatchProblem,
  preconditionProblem,
  readIfMatch,
  readIfNoneMatch,
} from '../engine/precondition.js';
import type { RecordList } from '../features/lists/list.js';
import type { AnyInput, AnyList, AnyRead, AnyWrite } from '../model/handlers.js';
import type { StoredRecord } from '../model/kind-model.js';
import { loadRecords } from '../model/load.js';
import { Reply } from '../model/operation-io.js';
import { inSnapshot } from '../model/tenancy.js';
import { bodyBytesOf, readInput } from './input.js';
import type { Services } from './services.js';

export interface Answer {
  body: unknown;
  /** The version that the answer serves or moved. */
  version?: number | undefined;
  /** The write created its target. */
  created?: boolean;
}

interface Call {
  services: Services;
  endpoint: Endpoint;
  request: FastifyRequest;
  input: AnyInput;
  invalid?: Problem;
}

/** `If-Match` is never ignored, on a read either. */
export function checkRequest(
  { request, invalid }: Pick<Call, 'request' | 'invalid'>,
  version?: number,
) {
  const { headers, method } = request;
  const reads = method === 'GET' || method === 'HEAD';
  const found =
    preconditionProblem(readIfMatch(headers['if-match'], false), version) ??
    // An action has no target to compare it with.
    (reads ? undefined : noneMatchProblem(readIfNoneMatch(headers['if-none-match']), undefined)) ??
    invalid;
  if (found) throw new Refusal(found);
}

async function serveWrite(call: Call, spec: AnyWrite): Promise<Answer> {
  const { services, endpoint, request, input, invalid } = call;
  const ifMatch = readIfMatch(request.headers['if-match'], endpoint.guarded);
  const correlationId = request.pawlCorrelationId;
  const ifNoneMatch = readIfNoneMatch(request.headers['if-none-match']);
  const mutation = mutationFor(endpoint, { input, invalid, ifMatch, ifNoneMatch, correlationId });
  const { target, created, movedVersion, committed, unit } = await services.submit(
    mutation,
    bodyBytesOf(request),
  );
  const version = endpoint.servesVersion || movedVersion ? target?.version : undefined;
  if (spec.respond) return { body: spec.respond(input, committed(), unit), version, created };
  return {
    body:
      target && endpoint.successes.some(({ type }) => type)
        ? mutation.target?.kind.present(target)
        : undefined,
    version,
    created,
  };
}

async function serveRead(call: Call, spec: AnyRead): Promise<Answer> {
  const { services, input } = call;
  const ref = spec.record(input);
  const checked = (record: StoredRecord | undefined) => {
    if (!record) throw notFound();
    checkRequest(call, record.version);
    return record;
  };
  if (!spec.query) {
    const record = checked(await services.reader(input.actor, ref));
    return { body: ref.kind.present(record), version: record.version };
  }
  return inSnapshot(services.store, input.actor, async (tx) => {
    const found: StoredRecord[] = [];
    await tx.batch([
      loadRecords(ref.kind, [{ id: ref.id, actor: input.actor }], (_, record) =>
        found.push(record),
      ),
    ]);
    const record = checked(found[0]);
    const db = services.store.visibleDb(tx, input.actor);
    return { body: await spec.query?.(input, record, db), version: record.version };
  });
}

async function serveList(call: Call, spec: AnyList): Promise<Answer> {
  const { services, endpoint, input } = call;
  const list = services.lists.get(endpoint.id) as RecordList;
  // Before the schema's own check, because it says more about a bad filter.
  const query = list.readQuery(input.query);
  checkRequest(call);
  const parent = spec.within?.(input);
  if (parent && !(await services.reader(input.actor, parent))) throw notFound();
  return { body: await list.page(services.pages, input.actor, query, spec.where?.(input)) };
}

/** Runs an operation's handler. Event streams have their own way, in `event-stream.ts`. */
export async function serve(
  services: Services,
  endpoint: Endpoint,
  request: FastifyRequest,
): Promise<Answer> {
  const call = {
    services,
    endpoint,
    request,
    ...(await readInput(request, endpoint, services.gate.memory)),
  };
  const { handler } = endpoint;
  if (handler.type === 'write') return serveWrite(call, handler.spec);
  if (handler.type === 'read') return serveRead(call, handler.spec);
  if (handler.type === 'list') return serveList(call, handler.spec);
  if (handler.type === 'events') throw new Error('An event stream has no single answer.');
  checkRequest(call);
  const { pawlActor: actor, pawlCorrelationId: correlationId, ip: address } = request;
  const context = createContext(services, { actor, correlationId, guard: 'unguarded' });
  const body = await handler.spec(call.input, {
    ...context,
    address,
    correlationId,
    bodyBytes: bodyBytesOf(request),
    beforePage: () => services.gate.memory.beforePage(request),
  });
  const served = (body instanceof Reply ? body.parts.body : body) as StoredRecord | undefined;
  return { body, version: endpoint.servesVersion ? served?.version : undefined };
}
