import type { RoleTable } from '../../../protocol/index.js';
import type { Statement } from '../../db/database.js';
import type { ActorCheck } from '../../engine/store.js';
import type { Actor } from '../../model/actor.js';
import { actorFrom, lookUpTokens } from './token-lookup.js';
import { hashToken, tokenIn } from './tokens.js';

interface KnownToken {
  hash: string;
  actorJson: string;
  actor: Actor;
}

const mostKnown = 10_000;

/**
 * Saves a request the round trip that looks its token up. A token that has passed before is assumed
 * to stand for the same actor, and the engine checks that in the first round trip of the request's
 * own read or write. So the database is still asked for every request, and a revoke holds at once.
 */
export class KnownTokens implements ActorCheck {
  private readonly known = new Map<string, KnownToken>();
  private readonly unconfirmed = new WeakMap<Actor, KnownToken>();

  constructor(private readonly roles: RoleTable) {}

  remember(hash: string, actorJson: string): void {
    if (this.known.get(hash)?.actorJson === actorJson) return;
    // Forgetting costs each caller one more round trip, once.
    if (this.known.size >= mostKnown) this.known.clear();
    this.known.set(hash, { hash, actorJson, actor: actorFrom(this.roles, actorJson) });
  }

  forget(hash: string): void {
    this.known.delete(hash);
  }

  /** Gives an actor of its own to each request. Nothing may be answered for it until it is confirmed. */
  assume(authorization: string | undefined): Actor | undefined {
    const token = this.known.get(hashToken(tokenIn(authorization) ?? ''));
    if (!token) return undefined;
    const actor = { ...token.actor };
    this.unconfirmed.set(actor, token);
    return actor;
  }

  isConfirmed(actor: Actor): boolean {
    return !this.unconfirmed.has(actor);
  }

  statements(actors: readonly Actor[]): Statement[] {
    const hashes = actors.flatMap((actor) => this.unconfirmed.get(actor)?.hash ?? []);
    if (hashes.length === 0) return [];
    return [
      lookUpTokens(hashes, (states) => {
        for (const actor of actors) {
          const token = this.unconfirmed.get(actor);
          const [actorJson, fault] = states.get(token?.hash ?? '') ?? [];
          if (actorJson === token?.actorJson && !fault) this.unconfirmed.delete(actor);
        }
      }),
    ];
  }
}
