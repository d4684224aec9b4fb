import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Subscriber } from './subscriber.js';

/** Sockets are written after the turn's code has run, so the clock alone would miss their cost. */
const mostPerTurn = 200;
const longestTurnMs = 5;

/** Visits each subscriber, and lets requests run in between. */
export async function inTurns(
  subscribers: Iterable<Subscriber>,
  visit: (subscriber: Subscriber) => void,
): Promise<void> {
  let [visited, startMs] = [0, performance.now()];
  for (const subscriber of subscribers) {
    if (visited++ === mostPerTurn || performance.now() - startMs > longestTurnMs) {
      await nextTurn();
      [visited, startMs] = [1, performance.now()];
    }
    visit(subscriber);
  }
}
