import type { FastifyRequest } from 'fastify';
import { NIL } from 'uuid';
import type { Endpoint } from '../contract/endpoints.js';
import { type Actor, systemActor } from '../model/actor.js';
import { authorize, mayCall } from '../model/permissions.js';
import { mostBodyBytes, smallBytes } from './memory.js';
import { isOutage } from './problems.js';
import type { Services } from './services.js';

/** A public operation acts in no tenant until its handler finds one. */
const nobody = systemActor(NIL);

/** Whether all that the operation does before the engine's first round trip is cheap, and can be done twice. */
function startsWithRoundTrip(
  { id, handler, body, bodyLimitBytes }: Endpoint,
  request: FastifyRequest,
) {
  return (
    (id === 'push' ||
      handler.type === 'write' ||
      (handler.type === 'read' && !handler.spec.query)) &&
    (!body || !!body.json) &&
    mostBodyBytes(request, Number.POSITIVE_INFINITY) <= Math.min(smallBytes, bodyLimitBytes)
  );
}

/** Finds the request's actor, and refuses one who may not call the operation. */
export async function actorOf(
  { gate, knownTokens, authenticate }: Services,
  endpoint: Endpoint,
  request: FastifyRequest,
): Promise<Actor> {
  if (endpoint.public) return gate.countPublic(endpoint, request).then(() => nobody);
  const assumed =
    startsWithRoundTrip(endpoint, request) && knownTokens.assume(request.headers.authorization);
  // A refusal waits for the lookup, because a revoked device must hear of its revoke instead.
  if (assumed && mayCall(endpoint, assumed) && (await gate.isWithinLimits(assumed))) return assumed;
  const actor = await gate.identifyAndCount(request, authenticate);
  authorize(endpoint, actor);
  return actor;
}

/** Runs `serve`. If an assumed actor was not confirmed, nothing was written, and it runs again for the real one. */
export async function withConfirmedActor<T>(
  { gate, knownTokens, authenticate }: Services,
  endpoint: Endpoint,
  request: FastifyRequest,
  serve: () => Promise<T>,
): Promise<T> {
  try {
    const answer = await serve();
    if (knownTokens.isConfirmed(request.pawlActor)) return answer;
  } catch (error) {
    if (knownTokens.isConfirmed(request.pawlActor) || isOutage(error)) throw error;
  }
  request.pawlActor = await gate.identify(request, authenticate);
  authorize(endpoint, request.pawlActor);
  return serve();
}
