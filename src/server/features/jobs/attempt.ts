import type { FastifyBaseLogger } from 'fastify';
import type { Context } from '../../model/context.js';
import { HandlerError } from '../../model/handler-error.js';
import { defaultJobTimeoutMs, type JobRunner } from '../../model/job.js';

/** A context that refuses every call once `signal` has aborted. */
function untilAborted(context: Context, signal: AbortSignal): Context {
  async function checked<T>(call: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    return call();
  }
  return {
    actor: context.actor,
    as: (actor) => untilAborted(context.as(actor), signal),
    load: (ref) => checked(() => context.load(ref)),
    query: (run) => checked(() => context.query(run)),
    write: (write) =>
      checked(() =>
        context.write({
          ...write,
          apply(records, unit) {
            // The time may have run out while the write waited for a lock.
            signal.throwIfAborted();
            return write.apply(records, unit);
          },
        }),
      ),
  };
}

/** Runs a job once. At its time limit it rejects, whether or not the job's code heeds the signal. */
export async function runAttempt(
  { name, run, timeoutMs = defaultJobTimeoutMs }: JobRunner,
  payload: unknown,
  { context, log }: { context: Context; log: FastifyBaseLogger },
): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const timedOut = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
  });
  const timer = setTimeout(() => {
    const advice = 'If it needs longer, give runJob a larger timeoutMs.';
    controller.abort(
      new HandlerError(`The job ${name} passed its time limit of ${timeoutMs} ms. ${advice}`),
    );
  }, timeoutMs);
  try {
    const own = { ...untilAborted(context, signal), signal, log };
    await Promise.race([timedOut, run?.(payload as never, own)]);
  } finally {
    clearTimeout(timer);
  }
}
