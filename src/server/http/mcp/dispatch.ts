import { maxHeaderSize } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import inject from 'light-my-request';
import { notFound, refusal } from '../../../protocol/index.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { forwardedActors } from '../authentication.js';
import { routerName } from '../paths.js';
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

function urlOf(app: FastifyInstance, endpoint: Endpoint, request: RestRequest): string {
  const { pathValues, query, headers } = request;
  const path = endpoint.path.replace(/\{([^}]+)\}/g, (_, name) =>
    encodeURIComponent(pathValues.get(name) ?? ''),
  );
  const url = app.prefix + path + (query.size > 0 ? `?${query}` : '');
  // Node applies this limit to a request from the network, and the routes rely on it.
  if (url.length + Object.values(headers).join('').length > maxHeaderSize)
    throw refusal('bad_request', `All arguments but the body may have ${maxHeaderSize} bytes.`);
  // A value must not select another route, as "rotate" in /keys/{name} would select /keys/rotate.
  const found = app.findRoute({ method: endpoint.method, url })?.params;
  for (const [name, value] of pathValues) if (found?.[routerName(name)] !== value) throw notFound();
  return url;
}

/** Runs a request through the operation's own route, in this process, as the caller of `outer`. */
export async function dispatch(
  outer: FastifyRequest,
  endpoint: Endpoint,
  request: RestRequest,
): Promise<RestAnswer> {
  const app = outer.server;
  const { method } = endpoint;
  const { headers, payload } = request;
  const url = urlOf(app, endpoint, request);
  const inherited = Object.entries(outer.headers).filter(([name]) => !messageHeaders.test(name));
  // Not `app.inject`, which refuses to run while the server drains.
  const response = await inject(
    (inner, reply) => {
      // Set here, because `inject` would resolve a value of ".." as a step in the path.
      inner.url = url;
      forwardedActors.set(inner, outer.pawlActor);
      app.routing(inner, reply);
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
