import type { FastifyRequest } from 'fastify';
import { NIL } from 'uuid';
import type { Kernel } from '../app/kernel.js';
import type { Endpoint } from '../contract/endpoints.js';
import { defaultBodyLimitBytes } from '../contract/operations.js';
import { systemActor } from '../model/actor.js';
import { authorize, mayCall } from '../model/permissions.js';
import { largeBodyBytes } from './input.js';
import { isOutage } from './problems.js';
import { serve } from './serve.js';

/** A public operation acts in no tenant until its handler finds one. */
const nobody = systemActor(NIL);

/** Whether all that the operation does before its first round trip is cheap, and can be done twice. */
function startsWithRoundTrip({ handler, body }: Endpoint, { headers }: FastifyRequest): boolean {
  const mostBytes = Math.min(largeBodyBytes, body?.limitBytes ?? defaultBodyLimitBytes);
  return (
    (handler.type === 'write' || (handler.type === 'read' && !handler.spec.query)) &&
    (!body || !!body.json) &&
    !headers['transfer-encoding'] &&
    Number(headers['content-length'] ?? 0) <= mostBytes
  );
}

/**
 * Finds the request's actor, and refuses one who may not call the operation. Where the lookup of a
 * known token can travel with the operation's own queries, the actor is only presumed.
 */
export async function admit(kernel: Kernel, endpoint: Endpoint, request: FastifyRequest) {
  const { gate } = kernel;
  if (endpoint.public) {
    await gate.admitPublic(endpoint, request);
    request.pawlActor = nobody;
    return;
  }
  const presumed =
    startsWithRoundTrip(endpoint, request) && kernel.presume(request.headers.authorization);
  if (presumed && mayCall(endpoint, presumed.actor) && (await gate.admitPresumed(presumed.actor))) {
    request.pawlActor = presumed.actor;
    request.pawlPresumed = presumed;
    return;
  }
  request.pawlActor = await gate.admit(request, kernel.authenticate);
  authorize(endpoint, request.pawlActor);
}

/** If a presumed actor is not confirmed, nothing was written, and the request starts again from its token. */
export async function serveAdmitted(kernel: Kernel, endpoint: Endpoint, request: FastifyRequest) {
  const presumed = request.pawlPresumed;
  try {
    const answer = await serve(kernel, endpoint, request);
    if (!presumed || presumed.confirmed) return answer;
  } catch (error) {
    if (!presumed || presumed.confirmed || isOutage(error)) throw error;
  }
  request.pawlPresumed = undefined;
  request.pawlActor = await kernel.gate.identify(request, kernel.authenticate);
  authorize(endpoint, request.pawlActor);
  return serve(kernel, endpoint, request);
}
