import { setImmediate } from 'node:timers/promises';

/** Lets the other requests of this process run before the caller goes on. */
export const yieldToEventLoop = (): Promise<void> => setImmediate();

/**
 * For long work in a loop. Await the function that this gives between two steps: it yields to the
 * event loop whenever the work has held it for `budgetMs`.
 */
export function timeBudget(budgetMs = 10): () => Promise<void> | undefined {
  let endsMs = performance.now() + budgetMs;
  const renew = () => {
    endsMs = performance.now() + budgetMs;
  };
  return () => (performance.now() < endsMs ? undefined : yieldToEventLoop().then(renew));
}
