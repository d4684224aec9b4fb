import { randomUUID } from 'node:crypto';
import etag from '@fastify/etag';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { parseIfMatch } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import { payloadOf } from './answers.js';
import { actorOf, withConfirmedActor } from './authentication.js';
import { serveEvents } from './event-stream.js';
import { routeOf } from './paths.js';
import { errorHandler } from './problems.js';
import { serve } from './serve.js';
import type { Services } from './services.js';

export function correlationIdOf({ headers }: FastifyRequest): string {
  const sent = headers['x-correlation-id'];
  return typeof sent === 'string' && /^[\w.:-]{1,64}$/.test(sent) ? sent : randomUUID();
}

async function handle(services: Services, endpoint: Endpoint, reply: FastifyReply) {
  const { gate } = services;
  const { handler } = endpoint;
  const { request } = reply;
  if (handler.type === 'events') {
    gate.admitStream(request.pawlActor, reply);
    await serveEvents(services, { endpoint, spec: handler.spec, request, reply });
    // The shutdown began while it was opening.
    if (gate.draining) reply.raw.end();
    return undefined;
  }
  try {
    await gate.memory.beforeHandler(request, endpoint);
    const run = () => serve(services, endpoint, request);
    const answer = await withConfirmedActor(services, endpoint, request, run);
    return payloadOf(services, reply, endpoint, answer);
  } finally {
    if (gate.draining) reply.header('connection', 'close');
  }
}

function addRoute(app: FastifyInstance, services: Services, endpoint: Endpoint) {
  const { gate } = services;
  app.route({
    config: { endpoint },
    method: endpoint.method,
    url: routeOf(endpoint.path),
    bodyLimit: endpoint.bodyLimitBytes,
    exposeHeadRoute: endpoint.handler.type !== 'events',
    // Before the body is read, so that a caller without a token costs no memory.
    async onRequest(request, reply) {
      request.pawlCorrelationId = correlationIdOf(request);
      reply.header('x-correlation-id', request.pawlCorrelationId);
      // On every answer: a browser's cache would keep it readable on a lost device.
      reply.header('cache-control', 'no-store');
      request.pawlActor = await actorOf(services, endpoint, request);
      gate.takePlace(reply, endpoint);
      await gate.memory.beforeBody(request, endpoint);
    },
    handler: (request, reply) =>
      request.pawlHoldings.during(() => handle(services, endpoint, reply)),
  });
}

/** Whether a 304 may stand for its answer. A version's tag never may: targeted writes do not move it. */
function mayRevalidate({ method, handler, servesVersion }: Endpoint): boolean {
  return (
    method === 'get' &&
    !servesVersion &&
    (handler.type === 'list' || (handler.type === 'read' && !handler.spec.query))
  );
}

/** `If-None-Match` compares tags weakly, and may be a list or `*` (RFC 9110, section 13.1.2). */
function isUnchanged({ headers }: FastifyRequest, reply: FastifyReply): boolean {
  const sent = headers['if-none-match'];
  const tags = sent !== undefined && reply.statusCode === 200 && parseIfMatch(sent);
  if (!tags || tags === '*') return !!tags;
  return [...tags.strong, ...tags.weak].some((tag) => `W/"${tag}"` === reply.getHeader('etag'));
}

async function addRevalidation(scope: FastifyInstance) {
  await scope.register(etag, { weak: true, replyWith304: false });
  scope.addHook('onSend', (request, reply, payload, done) => {
    if (!isUnchanged(request, reply)) return done(null, payload);
    reply.code(304);
    done(null, '');
  });
}

export async function addRoutes(app: FastifyInstance, services: Services) {
  app.decorateRequest('pawlActor', null as never);
  app.decorateRequest('pawlHoldings', null as never);
  app.decorateRequest('pawlCorrelationId', '');
  app.setErrorHandler(errorHandler(services.log));
  app.removeAllContentTypeParsers();

  const group = (
    member: (endpoint: Endpoint) => boolean,
    setUp: (scope: FastifyInstance) => unknown,
  ) =>
    app.register(async (scope) => {
      await setUp(scope);
      for (const endpoint of services.endpoints.filter(member)) addRoute(scope, services, endpoint);
    });
  const streamsIn = ({ body }: Endpoint) => !!body && !body.json;

  // Bodies are parsed only when the handler runs, because a 404 or a 412 outranks a bad one.
  await group(
    (endpoint) => !streamsIn(endpoint) && !mayRevalidate(endpoint),
    (scope) =>
      scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_, bytes, done) => done(null, bytes)),
  );
  await group(streamsIn, (scope) => {
    scope.addContentTypeParser('*', (_, stream, done) => done(null, stream));
    // Lets a client finish its upload and read the refusal.
    scope.addHook('onError', async (request) => void request.raw.resume());
  });
  await group(mayRevalidate, addRevalidation);
}
