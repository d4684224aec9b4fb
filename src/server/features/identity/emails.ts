import type { operations } from '../../../protocol/generated/kernel.js';
import { violation } from '../../../protocol/index.js';
import type { Database } from '../../db/database.js';
import type { Context } from '../../model/context.js';
import { action, type Handlers } from '../../model/handlers.js';
import { endOtherSessions } from './accounts.js';
import { users } from './kinds.js';
import { confirmPassword } from './sessions.js';
import { checkRank } from './users.js';

/** Changes the email that a user signs in with, and ends their other sessions. */
export async function setEmail(context: Context, userId: string, email: string): Promise<void> {
  await context.write({
    name: 'setEmail',
    locks: { user: users.byId(userId), caller: users.peek(context.actor.userId) },
    query: (_, db) => endOtherSessions(context, userId, db),
    apply({ user, caller }) {
      if (caller && caller.id !== user.id) checkRank(caller, [user.role]);
      // With an email, the operator could give such a user a password, and a way past their provider.
      if (!user.email)
        throw violation('no_email', 'This user was erased, or signs in at an identity provider.');
      return { user: { ...user, email: email.toLowerCase() } };
    },
  });
}

export const emailHandlers = (db: Database): Handlers<operations> => ({
  changeEmail: action(async ({ body }, context) => {
    const user = await confirmPassword(db, context, body.currentPassword);
    await setEmail(context, user.id, body.email);
  }),

  setUserEmail: action(async ({ params, body, actor }, context) => {
    if (params.userId === actor.userId)
      throw violation(
        'own_account',
        'Change your own email with PUT /me/email, which asks for your password.',
      );
    await setEmail(context, params.userId, body.email);
  }),
});
