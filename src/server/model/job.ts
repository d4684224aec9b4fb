import type { Context } from './context.js';

declare const payloadType: unique symbol;

/** Names a job for `unit.enqueue`. It holds no code, so enqueueing one never makes a handler guarded. */
export interface Job<Payload> {
  readonly name: string;
  readonly [payloadType]?: Payload;
}

export interface JobRunner {
  name: string;
  run: ((payload: never, context: Context) => Promise<void>) | undefined;
}

/** The name is stored with queued jobs, so it must never change. */
export const defineJob = <Payload>(name: string): Job<Payload> => ({ name });

/** `run` acts as the system in the tenant that enqueued it. It may run twice, so it checks the state. */
export const runJob = <Payload>(
  { name }: Job<Payload>,
  run: (payload: Payload, context: Context) => Promise<void>,
): JobRunner => ({ name, run });

/** Switches a job off, as when its service is not set: enqueueing it then stores nothing. */
export const skipJob = ({ name }: Job<unknown>): JobRunner => ({ name, run: undefined });
