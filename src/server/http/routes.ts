import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import etag from '@fastify/etag';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { versionTag } from '../../protocol/index.js';
import type { Kernel } from '../app/kernel.js';
import type { Endpoint } from '../contract/endpoints.js';
import { defaultBodyLimitBytes } from '../contract/operations.js';
import type { Presumed } from '../features/identity/token-lookup.js';
import type { Actor } from '../model/actor.js';
import { Serialized, Streamed } from '../model/operation-io.js';
import { admit, serveAdmitted } from './authentication.js';
import { serveEvents } from './event-stream.js';
import { onError } from './problems.js';
import type { Answer } from './serve.js';

declare module 'fastify' {
  // Prefixed, because the app around the plugin may have an `actor` of its own.
  interface FastifyRequest {
    pawlActor: Actor;
    pawlPresumed: Presumed | undefined;
    pawlCorrelationId: string;
  }
}

function correlationIdOf({ headers }: FastifyRequest): string {
  const given = headers['x-correlation-id'];
  return typeof given === 'string' && /^[\w.:-]{1,64}$/.test(given) ? given : randomUUID();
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

function send(reply: FastifyReply, endpoint: Endpoint, { body, version }: Answer) {
  const { success, location } = endpoint;
  const text =
    success.json &&
    !(body instanceof Streamed) &&
    (body instanceof Serialized ? body.text : endpoint.serialize(body));
  reply.code(success.status);
  if (version !== undefined) reply.header('etag', versionTag(version));
  if (location)
    reply.header('location', reply.server.prefix + locationOf(location, reply.request, body));
  if (!success.type) return reply.send();
  reply.type(`${success.type}; charset=utf-8`);
  if (!(body instanceof Streamed)) return reply.send(text);
  if (body.fileName) reply.header('content-disposition', attachment(body.fileName));
  return reply.send(Readable.from(body.body, { objectMode: false }));
}

function addRoute(app: FastifyInstance, kernel: Kernel, endpoint: Endpoint) {
  const { handler } = endpoint;
  const { gate } = kernel;
  app.route({
    config: { endpoint },
    method: endpoint.method,
    url: endpoint.path.replace(/\{(\w+)\}/g, ':$1'),
    bodyLimit: endpoint.body?.limitBytes ?? defaultBodyLimitBytes,
    exposeHeadRoute: handler.type !== 'events',
    // Before the body is read, so that a caller without a token costs no memory.
    onRequest(request, reply) {
      request.pawlCorrelationId = correlationIdOf(request);
      reply.header('x-correlation-id', request.pawlCorrelationId);
      // On every answer: a browser's cache would keep it readable on a lost device.
      reply.header('cache-control', 'no-store');
      return admit(kernel, endpoint, request);
    },
    async handler(request, reply) {
      if (handler.type !== 'events')
        return send(
          reply,
          endpoint,
          await gate.during(reply, serveAdmitted(kernel, endpoint, request)),
        );
      gate.admitStream(request.pawlActor, reply);
      await serveEvents(kernel, { endpoint, spec: handler.spec, request, reply });
      // The shutdown began while it was opening.
      if (gate.draining) reply.raw.end();
    },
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

export async function addRoutes(app: FastifyInstance, kernel: Kernel) {
  app.decorateRequest('pawlActor', null as never);
  app.decorateRequest('pawlPresumed', undefined);
  app.decorateRequest('pawlCorrelationId', '');
  app.setErrorHandler(onError);
  app.removeAllContentTypeParsers();

  const group = (
    member: (endpoint: Endpoint) => boolean,
    setUp: (scope: FastifyInstance) => unknown,
  ) =>
    app.register(async (scope) => {
      await setUp(scope);
      for (const endpoint of kernel.endpoints.filter(member)) addRoute(scope, kernel, endpoint);
    });
  const streamsIn = ({ body }: Endpoint) => !!body && !body.json;

  // Bodies are parsed by the handler's turn, because a 404 or a 412 outranks a bad one.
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
