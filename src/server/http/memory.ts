import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Endpoint } from '../contract/endpoints.js';
import { type Release, Shares } from '../db/shares.js';
import { overloaded } from './holdings.js';

const mebibytes = (count: number) => count * 1024 * 1024;

/** A body or an answer up to this size is bounded by the number of requests alone. */
export const smallBytes = 64 * 1024;

/** A page ends at about this size. It is also what an answer that is streamed counts as. */
const pageBytes = mebibytes(4);
const leastUploadBytes = 256 * 1024;
const smallParsedBytes = 16 * 1024;

/** A large body or answer that does not move for this long loses its connection. */
const idleMs = 30_000;

// The socket of an injected request has no time-out.
const setIdleLimit = ({ socket }: FastifyRequest, ms: number) => void socket.setTimeout?.(ms);

/** The most bytes that a request's body can have. */
export function mostBodyBytes({ headers }: FastifyRequest, limitBytes: number): number {
  return headers['transfer-encoding'] ? limitBytes : Number(headers['content-length'] ?? 0);
}

const servesPages = ({ parameters }: Endpoint) => parameters.some(({ name }) => name === 'cursor');

/**
 * Bounds the memory that each tenant's bodies and answers take. Each use has shares of its own, so
 * that slow uploads or downloads do not hold up the same tenant's ordinary writes.
 */
export class MemoryLimits {
  private readonly jsonBodies = new Shares(mebibytes(128));
  private readonly uploads = new Shares(mebibytes(256));
  /** One large body of each tenant at a time, or many would hold the event loop one after the other. */
  private readonly parsers = new Shares(2);
  private readonly parsedBodies = new Shares(mebibytes(128));
  private readonly pages = new Shares(mebibytes(128));
  private readonly queryAnswers = new Shares(mebibytes(128));
  private readonly otherAnswers = new Shares(mebibytes(128));
  readonly unsentEvents = new Shares(mebibytes(128));
  /** Were all pages built at once, they would advance in step, and end in one long turn of the event loop. */
  private readonly pageBuilders: Shares;
  private readonly servingPages = new WeakSet<FastifyRequest>();

  constructor(poolSize: number) {
    this.pageBuilders = new Shares(Math.max(2, Math.ceil(poolSize / 2)));
  }

  /** Before a body is read. One past its limit is refused unread, and needs no room. */
  beforeBody(request: FastifyRequest, { body, bodyLimitBytes }: Endpoint) {
    const bytes = mostBodyBytes(request, bodyLimitBytes);
    const isUpload = !!body && !body.json;
    if (bytes > bodyLimitBytes || (!isUpload && bytes <= smallBytes)) return undefined;
    const shares = isUpload ? this.uploads : this.jsonBodies;
    const amount = isUpload ? Math.max(bytes, leastUploadBytes) : bytes;
    return request.pawlHoldings.waitFor(shares, amount).then(() => {
      setIdleLimit(request, idleMs);
      request.raw.once('end', () => setIdleLimit(request, 0));
    });
  }

  takeParser({ pawlHoldings }: FastifyRequest): Promise<Release> {
    return pawlHoldings.waitFor(this.parsers);
  }

  /** `heapBytes` is what the body is expected to take once it is parsed. */
  beforeParsing({ pawlHoldings }: FastifyRequest, heapBytes: number) {
    if (heapBytes <= smallParsedBytes) return undefined;
    return pawlHoldings.waitFor(this.parsedBodies, heapBytes);
  }

  /** The answers that are often large, for which a request waits until there is room. */
  private reservedFor(request: FastifyRequest, endpoint: Endpoint): Shares | undefined {
    if (this.servingPages.has(request)) return this.pages;
    const { handler } = endpoint;
    return handler.type === 'read' && handler.spec.query ? this.queryAnswers : undefined;
  }

  /** Waits for room to build a page. */
  async beforePage(request: FastifyRequest): Promise<void> {
    await request.pawlHoldings.waitFor(this.pages, pageBytes);
    await request.pawlHoldings.waitFor(this.pageBuilders);
    this.servingPages.add(request);
  }

  beforeHandler(request: FastifyRequest, endpoint: Endpoint) {
    const { pawlHoldings: holdings } = request;
    // The answer of a write must be sent, so this is the last moment to refuse it.
    if (endpoint.method !== 'get' && !this.otherAnswers.hasRoom(holdings.tenant))
      throw overloaded();
    if (endpoint.method === 'get' && servesPages(endpoint)) return this.beforePage(request);
    const shares = this.reservedFor(request, endpoint);
    return shares && holdings.waitFor(shares, pageBytes);
  }

  /** Counts an answer until it has been sent. `bytes` is undefined for one that is streamed. */
  untilSent({ request, raw }: FastifyReply, endpoint: Endpoint, bytes = pageBytes): void {
    if (raw.destroyed) return;
    const { tenant } = request.pawlHoldings;
    const reserved = this.reservedFor(request, endpoint);
    if (!reserved && endpoint.method === 'get' && !this.otherAnswers.hasRoom(tenant))
      throw overloaded();
    raw.once('close', (reserved ?? this.otherAnswers).take(tenant, bytes));
    setIdleLimit(request, idleMs);
  }
}
