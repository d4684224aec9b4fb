import { setTimeout as sleep } from 'node:timers/promises';

type Maybe<T> = T | false | undefined;

const patienceMs = 120_000;

/** Repeats `attempt` until it gives something truthy. If it throws, it is repeated too. */
export async function until<T>(
  what: string,
  attempt: () => Maybe<T> | Promise<Maybe<T>>,
  pauseMs = 100,
): Promise<T> {
  let cause: unknown;
  for (const endMs = performance.now() + patienceMs; performance.now() < endMs;) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await sleep(pauseMs);
  }
  throw new Error(`Waited ${patienceMs / 1000} s in vain until ${what}.`, { cause });
}
