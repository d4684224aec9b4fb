import type { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { notFound, type Problem, problem, Refusal } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import type { Operation } from '../contract/operations.js';
import { yieldToEventLoop } from '../db/time-budget.js';
import type { AnyInput } from '../model/handlers.js';
import { measureJson } from './json-shape.js';
import { type MemoryLimits, smallBytes } from './memory.js';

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

function readStream(request: FastifyRequest, { bodyLimitBytes }: Endpoint, spec: Body): Read {
  if (Number(request.headers['content-length']) > bodyLimitBytes)
    return { invalid: tooLarge(bodyLimitBytes) };
  return {
    body: limited(request.body as Readable | undefined, bodyLimitBytes),
    invalid: unsupported(request, spec),
  };
}

/** The size of an upload is not known until it has been read. */
export const bodyBytesOf = ({ body }: FastifyRequest) =>
  Buffer.isBuffer(body) ? body.length : body ? Number.POSITIVE_INFINITY : 0;

function parse(bytes: Buffer): Read {
  try {
    return { body: JSON.parse(utf8.decode(bytes)) };
  } catch (error) {
    const cause = (error as Error).message.toWellFormed();
    return { invalid: problem('malformed_json', `The body is not JSON in UTF-8: ${cause}`) };
  }
}

function checked({ checkBody }: Endpoint, body: unknown): Read {
  const invalid = checkBody(body);
  return invalid ? { invalid } : { body };
}

/** Twice, because the first yield can end before sockets are read again. */
const letOthersRun = () => yieldToEventLoop().then(yieldToEventLoop);

async function readJson(
  request: FastifyRequest,
  endpoint: Endpoint,
  spec: Body,
  memory: MemoryLimits,
): Promise<Read> {
  const bytes = request.body as Buffer | undefined;
  if (!bytes?.length) return checked(endpoint, spec.required ? undefined : {});
  const isLarge = bytes.length > smallBytes;
  const release = isLarge ? await memory.takeParser(request) : undefined;
  try {
    if (isLarge) await letOthersRun();
    const measured = unsupported(request, spec) ?? measureJson(bytes, endpoint.bodyLimitBytes);
    if (typeof measured !== 'number') return { invalid: measured };
    await memory.beforeParsing(request, measured);
    if (isLarge) await letOthersRun();
    const { body, invalid } = parse(bytes);
    if (isLarge) await letOthersRun();
    return invalid ? { invalid } : checked(endpoint, body);
  } finally {
    release?.();
  }
}

/** A fault in the query or body is handed back, not thrown, because a 404 or a 412 outranks it. */
export async function readInput(
  request: FastifyRequest,
  endpoint: Endpoint,
  memory: MemoryLimits,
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
      ? await readJson(request, endpoint, spec, memory)
      : readStream(request, endpoint, spec);
  return {
    input: { params, query, body, actor: request.pawlActor },
    invalid: endpoint.checkQuery(query) ?? invalid,
  };
}
