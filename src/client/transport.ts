import createFetchClient from 'openapi-fetch';
import type { Problem } from '../protocol/index.js';
import { bodyText } from './body-text.js';
import type { AnyOptions, Method, Result } from './typed-calls.js';

export interface TransportOptions {
  baseUrl: string;
  /** A token, or a function that returns the current one. */
  token?: string | (() => string | undefined | Promise<string | undefined>);
  fetch?: (request: Request) => Promise<Response>;
}

/** The server's answer did not arrive, so a write may or may not have been applied. */
export class NetworkError extends Error {
  override readonly name = 'NetworkError';
}

/** A browser does not tell a script that CORS was the cause. */
export const corsHint =
  ' In a browser, an origin that is missing from PAWL_CORS_ORIGINS looks the same.';

export const isProblem = (body: unknown): body is Problem =>
  typeof (body as Problem | undefined)?.code === 'string' &&
  typeof (body as Problem).status === 'number';

/** A proxy's error page has no problem in it, and may have no body at all. */
export const foreignProblem = ({ status }: Response): Problem => ({
  type: 'about:blank',
  title: 'Unexpected answer',
  status,
  code: 'unexpected_response',
  detail: `The answer was a ${status} that did not come from the API.`,
});

type AnyPaths = Record<string, Record<Method, { responses: object }>>;

export type Transport = ReturnType<typeof createTransport>;

export function createTransport({
  baseUrl,
  token,
  fetch: send = (request) => fetch(request),
}: TransportOptions) {
  const caller = new EventTarget();
  let lastToken: string | undefined;
  const client = createFetchClient<AnyPaths>({ baseUrl, fetch: send });

  async function authorization(): Promise<Record<string, string>> {
    const current = typeof token === 'function' ? await token() : token;
    const hasChanged = current !== lastToken;
    lastToken = current;
    if (hasChanged) caller.dispatchEvent(new Event('change'));
    return current ? { authorization: `Bearer ${current}` } : {};
  }

  return {
    /** Fires `change` when a request has another token than the one before. */
    caller,
    /** The server and the token of the last request. */
    callerName: () => `${baseUrl} ${lastToken}`,
    async call(method: Method, path: string, options: AnyOptions = {}): Promise<Result<unknown>> {
      const { params, body, contentType, parseAs, signal, correlationId } = options;
      const headers = {
        ...(await authorization()),
        'x-correlation-id': correlationId,
        'content-type': contentType,
      };
      const isRaw = contentType || body instanceof FormData;
      const raw = { bodySerializer: () => (isRaw ? body : bodyText(body)) };
      const init = { params, body, parseAs, signal, headers, ...raw };
      const { data, error, response } = await client
        .request(method, path, init as never)
        .catch((cause) => {
          throw signal?.aborted
            ? cause
            : new NetworkError(`No answer came for ${method.toUpperCase()} ${path}.${corsHint}`, {
                cause,
              });
        });
      if (response.ok) return { data, response };
      return { error: isProblem(error) ? error : foreignProblem(response), response };
    },
    /** Opens a stream. A browser's EventSource could not send the token. */
    stream: async (path: string, signal: AbortSignal) =>
      send(
        new Request(baseUrl.replace(/\/$/, '') + path, { headers: await authorization(), signal }),
      ),
  };
}
