import { invalidParams } from '../../../protocol/checks/errors.js';
import {
  type Cap,
  type Problem,
  type PushMutation,
  problem,
  type QueuedInput,
  Refusal,
  upgrade,
} from '../../../protocol/index.js';
import type { Endpoint } from '../../contract/endpoints.js';
import type { DroppableReference } from '../../contract/policies.js';
import type { Validate } from '../../contract/validation.js';
import { createMutation, type Mutation, mutationFor } from '../../engine/mutation.js';
import { readIfMatch } from '../../engine/precondition.js';
import type { Actor } from '../../model/actor.js';
import type { AnyWrite } from '../../model/handlers.js';
import { callProblem } from '../../model/permissions.js';
import { claimsId, isUuid } from '../../model/refs.js';

/** A reference that was taken out of a pushed mutation's body. */
export interface Dropped extends DroppableReference {
  id: string;
  kind: string;
  /** Where it was, with an index for each `*` of `path`. */
  keys: string[];
}

/** A pushed mutation, read and validated by itself. */
export interface Pushed {
  sent: PushMutation;
  /** All that the device sent, even if it is malformed. A review item shows it. */
  received: PushMutation;
  mutation: Mutation;
  /** The references that `mutation` goes without, because their records are missing. */
  dropped?: readonly Dropped[];
  endpoint: Endpoint | undefined;
  /** Refuses it before any record is looked at. */
  refusal: Problem | undefined;
  /** The cap that it counts toward: only a mutation that the device allowed by itself does. */
  cap: Cap | undefined;
  /** The signed time of the last answer that the device had when it made the mutation. */
  lastAnswerMs: number | undefined;
  /** When it was made: that time, and what has elapsed since. */
  signedMs: number | undefined;
  /** The id that it gives to a new record or child. */
  newId: string | undefined;
}

export interface Reading {
  actor: Actor;
  endpoints: ReadonlyMap<string, Endpoint>;
  checkEnvelope: Validate;
  /** The time that a clock token stands for, if it is this device's. */
  timeOf(clock: string): number | undefined;
}

function upgraded({ id, offline }: Endpoint, spec: AnyWrite, sent: PushMutation): QueuedInput {
  const current = offline?.version ?? 1;
  const given: QueuedInput = { params: sent.params ?? {}, body: sent.body };
  const input = upgrade(given, sent.operationVersion ?? current, current, spec.upgrades);
  if (input) return input;
  const detail = `${id} is at version ${current}, and cannot take a mutation of version ${sent.operationVersion}.`;
  throw new Refusal(problem('unsupported_operation_version', detail));
}

function ifMatchOf({ version, after }: PushMutation, { guarded }: Endpoint) {
  // The supervisor fills in the version that `after` stands for.
  if (after) return undefined;
  if (version !== undefined) return readIfMatch(`"${version}"`, guarded);
  if (!guarded) return undefined;
  return problem(
    'precondition_required',
    'A guarded mutation needs `version`, or `after` with the id of an earlier one.',
  );
}

function mutationOf(sent: PushMutation, endpoint: Endpoint, actor: Actor): Mutation {
  const spec = endpoint.handler.spec as AnyWrite;
  const { params: sentParams, body: sentBody } = upgraded(endpoint, spec, sent);
  const { values: params, invalid: badPath } = endpoint.readParams(sentParams);
  // Not a 404, as in a URL: that would count a delete with a mistyped parameter as applied.
  if (badPath?.errors) throw new Refusal(invalidParams(badPath.errors));
  const body = endpoint.body && (sentBody ?? (endpoint.body.required ? undefined : {}));
  // A push has neither, but their defaults apply.
  const [query, headers] = [endpoint.readQuery({}).values, endpoint.readHeaders({}).values];
  const invalid = endpoint.checkBody(body);
  const input = { params: params as Record<string, string>, query, headers, body, actor };
  return mutationFor(endpoint, {
    input,
    invalid,
    ifMatch: ifMatchOf(sent, endpoint),
    correlationId: sent.id,
  });
}

/** Stands in for a mutation that could not be read, and throws the cause when its turn comes. */
function standIn(sent: PushMutation, actor: Actor, error: unknown): Mutation {
  const apply = () => {
    throw error;
  };
  const input = { params: {}, query: {}, body: undefined, actor };
  const name = /^\w{1,100}$/.test(sent.operationId) ? sent.operationId : 'unknown';
  return createMutation({
    name,
    spec: { locks: () => ({}), apply },
    input,
    guard: 'unguarded',
    correlationId: sent.id,
  });
}

function mutationOrStandIn(sent: PushMutation, endpoint: Endpoint, actor: Actor): Mutation {
  try {
    return mutationOf(sent, endpoint, actor);
  } catch (error) {
    return standIn(sent, actor, error);
  }
}

const tooLarge = () =>
  problem('body_too_large', 'The mutation is larger than the server, or a proxy before it, takes.');

const refusedBefore = (code: string) =>
  problem('refused_before', `Its device was told that it is refused (${code}), so it stays so.`);

export function readPushed(
  sent: PushMutation,
  { actor, endpoints, checkEnvelope, timeOf }: Reading,
): Pushed {
  const malformed = checkEnvelope(sent);
  const endpoint = endpoints.get(sent.operationId);
  const resent = malformed ? undefined : sent.resent;
  const unreadable =
    malformed ??
    (sent.tooLarge ? tooLarge() : undefined) ??
    (endpoint
      ? undefined
      : problem(
          'unknown_operation',
          `There is no queueable operation with the id ${sent.operationId}.`,
        ));
  // The permissions that count are those on arrival, not those when it was queued.
  const refusal = resent?.refusedAs
    ? refusedBefore(resent.refusedAs)
    : (unreadable ?? (endpoint && callProblem(endpoint, actor)));
  const id =
    endpoint?.newIdField &&
    (sent.body as Record<string, unknown> | undefined)?.[endpoint.newIdField];
  const newId = isUuid(id) ? id.toLowerCase() : undefined;
  const cap = sent.offline === true ? endpoint?.offline?.cap : undefined;
  if (refusal || !endpoint) {
    const { seq, id, operationId } = sent;
    return {
      sent: { seq, id, operationId, resent },
      received: sent,
      mutation: standIn(sent, actor, undefined),
      endpoint,
      refusal,
      cap,
      lastAnswerMs: undefined,
      signedMs: undefined,
      newId,
    };
  }
  const lastAnswerMs = sent.clock === undefined ? undefined : timeOf(sent.clock);
  const signedMs = lastAnswerMs === undefined ? undefined : lastAnswerMs + (sent.elapsedMs ?? 0);
  const mutation = mutationOrStandIn(sent, endpoint, actor);
  return { sent, received: sent, mutation, endpoint, refusal, cap, lastAnswerMs, signedMs, newId };
}

/** The same mutation without some of its references. */
export function withoutReferences(pushed: Pushed, dropped: readonly Dropped[]): Pushed {
  const { sent, endpoint, mutation: first } = pushed;
  const { params, actor } = first.input;
  const body = structuredClone(first.input.body) as Record<string, unknown>;
  for (const { keys, required } of dropped) {
    const parent = keys.slice(0, -1).reduce((part, key) => part[key] as typeof body, body);
    if (required) parent[keys.at(-1) as string] = null;
    else delete parent[keys.at(-1) as string];
  }
  if (first.seen) body[first.seen.field] = first.seen.values;
  // Its input has been upgraded already.
  const current = { ...sent, params, body, operationVersion: undefined };
  const mutation = mutationOrStandIn(current, endpoint as Endpoint, actor);
  return { ...pushed, mutation, dropped: [...(pushed.dropped ?? []), ...dropped] };
}

/** The ids of the records that a mutation builds on. */
export function referencedIds({ mutation }: Pushed): string[] {
  const ids: string[] = [];
  for (const ref of mutation.refs) if (!claimsId(ref)) ids.push(ref.id);
  for (const value of Object.values(mutation.input.params)) if (isUuid(value)) ids.push(value);
  return ids;
}
