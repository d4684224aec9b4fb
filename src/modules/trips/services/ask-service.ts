import { refusal } from 'pawl/protocol';

const DEFAULT_TIMEOUT_MS = 10_000;
/** Nominatim's usage policy turns away the stock agents of HTTP libraries. */
const USER_AGENT = 'Pawl (trips API)';

export interface ServiceOptions {
  /** The service's root. It may have a path, and a query such as an API key. */
  url: string;
  timeoutMs?: number;
  /** Ends the request early, as when a job's time is up. */
  signal?: AbortSignal;
}

export interface Question<Answer> {
  service: string;
  path: string;
  query: Record<string, string>;
  /** Answers undefined for anything that the service's documentation does not promise. */
  read: (body: unknown, status: number) => Answer | undefined;
}

/** The service is up and will not serve this request, so asking again would not help. */
export class ServiceRefusal extends Error {
  override readonly name = 'ServiceRefusal';

  constructor(service: string, status: number) {
    // Nominatim answers 403 to a server that it has blocked, and a wrong root gives 404.
    const advice = [401, 403, 404].includes(status)
      ? " This server's access to it needs checking."
      : '';
    super(`The ${service} refused the request (HTTP ${status}).${advice}`);
  }
}

/** 408 (a time-out) and 429 (a rate limit) ask for another try. */
const isRefusal = (status: number) => status >= 400 && status < 500 && ![408, 429].includes(status);

/**
 * One GET. An answer that `read` does not accept is a `ServiceRefusal` if its status says so, and
 * otherwise an outage (503), as is no answer in time.
 */
export async function askService<Answer>(options: ServiceOptions, question: Question<Answer>) {
  const url = new URL(options.url);
  url.pathname = url.pathname.replace(/\/$/, '') + question.path;
  for (const [name, value] of Object.entries(question.query)) url.searchParams.set(name, value);
  const outage = (what: string) =>
    refusal('service_unavailable', `The ${question.service} ${what}.`, { retryAfterSeconds: 5 });

  const timeout = AbortSignal.timeout(options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const signal = options.signal ? AbortSignal.any([timeout, options.signal]) : timeout;
  const headers = { 'user-agent': USER_AGENT, accept: 'application/json' };
  const response = await fetch(url, { headers, signal }).catch(() => undefined);
  const body: unknown = await response?.json().catch(() => undefined);
  if (!response) throw outage(timeout.aborted ? 'did not answer in time' : 'cannot be reached');
  const answer = question.read(body, response.status);
  if (answer !== undefined) return answer;
  if (isRefusal(response.status)) throw new ServiceRefusal(question.service, response.status);
  throw outage(`gave no usable answer (HTTP ${response.status})`);
}

/** Follows keys and indexes into JSON of unknown shape. */
export function dig(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce<unknown>(
    (inner, key) => (typeof inner === 'object' && inner ? Reflect.get(inner, key) : undefined),
    value,
  );
}
