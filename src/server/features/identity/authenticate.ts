import { type RoleTable, refusal } from '../../../protocol/index.js';
import { coalesce } from '../../db/coalesce.js';
import type { Database } from '../../db/database.js';
import { lookupDeadlineMs, slowMs } from '../../db/deadlines.js';
import type { Actor } from '../../model/actor.js';
import type { KnownTokens } from './known-tokens.js';
import { actorFrom, lookUpTokens, type TokenState } from './token-lookup.js';
import { hashToken, tokenIn, tokenPrefix } from './tokens.js';

/**
 * Finds the actor for an `Authorization` header, or throws a 401. `again` is for an open stream, and
 * `handIn` admits a disabled user's device.
 */
export type Authenticate = (
  authorization: string | undefined,
  options?: { again?: boolean; handIn?: boolean },
) => Promise<Actor>;

export const deviceRevoked = () =>
  refusal('device_revoked', 'This device was revoked. It must wipe what it holds.');

/** For a disabled user's device that has no more to push, or cannot push any more. */
export const mustWipe = () =>
  refusal('device_revoked', "This device's user was disabled. It must wipe what it holds.", {
    handIn: true,
  });

const faults = {
  revoked: deviceRevoked,
  mustWipe,
  // Not `device_revoked`, at which a client would destroy its queue.
  handingIn: () =>
    refusal(
      'user_disabled',
      "This device's user was disabled. It can only push its queue, for review.",
      {
        handIn: true,
      },
    ),
  disabled: () => refusal('unauthenticated', 'This user is disabled.'),
  suspended: () =>
    refusal('unauthenticated', 'A restore suspended this API key. An admin can resume it.'),
  expired: () => refusal('token_expired', 'The token has expired. Sign in again.'),
};

/** Asks the database every time, so that a revoke holds on every server at once. Waiting requests share a query. */
export function createAuthenticator(
  db: Database,
  roles: RoleTable,
  knownTokens: KnownTokens,
  external?: (token: string, options?: { again?: boolean }) => Promise<Actor>,
): Authenticate {
  const lookUp = coalesce<string, TokenState | undefined>({
    concurrency: 1,
    slowMs,
    async run(hashes) {
      let states: (TokenState | undefined)[] = [];
      const statement = lookUpTokens(hashes, (found) => {
        states = hashes.map((hash) => found.get(hash));
      });
      // If the connection was dead, the second try gets another.
      await db.batch([statement], lookupDeadlineMs).catch(() => db.batch([statement]));
      return states;
    },
  });

  return async (authorization, options) => {
    const token = tokenIn(authorization);
    if (!token) throw refusal('unauthenticated', 'Send a token as Authorization: Bearer TOKEN.');
    if (external && !token.startsWith(tokenPrefix)) return external(token, options);
    const hash = hashToken(token);
    const [actorJson, fault] = (await lookUp('', hash)) ?? [];
    if (!actorJson || fault) knownTokens.forget(hash);
    if (!actorJson)
      throw refusal('unauthenticated', 'The token is not known. Sign in to get a new one.');
    if (fault === 'handingIn' && options?.handIn) return actorFrom(roles, actorJson);
    if (fault) throw faults[fault]();
    if (!options?.again) knownTokens.remember(hash, actorJson);
    return actorFrom(roles, actorJson);
  };
}
