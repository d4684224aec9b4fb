import { refusal } from '../../../protocol/index.js';
import { coalesce } from '../../db/coalesce.js';
import type { Database } from '../../db/database.js';
import type { Actor } from '../../model/actor.js';
import { lookUpTokens, type Presumed, type Standing } from './token-lookup.js';
import { hashToken, tokenPrefix } from './tokens.js';

/** Finds the actor for an `Authorization` header, or throws a 401. `again` is for an open stream. */
export type Authenticate = (
  authorization: string | undefined,
  options?: { again?: boolean },
) => Promise<Actor>;

/** Gives the actor that the header stood for when it last passed here. */
export type Presume = (authorization: string | undefined) => Presumed | undefined;

export const deviceRevoked = () =>
  refusal('device_revoked', 'This device was revoked. It must wipe what it holds.');

const faults = {
  revoked: deviceRevoked,
  disabled: () => refusal('unauthenticated', 'This user is disabled.'),
  expired: () => refusal('token_expired', 'The token has expired. Sign in again.'),
};

const mostRemembered = 10_000;

const tokenIn = (authorization = '') => /^bearer +(\S+)$/i.exec(authorization)?.[1];

/** Asks the database every time, so that a revoke holds on every server at once. Waiting requests share a query. */
export function createAuthenticator(
  db: Database,
  external?: (token: string, options?: { again?: boolean }) => Promise<Actor>,
): { authenticate: Authenticate; presume: Presume } {
  const remembered = new Map<string, { actor: Actor; actorJson: string }>();
  const lookUp = coalesce<string, Standing | undefined>({
    concurrency: 1,
    async run(hashes) {
      let standings: (Standing | undefined)[] = [];
      const take = (found: ReadonlyMap<string, Standing>) => {
        standings = hashes.map((hash) => found.get(hash));
      };
      await db.batch([lookUpTokens(hashes, take)]);
      return standings;
    },
  });

  return {
    async authenticate(authorization, options) {
      const token = tokenIn(authorization);
      if (!token) throw refusal('unauthenticated', 'Send a token as Authorization: Bearer TOKEN.');
      if (external && !token.startsWith(tokenPrefix)) return external(token, options);
      const hash = hashToken(token);
      const [actorJson, fault] = (await lookUp('', hash)) ?? [];
      if (!actorJson || fault) remembered.delete(hash);
      if (!actorJson)
        throw refusal('unauthenticated', 'The token is not known. Sign in with POST /sessions.');
      if (fault) throw faults[fault]();
      const actor: Actor = JSON.parse(actorJson);
      if (options?.again) return actor;
      // Forgetting costs each caller one more round trip, once.
      if (remembered.size >= mostRemembered) remembered.clear();
      remembered.set(hash, { actor, actorJson });
      return actor;
    },

    presume(authorization) {
      const hash = hashToken(tokenIn(authorization) ?? '');
      const known = remembered.get(hash);
      return known && { hash, actor: known.actor, actorJson: known.actorJson, confirmed: false };
    },
  };
}
