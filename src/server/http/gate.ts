import { randomInt } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import fastq from 'fastq';
import { Refusal, refusal } from '../../protocol/index.js';
import type { Settings } from '../app/settings.js';
import type { Endpoint } from '../contract/endpoints.js';
import type { Authenticate } from '../features/identity/authenticate.js';
import type { Actor } from '../model/actor.js';
import { createRateLimits } from './rate-limits.js';

const mostPerTurn = 64;

/** A balancer that could not ask these would take a busy server for a dead one. */
const isProbe = ({ id }: Endpoint) => id === 'getHealth' || id === 'getLiveness';

/** A lost device is told of its revoke whatever else comes from its address. */
const isStranger = (error: unknown) =>
  error instanceof Refusal &&
  error.problem.status === 401 &&
  error.problem.code !== 'device_revoked';

/** The waits are spread, so that those who were turned away together do not come back together. */
export const overloaded = () =>
  refusal('service_unavailable', 'The server is overloaded. Nothing was changed.', {
    retryAfterSeconds: randomInt(1, 4),
  });

/** Decides which requests get in: it sheds load, applies the rate limits and knows of a shutdown. */
export class Gate {
  /** Requests that are being authenticated or handled. One whose body is still arriving is not. */
  waiting = 0;
  draining = false;
  /** A crowd is authenticated together. It goes on in groups, one in each turn of the event loop. */
  private readonly crowd = fastq.promise<unknown, void>(() => nextTurn(), mostPerTurn);
  private readonly limits: ReturnType<typeof createRateLimits> | undefined;

  constructor(private readonly settings: Settings) {
    this.limits = settings.rateLimit ? createRateLimits(settings) : undefined;
  }

  private refuseIfFull(): void {
    if (this.waiting >= this.settings.mostWaiting) throw overloaded();
  }

  refuseIfDraining(): void {
    if (!this.draining) return;
    throw refusal('service_unavailable', 'This server is shutting down.', { retryAfterSeconds: 1 });
  }

  async admitPublic(endpoint: Endpoint, request: FastifyRequest): Promise<void> {
    if (isProbe(endpoint)) return;
    this.refuseIfFull();
    await this.limits?.countStranger(request.ip);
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

  async admit(request: FastifyRequest, authenticate: Authenticate): Promise<Actor> {
    this.refuseIfFull();
    this.waiting++;
    try {
      const actor = await this.identify(request, authenticate);
      if (this.limits) await this.limits.countCaller(actor);
      if (this.waiting > mostPerTurn) await this.crowd.push();
      return actor;
    } finally {
      this.waiting--;
    }
  }

  /** Gives false for a caller past its limit, who must still learn of a revoke from `admit`. */
  admitPresumed(actor: Actor): boolean | Promise<boolean> {
    this.refuseIfFull();
    if (!this.limits) return true;
    return this.limits.countCaller(actor).then(
      () => true,
      () => false,
    );
  }

  admitStream(actor: Actor, { raw }: FastifyReply): void {
    this.refuseIfDraining();
    if (this.limits && !raw.destroyed) raw.once('close', this.limits.countStream(actor));
  }

  /** Counts a handler as waiting until it ends, even if its client has given up by then. */
  async during<T>(reply: FastifyReply, handling: Promise<T>): Promise<T> {
    this.waiting++;
    try {
      return await handling;
    } finally {
      this.waiting--;
      if (this.draining) reply.header('connection', 'close');
    }
  }
}
