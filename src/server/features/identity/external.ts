import type { FastifyBaseLogger } from 'fastify';
import { v5 } from 'uuid';
import { Refusal, type Role, type RoleTable, refusal } from '../../../protocol/index.js';
import { SetupError } from '../../db/setup-error.js';
import { type Actor, systemActor, withPermissions } from '../../model/actor.js';
import type { Context } from '../../model/context.js';
import { newTenant, userActor } from './accounts.js';
import { tenants, type User, users } from './kinds.js';

/** Who a token belongs to, in the provider's own strings. */
export interface ExternalIdentity {
  /** Keeps the names of two providers apart. */
  issuer?: string;
  tenant: string;
  user: string;
  /** Of several, the first in this order counts: `owner`, `admin`, the contract's own roles, `member`. */
  role: string | readonly string[];
  /** For a user who has none of the contract's roles. Without it they are a member. */
  defaultRole?: Role;
  /** The claim that should have given `role`, if the token lacked it. The log then says so. */
  missingRoleClaim?: string;
  /** Both are stored at first sight only. */
  name?: string;
  tenantName?: string;
  /** With it, an older token cannot bring back the role that a newer one has changed. */
  issuedAt?: Date;
}

/** Gives nothing for a token that is not valid. It never sees one of Pawl's own. */
export interface Identify {
  (token: string): ExternalIdentity | undefined | Promise<ExternalIdentity | undefined>;
  /** The roles that its settings name. The server does not start if the contract lacks one. */
  roles?: readonly string[];
}

/** Stored ids derive from it, so it must never change. */
const namespace = '6f1c0a52-7d3e-4b8a-9c55-1e2f70a4d9b3';

export const externalTenantId = ({
  issuer = '',
  tenant,
}: Pick<ExternalIdentity, 'issuer' | 'tenant'>) => v5(JSON.stringify([issuer, tenant]), namespace);

/** An identity whose role has been chosen. */
type Admitted = ExternalIdentity & { role: Role };

function withOneRole(identity: ExternalIdentity, known: readonly Role[]): Admitted {
  const named = [identity.role].flat();
  const role = known.find((name) => named.includes(name)) ?? identity.defaultRole ?? 'member';
  return { ...identity, role };
}

const storable = (text: string) => text.slice(0, 200).toWellFormed().replaceAll('\0', '');

function withRoleOf(identity: Admitted, user: User): User {
  const [role, issuedAt] = [identity.role, identity.issuedAt?.toISOString()];
  const outdated = issuedAt && user.roleIssuedAt && issuedAt < user.roleIssuedAt;
  return role === user.role || outdated ? user : { ...user, role, roleIssuedAt: issuedAt ?? null };
}

function checkNotDeleted(tenant: object | undefined): undefined {
  if (!tenant) throw refusal('unauthenticated', 'This tenant was deleted.');
}

async function admit(context: Context, userId: string, identity: Admitted) {
  const { tenantId } = context.actor;
  const { user } = await context.write({
    name: 'admitExternalUser',
    locks: {
      user: users.upsert(userId),
      tenant: tenants.createOnce(tenantId),
      stored: tenants.peek(tenantId),
    },
    apply: ({ user: { existing, blank }, tenant, stored }) => ({
      tenant: tenant
        ? newTenant(tenant, storable(identity.tenantName ?? identity.tenant))
        : checkNotDeleted(stored),
      user: existing
        ? withRoleOf(identity, existing)
        : {
            ...blank,
            // An email names a password account, and a provider's word gives no right to one.
            email: null,
            passwordHash: null,
            name: storable(identity.name ?? identity.user),
            role: identity.role,
            roleIssuedAt: identity.issuedAt?.toISOString() ?? null,
            disabled: false,
            erasedAt: null,
          },
    }),
  });
  return user;
}

async function ask(identify: Identify, token: string, log: FastifyBaseLogger) {
  try {
    return await identify(token);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Not a 401, which would tell a client that its token is bad.
    log.error({ err: error }, 'the identity provider failed');
    throw refusal('service_unavailable', 'The identity provider is out of reach.', {
      retryAfterSeconds: 5,
    });
  }
}

/**
 * Providers leave the claim out for a user without roles, so its absence must take a role away. A wrong
 * setting looks just the same. So each role that is lost this way is logged, and so is the first such token.
 */
function missingClaimReporter(log: FastifyBaseLogger) {
  let reported = false;
  return (claim: string, user: User, formerRole = user.role) => {
    if (reported && formerRole === user.role) return;
    reported = true;
    const effect = formerRole === user.role ? 'is' : `was ${formerRole} and is now`;
    log.warn(
      { userId: user.id },
      `a token has no role in the claim ${claim}, so its user ${effect} ${user.role}. If the provider gives this user a role, correct PAWL_JWT_ROLE_CLAIM or roleClaim`,
    );
  };
}

interface ExternalOptions {
  identify: Identify;
  roles: RoleTable;
  contextOf(actor: Actor): Context;
  log: FastifyBaseLogger;
}

/** Finds the actor for a provider's token, and stores its tenant and user at first sight. */
export function externalAuthenticator({ identify, roles, contextOf, log }: ExternalOptions) {
  const known = Object.keys(roles.roles) as Role[];
  const unknown = identify.roles?.find((name) => !known.includes(name as Role));
  if (unknown !== undefined)
    throw new SetupError(
      `The identity provider's settings name the role "${unknown}". There are: ${known.join(', ')}.`,
    );
  const reportMissingClaim = missingClaimReporter(log);

  return async (token: string, { again = false } = {}): Promise<Actor> => {
    const claimed = await ask(identify, token, log);
    if (!claimed) throw refusal('unauthenticated', 'The token is not valid.');
    const identity = withOneRole(claimed, known);
    // Or all whom the provider fails to name would become one user.
    if (![identity.tenant, identity.user].every((name) => typeof name === 'string' && name))
      throw new Error('authenticate must give a tenant and a user, as strings that are not empty.');

    const tenantId = externalTenantId(identity);
    let userId = v5(JSON.stringify(identity.user), tenantId);
    const context = contextOf(systemActor(tenantId));
    let user = await context.load(users.find(userId));
    // An admin has let an erased person in again. They get a new id, so that nothing of before is theirs.
    while (user?.erasedAt && !user.disabled) {
      userId = v5('again', userId);
      user = await context.load(users.find(userId));
    }
    const formerRole = user?.role;
    // An open stream's token may be stale, and two such streams would swap the role for ever.
    if (!user || (!again && !user.disabled && withRoleOf(identity, user) !== user)) {
      user = await admit(context, userId, identity).catch((error) => {
        // Other servers have stored first the tenant and then the user.
        if (!(error instanceof Refusal)) throw error;
        return admit(context, userId, identity);
      });
    }
    if (user.disabled) throw refusal('unauthenticated', 'This user is disabled.');
    if (identity.missingRoleClaim) reportMissingClaim(identity.missingRoleClaim, user, formerRole);
    return withPermissions(roles, userActor(tenantId, user));
  };
}
