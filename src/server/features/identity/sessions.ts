import type { operations } from '../../../protocol/generated/kernel.js';
import { refusal } from '../../../protocol/index.js';
import type { Database } from '../../db/database.js';
import { type ActionContext, action, type Handlers, write } from '../../model/handlers.js';
import { createTenant, findAccount, setPassword, userActor } from './accounts.js';
import { type Credential, credentials, tenants, type User, users } from './kinds.js';
import { passwordMatches } from './passwords.js';
import { countAttempt, passwordAllowances } from './throttle.js';
import { mintToken, newCredential } from './tokens.js';

const wrongCredentials = () =>
  refusal('invalid_credentials', 'The email or the password is wrong.');

const signedIn = (
  tenantId: string,
  { token, user, session }: { token: string; user: User; session: Credential },
) => ({
  token,
  expiresAt: session.expiresAt as string,
  tenantId,
  user: users.present(user),
});

/** For a change that a stolen session alone must not make. Gives the caller's user. */
export async function confirmPassword(
  db: Database,
  { actor, address, load }: ActionContext,
  password: string,
) {
  const refund = await countAttempt(db, passwordAllowances(actor.userId, address));
  const user = await load(users.read(actor.userId));
  if (!(await passwordMatches(password, user.passwordHash, actor.tenantId)))
    throw refusal('forbidden', 'The current password is wrong.');
  await refund();
  return user;
}

export const sessionHandlers = (
  db: Database,
  settings: { signup: 'open' | 'closed'; rateLimit: boolean },
): Handlers<operations> => ({
  signUp: action(async ({ body }, context) => {
    if (settings.signup !== 'open') {
      throw refusal(
        'signup_closed',
        'Ask an admin for an account, or start the server with PAWL_SIGNUP=open.',
      );
    }
    if (settings.rateLimit) await countAttempt(db, { [`sign-up from ${context.address}`]: 100 });
    const created = await createTenant(context, body);
    return signedIn(created.actor.tenantId, created);
  }),

  signIn: action(async ({ body: { email, password } }, context) => {
    const refund = await countAttempt(db, passwordAllowances(email.toLowerCase(), context.address));
    const account = await findAccount(db, email);
    if (!(await passwordMatches(password, account?.passwordHash, context.address)) || !account)
      throw wrongCredentials();
    const token = mintToken();
    const records = await context.as(userActor(account.tenantId, account)).write({
      name: 'signIn',
      locks: { session: credentials.create(), user: users.read(account.id) },
      apply({ session, user }) {
        // Under the lock, because the password may have changed while it was being checked.
        if (user.disabled || user.passwordHash !== account.passwordHash) throw wrongCredentials();
        return { session: newCredential(session, token, { userId: user.id, type: 'session' }) };
      },
    });
    await refund();
    return signedIn(account.tenantId, { token, ...records });
  }),

  signOut: write({
    locks: ({ actor }) => ({
      credential: actor.credentialId ? credentials.find(actor.credentialId) : undefined,
    }),
    apply({ actor }, { credential }, { now }) {
      if (actor.via === 'api_key')
        throw refusal('forbidden', 'An API key does not sign out. Delete it instead.');
      // A device's token stays known, so that its holder can still be told of a revoke.
      return { credential: credential?.deviceId ? { ...credential, expiresAt: now } : null };
    },
  }),

  getMe: action(async ({ actor }, { load }) => {
    const [user, tenant] = await Promise.all([
      load(users.read(actor.userId)),
      load(tenants.read(actor.tenantId)),
    ]);
    const { via, deviceId, scope, permissions } = actor;
    return {
      user: users.present(user),
      tenant: tenants.present(tenant),
      via,
      deviceId,
      scope,
      permissions,
    };
  }),

  changePassword: action(async ({ body }, context) => {
    const user = await confirmPassword(db, context, body.currentPassword);
    await setPassword(context, user.id, body.password);
  }),
});
