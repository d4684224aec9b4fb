import { and, eq, isNull, ne, sql } from 'drizzle-orm';
import type { operations } from '../../../protocol/generated/kernel.js';
import { mergePatch, type Role, refusal, violation } from '../../../protocol/index.js';
import type { Db } from '../../db/transaction.js';
import { isAdmin } from '../../model/actor.js';
import { type Handlers, list, read, write } from '../../model/handlers.js';
import { newUser } from './accounts.js';
import { tenants, type User, users } from './kinds.js';
import { hashPassword } from './passwords.js';
import { credentialsTable, devicesTable } from './tables.js';

/** Judged by the caller's locked record, so that two owners cannot demote each other at once. */
export function checkRank(caller: User, roles: readonly (Role | undefined)[]): void {
  if (caller.disabled || !isAdmin(caller)) throw refusal('forbidden', 'This needs an admin.');
  if (caller.role !== 'owner' && roles.includes('owner')) {
    throw refusal('forbidden', 'Only an owner may make or change an owner.');
  }
}

/** The id of an identity provider's user is a UUID of version 5, derived from the provider's name for them. */
const isProvided = ({ id }: User) => id[14] === '5';

/** Enabling the user again revives none of these tokens, which may be stolen. */
export async function disableAccessOf(userId: string, db: Db): Promise<void> {
  await db
    .update(devicesTable)
    .set({ disabledAt: sql`coalesce(${devicesTable.disabledAt}, now())` })
    .where(and(eq(devicesTable.userId, userId), isNull(devicesTable.revokedAt)));
  // A device keeps its token, to hand in its queue and to learn that it must wipe.
  await db
    .delete(credentialsTable)
    .where(and(eq(credentialsTable.userId, userId), ne(credentialsTable.type, 'device')));
}

export const userHandlers: Handlers<operations> = {
  getTenant: read({ record: ({ actor }) => tenants.read(actor.tenantId) }),

  updateTenant: write({
    locks: ({ actor }) => tenants.byId(actor.tenantId),
    apply({ body, actor }, tenant) {
      const next = mergePatch(tenant, body);
      // The trail is how an owner checks on admins.
      if (actor.role !== 'owner' && (next.trailRetentionDays ?? null) !== tenant.trailRetentionDays)
        throw refusal('forbidden', 'Only an owner may change how long the trail is kept.');
      return next;
    },
  }),

  listUsers: list({ of: users }),

  getUser: read({ record: ({ params }) => users.read(params.userId) }),

  createUser: write({
    locks: ({ body, actor }) => ({ user: users.create(body.id), caller: users.read(actor.userId) }),
    prepare: ({ body, actor }) => hashPassword(body.password, actor.tenantId),
    apply({ body: { email, name = null, role = 'member' } }, { user, caller }, { prepared }) {
      checkRank(caller, [role]);
      return { user: newUser(user, { email, name, role, passwordHash: prepared }) };
    },
  }),

  updateUser: write({
    locks: ({ params, actor }) => ({
      user: users.byId(params.userId),
      caller: users.read(actor.userId),
    }),
    queryWhen: ({ body }) => body.disabled === true,
    query: (_, { user }, db) => disableAccessOf(user.id, db),
    apply({ body }, { user, caller }) {
      checkRank(caller, [user.role, body.role]);
      const next = mergePatch(user, body);
      // Enabling lets a provider's user come back as a new one. A password user has no way back in.
      const isRevived = user.disabled && !next.disabled && !isProvided(user);
      if (user.erasedAt && (next.name || next.role !== user.role || isRevived))
        throw violation('user_erased', 'This user was erased. Add a new one.');
      // This is also what keeps every tenant an owner.
      if (user.id === caller.id && (next.role !== user.role || next.disabled)) {
        throw violation('own_account', 'You cannot change your own role or disable yourself.');
      }
      return { user: next };
    },
  }),
};
