import { isDeepStrictEqual } from 'node:util';
import type { FastifyRequest } from 'fastify';
import inject from 'light-my-request';
import { notFound } from '../../../protocol/index.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { forwardedActors } from '../authentication.js';
import type { RestRequest } from './arguments.js';

/** About as much as an agent can read at once. */
export const mostAnswerBytes = 256 * 1024;

export interface RestAnswer {
  status: number;
  headers: Record<string, unknown>;
  /** Undefined if it has more than `mostAnswerBytes`. */
  text: string | undefined;
}

/** They describe the MCP message. The others are passed on, for the hooks of an app around the plugin. */
const messageHeaders =
  /^((content|accept|if|mcp)(-.*)?|range|expect|connection|transfer-encoding)$/;

async function readBounded({ stream, raw }: inject.Response): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream()) {
    bytes += chunk.length;
    if (bytes > mostAnswerBytes) {
      raw.res.destroy();
      return undefined;
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Runs a request through the operation's own route, in this process, as the caller of `outer`. */
export async function dispatch(
  outer: FastifyRequest,
  endpoint: Endpoint,
  { path, pathValues, query, headers, payload }: RestRequest,
): Promise<RestAnswer> {
  const app = outer.server;
  const { method } = endpoint;
  const url = app.prefix + path + (query && `?${query}`);
  // A value must not select another route, as "rotate" in /keys/{name} would select /keys/rotate.
  const found = Object.values(app.findRoute({ method, url })?.params ?? {});
  if (!isDeepStrictEqual(found, pathValues)) throw notFound();

  const inherited = Object.entries(outer.headers).filter(([name]) => !messageHeaders.test(name));
  // Not `app.inject`, which refuses to run while the server drains.
  const response = await inject(
    (request, reply) => {
      // Set here, because `inject` would resolve a value of ".." as a step in the path.
      request.url = url;
      forwardedActors.set(request, outer.pawlActor);
      app.routing(request, reply);
    },
    {
      method,
      url: '/',
      headers: {
        ...Object.fromEntries(inherited),
        ...headers,
        'x-correlation-id': outer.pawlCorrelationId,
      },
      payload,
      remoteAddress: outer.socket.remoteAddress,
      payloadAsStream: true,
    },
  );
  return {
    status: response.statusCode,
    headers: response.headers,
    text: await readBounded(response),
  };
}
