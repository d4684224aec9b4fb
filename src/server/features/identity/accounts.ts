import { and, eq, gt, ne, sql } from 'drizzle-orm';
import { NIL } from 'uuid';
import { mintId, type Role } from '../../../protocol/index.js';
import { type Database, rowsOf } from '../../db/database.js';
import type { Db } from '../../db/transaction.js';
import { type Actor, systemActor } from '../../model/actor.js';
import type { Context } from '../../model/context.js';
import type { Blank, RecordOfKind } from '../../model/kind.js';
import { credentials, tenants, type User, users } from './kinds.js';
import { hashPassword } from './passwords.js';
import { credentialsTable } from './tables.js';
import { mintToken, newCredential } from './tokens.js';

/** It gets its permissions from `context.as` or `withPermissions`. */
export const userActor = (tenantId: string, user: { id: string; role: Role }): Actor => ({
  ...systemActor(tenantId),
  userId: user.id,
  role: user.role,
  via: 'session',
});

export interface Account extends Pick<User, 'id' | 'role' | 'passwordHash' | 'disabled'> {
  tenantId: string;
}

/** Looks across tenants, so it runs as the server's own login. */
export async function findAccount(db: Database, email: string): Promise<Account | undefined> {
  const [account] = await rowsOf<Account>(db, {
    text: `select id, tenant_id as "tenantId", role, password_hash as "passwordHash", disabled
      from pawl.users where email = $1`,
    values: [email.toLowerCase()],
    named: true,
  });
  return account;
}

type Tenant = RecordOfKind<typeof tenants>;

export const newTenant = (blank: Blank<Tenant>, name: string): Tenant => ({
  ...blank,
  name,
  offlineLimitHours: 24,
  trailRetentionDays: null,
});

export const newUser = (
  blank: Blank<User>,
  { email, ...fields }: Pick<User, 'role' | 'passwordHash' | 'name'> & { email: string },
): User => ({
  ...blank,
  ...fields,
  email: email.toLowerCase(),
  roleIssuedAt: null,
  disabled: false,
  erasedAt: null,
});

export interface NewTenant {
  tenantName: string;
  email: string;
  password: string;
}

/** Creates a tenant with its owner, signed in. */
export async function createTenant(
  context: Context,
  { tenantName, email, password }: NewTenant,
  tenantId = mintId(),
) {
  const [passwordHash, token] = [await hashPassword(password, context.actor.tenantId), mintToken()];
  const actor = userActor(tenantId, { id: mintId(), role: 'owner' });
  const { user, session } = await context.as(actor).write({
    name: 'signUp',
    locks: {
      tenant: tenants.create(actor.tenantId),
      user: users.create(actor.userId),
      session: credentials.create(),
    },
    apply: ({ tenant, user, session }) => ({
      tenant: newTenant(tenant, tenantName),
      user: newUser(user, { email, name: null, role: 'owner', passwordHash }),
      session: newCredential(session, token, { userId: user.id, type: 'session' }),
    }),
  });
  return { actor, token, user, session };
}

/** All but the caller's own. */
export function endOtherSessions({ actor }: Context, userId: string, db: Db) {
  const { id, type, userId: owner } = credentialsTable;
  return db
    .delete(credentialsTable)
    .where(and(eq(owner, userId), eq(type, 'session'), ne(id, actor.credentialId ?? NIL)));
}

/** Sets a password and ends the user's other sessions. */
export async function setPassword(context: Context, userId: string, password: string) {
  const passwordHash = await hashPassword(password, context.actor.tenantId);
  await context.write({
    name: 'setPassword',
    locks: users.byId(userId),
    query: (_, db) => endOtherSessions(context, userId, db),
    apply: (user) => ({ ...user, passwordHash }),
  });
}

/** For an account that may be in the wrong hands: sets a password, and ends all of the user's tokens. */
export async function resetPassword(context: Context, userId: string, password: string) {
  const passwordHash = await hashPassword(password, context.actor.tenantId);
  const { type, userId: owner, expiresAt } = credentialsTable;
  await context.write({
    name: 'resetPassword',
    locks: users.byId(userId),
    async query(_, db) {
      await db.delete(credentialsTable).where(and(eq(owner, userId), ne(type, 'device')));
      // Only device tokens are left. A device whose token has expired keeps its work, and asks for a sign-in.
      await db
        .update(credentialsTable)
        .set({ expiresAt: sql`now()` })
        .where(and(eq(owner, userId), gt(expiresAt, sql`now()`)));
    },
    apply: (user) => ({ ...user, passwordHash }),
  });
}
