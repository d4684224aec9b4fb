import type { FastifyBaseLogger } from 'fastify';
import { SetupError } from '../db/setup-error.js';
import type { Context } from './context.js';

declare const payloadType: unique symbol;

/** Names a job for `unit.enqueue`. It holds no code, so enqueueing one never makes a handler guarded. */
export interface Job<Payload> {
  readonly name: string;
  readonly [payloadType]?: Payload;
}

/** What one attempt of a job has beside its reads and writes. */
export interface JobAttempt {
  /** Aborts at the time limit. Pass it to `fetch` and to whatever else the job waits for. */
  readonly signal: AbortSignal;
  /** Its lines carry the job's name and correlation id. */
  readonly log: FastifyBaseLogger;
}

export type JobContext = Context & JobAttempt;

export interface JobOptions {
  /** How long one attempt may take. The default is one minute. */
  timeoutMs?: number;
}

export interface JobRunner extends JobOptions {
  name: string;
  run: ((payload: never, context: JobContext) => Promise<void>) | undefined;
}

export const defaultJobTimeoutMs = 60_000;

/** `setTimeout` fires at once when it is asked to wait 25 days or more. */
const longestTimeoutMs = 24 * 86_400_000;

/** The name is stored with queued jobs, so it must never change. */
export const defineJob = <Payload>(name: string): Job<Payload> => ({ name });

/** `run` acts as the system in the tenant that enqueued it. It may run twice, so it checks the state. */
export function runJob<Payload>(
  { name }: Job<Payload>,
  run: (payload: Payload, context: JobContext) => Promise<void>,
  { timeoutMs = defaultJobTimeoutMs }: JobOptions = {},
): JobRunner {
  if (timeoutMs >= 1 && timeoutMs <= longestTimeoutMs) return { name, run, timeoutMs };
  throw new SetupError(
    `The timeoutMs of the job ${name} must be from 1 to ${longestTimeoutMs} (24 days), not ${timeoutMs}.`,
  );
}

/** Switches a job off, as when its service is not set: enqueueing it then stores nothing. */
export const skipJob = ({ name }: Job<unknown>): JobRunner => ({ name, run: undefined });
