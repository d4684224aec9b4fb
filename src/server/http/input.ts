import type { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { parseJson } from '../../protocol/checks/exact-numbers.js';
import { notFound, type Problem, problem, Refusal } from '../../protocol/index.js';
import type { RequestBody as Body } from '../contract/bodies.js';
import type { Endpoint } from '../contract/endpoints.js';
import { essenceOf, isWithin } from '../contract/media-types.js';
import type { Fields } from '../contract/text-values.js';
import { yieldToEventLoop } from '../db/time-budget.js';
import type { AnyInput } from '../model/handlers.js';
import { parseForm } from './forms.js';
import { measureJson } from './json-shape.js';
import { type MemoryLimits, smallBytes } from './memory.js';
import { routerName } from './paths.js';

type Read = { body?: unknown; invalid?: Problem };

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const tooLarge = (limitBytes: number) =>
  problem('body_too_large', `The body may have at most ${limitBytes} bytes.`);

function unsupported({ headers }: FastifyRequest, { types }: Body): Problem | undefined {
  const type = essenceOf(headers['content-type']);
  if (!types.some((range) => isWithin(range, type))) {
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
  const isLeftOut = !request.body && !spec.required;
  return {
    body: limited(request.body as Readable | undefined, bodyLimitBytes),
    invalid: isLeftOut ? undefined : unsupported(request, spec),
  };
}

/** The size of an upload is not known until it has been read. */
export const bodyBytesOf = ({ body }: FastifyRequest) =>
  Buffer.isBuffer(body) ? body.length : body ? Number.POSITIVE_INFINITY : 0;

function parse(bytes: Buffer): Read {
  try {
    return { body: parseJson(utf8.decode(bytes)) };
  } catch (error) {
    const cause = (error as Error).message.toWellFormed();
    return { invalid: problem('malformed_json', `The body is not JSON in UTF-8: ${cause}`) };
  }
}

function checked({ checkBody }: Endpoint, body: unknown): Read {
  const invalid = checkBody(body);
  return invalid ? { invalid } : { body };
}

async function readForm(request: FastifyRequest, endpoint: Endpoint, type: string): Promise<Read> {
  const fileNames = (endpoint.body?.forms.get(type) ?? []).flatMap(({ name, fileTypes }) =>
    fileTypes ? name : [],
  );
  const header = request.headers['content-type'] as string;
  const { fields, invalid } = await parseForm(request.body as Buffer, { type, header, fileNames });
  const form = fields && endpoint.formReaders.get(type)?.(fields);
  return form && !form.invalid ? { body: form.values } : { invalid: form?.invalid ?? invalid };
}

/** Twice, because the first yield can end before sockets are read again. */
const letOthersRun = () => yieldToEventLoop().then(yieldToEventLoop);

async function readParsed(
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
    const refused = unsupported(request, spec);
    if (refused) return { invalid: refused };
    const type = essenceOf(request.headers['content-type']);
    if (spec.forms.has(type)) {
      await memory.beforeParsing(request, bytes.length);
      return await readForm(request, endpoint, type);
    }
    const measured = measureJson(bytes, endpoint.bodyLimitBytes);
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

function pathValues({ params }: FastifyRequest, { parameters }: Endpoint): Fields {
  const values: Fields = {};
  for (const { name, in: place } of parameters)
    if (place === 'path') values[name] = (params as Fields)[routerName(name)];
  return values;
}

/** A fault in the query, headers or body is handed back, not thrown, because a 404 or a 412 outranks it. */
export async function readInput(
  request: FastifyRequest,
  endpoint: Endpoint,
  memory: MemoryLimits,
): Promise<{ input: AnyInput; invalid?: Problem }> {
  const path = endpoint.readParams(pathValues(request, endpoint));
  // A path that cannot name a record names none.
  if (path.invalid) throw notFound();
  const query = endpoint.readQuery(request.query as Fields);
  const headers = endpoint.readHeaders(request.headers);
  const spec = endpoint.body;
  const { body, invalid } = !spec
    ? ({} as Read)
    : spec.json
      ? await readParsed(request, endpoint, spec, memory)
      : readStream(request, endpoint, spec);
  return {
    input: {
      params: path.values as Record<string, string>,
      query: query.values,
      headers: headers.values,
      body,
      contentType: spec && !spec.json ? request.headers['content-type'] : undefined,
      actor: request.pawlActor,
    },
    invalid: query.invalid ?? headers.invalid ?? invalid,
  };
}
