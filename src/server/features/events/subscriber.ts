import type { ServerEvent } from '../../../protocol/index.js';
import { timeBudget, yieldToEventLoop } from '../../db/time-budget.js';
import type { Actor } from '../../model/actor.js';
import type { KindModel } from '../../model/kind-model.js';
import type { Ref } from '../../model/refs.js';

/** One open event stream. */
export interface Subscriber {
  readonly actor: Actor;
  /** Equal for actors who see the same. */
  readonly rights: string;
  /** The record that it follows. Without one, it follows all that the actor may see. */
  readonly record: Ref | undefined;
  /** The kinds whose replicas the actor may read. */
  readonly replicas: readonly string[];
  /** Whether the actor's permissions let it hear of the kind's records. */
  mayBrowse(kind: KindModel): boolean;
  send(event: ServerEvent): void;
  heartbeat(): void;
  /** Checks the credential and the record anew, and sends what was missed or ends the stream. */
  recheck(): Promise<void>;
  close(): void;
}

/** Sockets are written only after this code has yielded, so a time budget alone would miss their cost. */
const mostWithoutYield = 200;

/** Visits each subscriber, and lets requests run in between. */
export async function visitEach(
  subscribers: Iterable<Subscriber>,
  visit: (subscriber: Subscriber) => void,
): Promise<void> {
  const yieldIfDue = timeBudget(5);
  let visited = 0;
  for (const subscriber of subscribers) {
    await (++visited % mostWithoutYield === 0 ? yieldToEventLoop() : yieldIfDue());
    visit(subscriber);
  }
}
