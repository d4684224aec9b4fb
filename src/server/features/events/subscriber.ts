import type { ServerEvent } from '../../../protocol/index.js';
import type { Actor } from '../../model/actor.js';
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
  send(event: ServerEvent): void;
  heartbeat(): void;
  /** Checks the credential and the record anew, and sends what was missed or ends the stream. */
  recheck(): Promise<void>;
  close(): void;
}
