import {
  mintId,
  type Problem,
  type PushRequest,
  type PushResponse,
  Refusal,
  type ReplicaPage,
} from '../../../protocol/index.js';
import { isProblem, NetworkError } from '../../transport.js';
import type { Anchor } from '../outbox/events.js';
import { problemType } from '../problems.js';
import type { Clock } from '../vault/time.js';

export const requestTimeoutMs = 30_000;

/** The server or a proxy answered 413. */
export class TooLarge extends NetworkError {}
export class TimedOut extends NetworkError {}

export interface Call {
  method?: string;
  path: string;
  /** The path is the contract's, as an app wrote it. Otherwise it is the kernel's, without its prefix. */
  isWholePath?: boolean;
  token?: string;
  /** Text is JSON, unless `headers` names another type. */
  body?: BodyInit;
  headers?: Record<string, unknown>;
  signal?: AbortSignal;
}

export const problemCode = (error: unknown) =>
  error instanceof Refusal ? error.problem.code : undefined;

/**
 * Sends requests to the server, and tells the API's answers from those of a proxy or a captive
 * portal.
 */
export class Http {
  private readonly baseUrl: string;
  private readonly inFlight = new Set<AbortController>();

  constructor(
    baseUrl: string,
    private readonly fetch: (request: Request) => Promise<Response>,
    private readonly clock: Clock,
    private readonly kernelPrefix = '',
  ) {
    this.baseUrl = baseUrl.replace(/\/$/, '');
  }

  send({ method, path, isWholePath, token, body, signal, headers: more }: Call): Promise<Response> {
    const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
    if (typeof body === 'string') headers.set('content-type', 'application/json');
    for (const [name, value] of Object.entries(more ?? {}))
      if (value) headers.set(name, `${value}`);
    // The API never redirects, but a captive portal does. The HTTP cache is bypassed because a wipe
    // cannot clear it.
    const init = { method, headers, body, signal, redirect: 'error', cache: 'no-store' } as const;
    const url = this.baseUrl + (isWholePath ? '' : this.kernelPrefix) + path;
    const request = new Request(url, init);
    // React Native's Request drops `redirect`, and turns `cache` into a parameter of the URL. In a
    // standard Request both fields are read-only, and this does nothing.
    Reflect.set(request, 'redirect', init.redirect);
    Reflect.set(request, 'url', url);
    return this.fetch(request);
  }

  /** A copy for the same server, whose `abortAll` aborts only its own requests. */
  fork(): Http {
    return new Http(this.baseUrl, this.fetch, this.clock, this.kernelPrefix);
  }

  abortAll(): void {
    for (const abort of this.inFlight) abort.abort();
  }

  /** Returns up on `work` after a time, even if it ignores its signal. */
  withTimeout<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const abort = new AbortController();
    const timeOut = () => abort.abort(new TimedOut('The server did not answer in time.'));
    const cancel = this.clock.schedule(timeOut, requestTimeoutMs);
    this.inFlight.add(abort);
    return new Promise<T>((resolve, reject) => {
      abort.signal.addEventListener('abort', () => reject(abort.signal.reason));
      work(abort.signal).then(resolve, reject);
    }).finally(() => {
      cancel();
      this.inFlight.delete(abort);
    });
  }

  /**
   * Returns a body that passes `isValid`. Throws a Refusal for a problem from the API, and a
   * NetworkError for anything else.
   */
  async json<T>(call: Call, isValid: (body: T) => unknown): Promise<T> {
    const [status, body] = await this.withTimeout(async (signal) => {
      const response = await this.send({ ...call, signal });
      return [response.status, await response.json().catch(() => undefined)] as const;
    }).catch((cause) => {
      throw cause instanceof TimedOut ? cause : new NetworkError('No answer came.', { cause });
    });
    if (status === 413) throw new TooLarge('The request is too large.');
    if (status < 300 && body && isValid(body)) return body;
    if (isApiProblem(body) && body.status === status) throw new Refusal(body);
    throw new NetworkError(`The answer was a ${status} that did not come from the API.`);
  }

  /** `mutations` has the JSON of each. The answer must be to this very request: a cache may repeat an old one. */
  push(token: string, mutations: readonly string[] = [], more: Partial<PushRequest> = {}) {
    const nonce = mintId();
    const body = `{"mutations":[${mutations}],${JSON.stringify({ ...more, nonce }).slice(1)}`;
    const isPage = (page: ReplicaPage | null | undefined) =>
      page === null || (Array.isArray(page?.rows) && Array.isArray(page.removed) && page.cursor);
    return this.json<PushResponse>(
      { method: 'POST', path: '/sync/push', token, body },
      ({ replicas, ...answer }) =>
        answer.nonce === nonce &&
        Array.isArray(answer.results) &&
        typeof answer.clock === 'string' &&
        answer.offlineLimitHours > 0 &&
        Date.parse(answer.serverTime) &&
        Object.keys(more.refresh?.cursors ?? {}).every(
          (name) =>
            isPage(replicas?.[name]) ||
            (!replicas?.[name] &&
              (mutations.length > 0 || answer.stalled || answer.refreshProblem)),
        ),
    );
  }

  /** Ends a token if the server can be reached. */
  async endToken(token: string): Promise<void> {
    const call = { method: 'DELETE', path: '/sessions/current', token };
    await this.withTimeout((signal) => this.send({ ...call, signal })).catch(() => {});
  }
}

export const isApiProblem = (body: unknown): body is Problem =>
  isProblem(body) && body.type === problemType + body.code;

export const anchorOf = ({ clock, serverTime, offlineLimitHours }: PushResponse): Anchor => ({
  clock,
  serverMs: Date.parse(serverTime),
  limitMs: offlineLimitHours * 3_600_000,
});
