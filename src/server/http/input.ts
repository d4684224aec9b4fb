import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import { notFound, type Problem, problem, Refusal } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import type { Operation } from '../contract/operations.js';
import type { AnyInput } from '../model/handlers.js';

type Body = NonNullable<Operation['body']>;
type Read = { body?: unknown; invalid?: Problem };

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const tooLarge = (limitBytes: number) =>
  problem('body_too_large', `The body may have at most ${limitBytes} bytes.`);

function unsupported({ headers }: FastifyRequest, { types }: Body): Problem | undefined {
  const type = headers['content-type']?.split(';', 1)[0]?.trim().toLowerCase() ?? '';
  if (!types.includes(type)) {
    return problem(
      'unsupported_media_type',
      `Send the body with Content-Type: ${types.join(' or ')}.`,
    );
  }
  if ((headers['content-encoding'] ?? 'identity') === 'identity') return undefined;
  return problem('unsupported_media_type', 'Send the body without a Content-Encoding.');
}

async function* limited(
  stream: Readable | undefined,
  limitBytes: number,
): AsyncIterable<Uint8Array> {
  if (!stream) return;
  let bytes = 0;
  // A refusal must still reach the client, so giving up may not destroy the socket.
  for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > limitBytes) throw new Refusal(tooLarge(limitBytes));
    yield chunk;
  }
}

function readStream(request: FastifyRequest, body: Body): Read {
  if (Number(request.headers['content-length']) > body.limitBytes)
    return { invalid: tooLarge(body.limitBytes) };
  return {
    body: limited(request.body as Readable | undefined, body.limitBytes),
    invalid: unsupported(request, body),
  };
}

export const largeBodyBytes = 64 * 1024;

export const hasLargeBody = ({ body }: FastifyRequest) =>
  Buffer.isBuffer(body) ? body.length > largeBodyBytes : !!body;

function readJson(request: FastifyRequest, endpoint: Endpoint, spec: Body): Read | Promise<Read> {
  const bytes = request.body as Buffer | undefined;
  let body: unknown = spec.required ? undefined : {};
  if (bytes?.length) {
    const invalid = unsupported(request, spec);
    if (invalid) return { invalid };
    try {
      body = JSON.parse(utf8.decode(bytes));
    } catch (error) {
      const cause = (error as Error).message.toWellFormed();
      return { invalid: problem('malformed_json', `The body is not JSON in UTF-8: ${cause}`) };
    }
  }
  const check = () => ({ body, invalid: endpoint.checkBody(body, bytes?.length) });
  if (!hasLargeBody(request)) return check();
  // Other requests get a turn between the two passes. The first wait ends before sockets are read again.
  return nextTurn().then(nextTurn).then(check);
}

/** A fault in the query or body is handed back, not thrown, because a 404 or a 412 outranks it. */
export async function readInput(
  request: FastifyRequest,
  endpoint: Endpoint,
): Promise<{ input: AnyInput; invalid?: Problem }> {
  const params = request.params as Record<string, string>;
  // A path that cannot name a record names none.
  if (endpoint.checkParams(params)) throw notFound();
  // An empty parameter, as in `?cursor=`, counts as left out.
  const query = Object.fromEntries(
    Object.entries(request.query as object).filter(([, value]) => value !== ''),
  );
  const spec = endpoint.body;
  const { body, invalid } = !spec
    ? ({} as Read)
    : spec.json
      ? await readJson(request, endpoint, spec)
      : readStream(request, spec);
  return {
    input: { params, query, body, actor: request.pawlActor },
    invalid: endpoint.checkQuery(query) ?? invalid,
  };
}
