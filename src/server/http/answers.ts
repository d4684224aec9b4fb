// Turns what a handler gave into a status, headers and a body.

import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { versionTag } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import { contentTypeOf, essenceOf, isWithin } from '../contract/media-types.js';
import type { Output } from '../contract/outputs.js';
import { HandlerError } from '../model/handler-error.js';
import { Reply, Serialized, Streamed } from '../model/operation-io.js';
import { smallBytes } from './memory.js';
import { routerName } from './paths.js';
import type { Answer } from './serve.js';
import type { Services } from './services.js';

/** RFC 6266, with the name percent-encoded, so that nothing in it can act as syntax. */
function attachment(name: string): string {
  const plain = name.replace(/[^\w .-]/g, '_');
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`;
}

function locationOf(template: string, { request, server }: FastifyReply, body: unknown): string {
  const params = request.params as Record<string, string>;
  const record = body as Record<string, string>;
  // `/users/{username}` names a record by that field, and `/users/{userId}` by its id.
  const keyOf = (name: string) => (/id$/i.test(name) ? record.id : (record[name] ?? record.id));
  const path = template.replace(/\{([^}]+)\}(?=(.?))/g, (_, name, next) =>
    encodeURIComponent((next ? params[routerName(name)] : keyOf(name)) ?? ''),
  );
  return server.prefix + path;
}

/** Unless the handler names a status, a write that created its target is a 201 if the contract has one. */
function outputFor({ id, outputs }: Endpoint, named: number | undefined, created = false): Output {
  const found = outputs.find(({ status }) => status === (named ?? (created && 201)));
  if (found || named === undefined) return found ?? (outputs[0] as Output);
  throw new HandlerError(`${id} answered ${named}, which its contract does not list.`);
}

function streamType({ id }: Endpoint, { types }: Output, { type }: Streamed): string {
  if (type === undefined) return contentTypeOf(types[0] as string);
  if (types.some((range) => isWithin(essenceOf(range), essenceOf(type))))
    return contentTypeOf(type);
  throw new HandlerError(`${id} answered with a media type that its contract does not list.`);
}

function textOf({ id }: Endpoint, { json, serialize }: Output, body: unknown): string | Buffer {
  if (body instanceof Serialized) return body.text;
  if (json) return serialize(body);
  if (body instanceof Uint8Array) return Buffer.from(body.buffer, body.byteOffset, body.length);
  if (typeof body !== 'object') return String(body ?? '');
  throw new HandlerError(
    `${id} does not answer with JSON, so it must give text, bytes or a Streamed.`,
  );
}

/** Sets the answer's status and headers, and gives its body. */
export function payloadOf(
  { gate }: Services,
  reply: FastifyReply,
  endpoint: Endpoint,
  answer: Answer,
) {
  const given = answer.body instanceof Reply ? (answer.body as Reply).parts : undefined;
  const body: unknown = given ? given.body : answer.body;
  const output = outputFor(endpoint, given?.status, answer.created);
  const headers = output.writeHeaders(given?.headers);
  let { contentType } = output;
  let payload: string | Buffer | Readable | undefined;
  if (contentType && body instanceof Streamed) {
    contentType = streamType(endpoint, output, body);
    gate.memory.untilSent(reply, endpoint);
    payload = Readable.from(body.body, { objectMode: false });
    if (body.fileName) reply.header('content-disposition', attachment(body.fileName));
  } else if (contentType) {
    payload = textOf(endpoint, output, body);
    // As bytes, a very large answer waits for a slow reader outside the heap, and only once.
    if (typeof payload === 'string' && payload.length > 1024 * 1024) payload = Buffer.from(payload);
    if (payload.length > smallBytes) gate.memory.untilSent(reply, endpoint, payload.length);
  }
  reply.code(output.status);
  if (answer.version !== undefined) reply.header('etag', versionTag(answer.version));
  if (endpoint.location && output.status === 201)
    reply.header('location', locationOf(endpoint.location, reply, body));
  for (const [name, text] of headers) reply.header(name, text);
  if (contentType) reply.type(contentType);
  return payload;
}
