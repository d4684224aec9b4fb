import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal, refusal } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import { coalesce } from '../db/coalesce.js';
import { Shares } from '../db/shares.js';
import type { Authenticate } from '../features/identity/authenticate.js';
import type { Actor } from '../model/actor.js';
import { Holdings, overloaded } from './holdings.js';
import { MemoryLimits } from './memory.js';
import { createRateLimits, type RateLimitSettings } from './rate-limits.js';

export interface GateSettings extends RateLimitSettings {
  rateLimit: boolean;
  /** The requests that may be worked on at a time. One tenant can take half of them. */
  mostWaiting: number;
  /** The same, for open event streams. */
  mostStreams: number;
  poolSize: number;
}

const mostAtOnce = 64;

/** A balancer that could not ask these would take a busy server for a dead one. */
const isProbe = ({ builtInId }: Endpoint) =>
  builtInId === 'getHealth' || builtInId === 'getLiveness';

/** A lost device is told of its revoke whatever else comes from its address. */
const isStranger = (error: unknown) =>
  error instanceof Refusal &&
  error.problem.status === 401 &&
  error.problem.code !== 'device_revoked' &&
  !error.problem.handIn;

/** Decides which requests get in: it sheds load, applies the rate limits and knows of a shutdown. */
export class Gate {
  draining = false;
  readonly memory: MemoryLimits;
  private authenticating = 0;
  private readonly places: Shares;
  private readonly streams: Shares;
  private readonly limits: ReturnType<typeof createRateLimits> | undefined;
  /** A tenant's crowd is authenticated together. It goes on in groups, with other work in between. */
  private readonly inGroups = coalesce<null, void>({
    concurrency: 1,
    choose: (waiting) => waiting.slice(0, mostAtOnce),
    run: async () => [],
  });

  constructor(private readonly settings: GateSettings) {
    this.limits = settings.rateLimit ? createRateLimits(settings) : undefined;
    this.places = new Shares(settings.mostWaiting);
    this.streams = new Shares(settings.mostStreams);
    this.memory = new MemoryLimits(settings.poolSize);
  }

  /** The requests that are being authenticated, read or handled. */
  get waiting(): number {
    return this.authenticating + this.places.used;
  }

  /** Not even a tenant without any request would get a place. */
  get isFull(): boolean {
    return Math.max(this.authenticating, this.places.used) >= this.settings.mostWaiting;
  }

  refuseIfDraining(): void {
    if (!this.draining) return;
    throw refusal('service_unavailable', 'This server is shutting down.', { retryAfterSeconds: 1 });
  }

  takePlace({ request, raw }: FastifyReply, endpoint: Endpoint): void {
    const tenant = request.pawlActor.via === 'anonymous' ? request.ip : request.pawlActor.tenantId;
    request.pawlHoldings = new Holdings(tenant, raw);
    if (!isProbe(endpoint)) request.pawlHoldings.add(this.places.tryTake(tenant));
  }

  async countPublic(endpoint: Endpoint, request: FastifyRequest): Promise<void> {
    if (!isProbe(endpoint)) await this.limits?.countStranger(request.ip);
  }

  /** Only a failure counts against the address, so that one bad caller cannot lock out a fleet. */
  async identify(request: FastifyRequest, authenticate: Authenticate): Promise<Actor> {
    try {
      return await authenticate(request.headers.authorization);
    } catch (error) {
      if (isStranger(error)) await this.limits?.countStranger(request.ip);
      throw error;
    }
  }

  async identifyAndCount(request: FastifyRequest, authenticate: Authenticate): Promise<Actor> {
    if (this.isFull) throw overloaded();
    this.authenticating++;
    try {
      const actor = await this.identify(request, authenticate);
      if (this.limits) await this.limits.countCaller(actor);
      if (this.authenticating > mostAtOnce && this.places.hasRoom(actor.tenantId))
        await this.inGroups(actor.tenantId, null);
      return actor;
    } finally {
      this.authenticating--;
    }
  }

  /** Counts a request, and gives false where `identifyAndCount` would refuse it. */
  isWithinLimits(actor: Actor): boolean | Promise<boolean> {
    if (!this.limits) return true;
    return this.limits.countCaller(actor).then(
      () => true,
      () => false,
    );
  }

  admitStream(actor: Actor, { raw }: FastifyReply): void {
    this.refuseIfDraining();
    if (raw.destroyed) return;
    if (!this.streams.hasRoom(actor.tenantId)) throw overloaded();
    if (this.limits) raw.once('close', this.limits.countStream(actor));
    raw.once('close', this.streams.take(actor.tenantId));
  }
}
