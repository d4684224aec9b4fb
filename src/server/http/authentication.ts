import type { IncomingMessage } from 'node:http';
import type { FastifyRequest } from 'fastify';
import type { Endpoint } from '../contract/endpoints.js';
import type { Authenticate } from '../features/identity/authenticate.js';
import { type Actor, anonymousActor } from '../model/actor.js';
import { authorize, hasPermissionsFor, mayCall } from '../model/permissions.js';
import { mostBodyBytes, smallBytes } from './memory.js';
import { isOutage } from './problems.js';
import type { Services } from './services.js';

/** For the request that an MCP tool call makes in this process: its caller, already identified and counted. */
export const forwardedActors = new WeakMap<IncomingMessage, Actor>();

/** Whether all that the operation does before the engine's first round trip is cheap, and can be done twice. */
function startsWithRoundTrip(
  { builtInId, handler, body, bodyLimitBytes }: Endpoint,
  request: FastifyRequest,
) {
  return (
    (builtInId === 'push' ||
      handler.type === 'write' ||
      (handler.type === 'read' && !handler.spec.query)) &&
    (!body || !!body.json) &&
    mostBodyBytes(request, Number.POSITIVE_INFINITY) <= Math.min(smallBytes, bodyLimitBytes)
  );
}

/** Where a token is optional, one without the permissions gets what a caller without any gets. */
function admitted(endpoint: Endpoint, actor: Actor): Actor {
  if (endpoint.optionalToken && !hasPermissionsFor(endpoint, actor)) return anonymousActor;
  authorize(endpoint, actor);
  return actor;
}

/** A push is all that a disabled user's device may still send. */
const authenticatorFor = ({ builtInId }: Endpoint, authenticate: Authenticate): Authenticate =>
  builtInId === 'push'
    ? (authorization) => authenticate(authorization, { handIn: true })
    : authenticate;

/** Finds the request's actor, and refuses one who may not call the operation. */
export async function actorOf(
  { gate, knownTokens, authenticate }: Services,
  endpoint: Endpoint,
  request: FastifyRequest,
): Promise<Actor> {
  for (const name of endpoint.tokenHeaders) {
    const token = request.headers[name];
    if (token) request.headers.authorization = `Bearer ${String(token).replace(/^bearer +/i, '')}`;
  }
  if (endpoint.public || (endpoint.optionalToken && request.headers.authorization === undefined))
    return gate.countPublic(endpoint, request).then(() => anonymousActor);
  const forwarded = forwardedActors.get(request.raw);
  if (forwarded) return admitted(endpoint, forwarded);
  const assumed =
    startsWithRoundTrip(endpoint, request) && knownTokens.assume(request.headers.authorization);
  // A refusal waits for the lookup, because a revoked device must hear of its revoke instead.
  if (assumed && mayCall(endpoint, assumed) && (await gate.isWithinLimits(assumed))) return assumed;
  return admitted(
    endpoint,
    await gate.identifyAndCount(request, authenticatorFor(endpoint, authenticate)),
  );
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
  request.pawlActor = admitted(
    endpoint,
    await gate.identify(request, authenticatorFor(endpoint, authenticate)),
  );
  return serve();
}
