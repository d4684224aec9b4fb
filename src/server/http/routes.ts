import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import etag from '@fastify/etag';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { versionTag } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import { Serialized, Streamed } from '../model/operation-io.js';
import { actorOf, withConfirmedActor } from './authentication.js';
import { serveEvents } from './event-stream.js';
import { smallBytes } from './memory.js';
import { errorHandler } from './problems.js';
import { type Answer, serve } from './serve.js';
import type { Services } from './services.js';

export function correlationIdOf({ headers }: FastifyRequest): string {
  const sent = headers['x-correlation-id'];
  return typeof sent === 'string' && /^[\w.:-]{1,64}$/.test(sent) ? sent : randomUUID();
}

/** RFC 6266, with the name percent-encoded, so that nothing in it can act as syntax. */
function attachment(name: string): string {
  const plain = name.replace(/[^\w .-]/g, '_');
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`;
}

function locationOf(template: string, request: FastifyRequest, body: unknown): string {
  const params = request.params as Record<string, string>;
  return template
    .replace(/\{\w+\}$/, (body as { id: string }).id)
    .replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name] ?? ''));
}

/** Sets the answer's status and headers, and gives its body. */
function payloadOf(
  { gate }: Services,
  reply: FastifyReply,
  endpoint: Endpoint,
  { body, version }: Answer,
) {
  const { success, location } = endpoint;
  let payload: string | Buffer | Readable | undefined;
  if (success.type && body instanceof Streamed) {
    gate.memory.untilSent(reply, endpoint);
    payload = Readable.from(body.body, { objectMode: false });
    if (body.fileName) reply.header('content-disposition', attachment(body.fileName));
  } else if (success.json) {
    payload = body instanceof Serialized ? body.text : endpoint.serialize(body);
    // As bytes, a very large answer waits for a slow reader outside the heap, and only once.
    if (payload.length > 1024 * 1024) payload = Buffer.from(payload);
    if (payload.length > smallBytes) gate.memory.untilSent(reply, endpoint, payload.length);
  }
  reply.code(success.status);
  if (version !== undefined) reply.header('etag', versionTag(version));
  if (location)
    reply.header('location', reply.server.prefix + locationOf(location, reply.request, body));
  if (success.type) reply.type(`${success.type}; charset=utf-8`);
  return payload;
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
    url: endpoint.path.replace(/\{(\w+)\}/g, ':$1'),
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
  await group(mayRevalidate, (scope) => scope.register(etag, { weak: true }));
}
