import { eq } from 'drizzle-orm';
import type { operations } from '../../../protocol/generated/kernel.js';
import { notFound, violation } from '../../../protocol/index.js';
import { can } from '../../model/actor.js';
import { type Handlers, list, read, write } from '../../model/handlers.js';
import { type Credential, credentials } from './kinds.js';
import { credentialsTable } from './tables.js';
import { mintToken, newCredential } from './tokens.js';

function asApiKey(credential: Credential): Credential {
  if (credential.type !== 'api_key') throw notFound();
  return credential;
}

export const apiKeyHandlers: Handlers<operations> = {
  listApiKeys: list({ of: credentials, where: () => eq(credentialsTable.type, 'api_key') }),

  getApiKey: read({
    record: ({ params }) => credentials.read(params.apiKeyId),
    query: async (_, key) => credentials.present(asApiKey(key)),
  }),

  createApiKey: write({
    locks: ({ body }) => credentials.create(body.id),
    prepare: async () => mintToken(),
    apply({ actor, body }, key, { prepared, now }) {
      const { name, readOnly = false, permissions = null, expiresAt = null } = body;
      const lacked = permissions?.findIndex((name) => !can(actor, name)) ?? -1;
      if (lacked >= 0) {
        const detail = `You do not have the permission ${permissions?.[lacked]} yourself.`;
        throw violation('permission_not_held', detail, `/permissions/${lacked}`);
      }
      if (expiresAt && expiresAt <= now)
        throw violation('already_expired', 'expiresAt lies in the past.', '/expiresAt');
      return newCredential(key, prepared, {
        userId: actor.userId,
        type: 'api_key',
        name,
        readOnly,
        permissions,
        expiresAt,
      });
    },
    respond: (_, key, { prepared }) => ({ ...credentials.present(key), token: prepared }),
  }),

  resumeApiKey: write({
    locks: ({ params }) => credentials.byId(params.apiKeyId),
    apply: (_, key) => ({ ...asApiKey(key), suspendedAt: null }),
  }),

  deleteApiKey: write({
    locks: ({ params }) => credentials.byId(params.apiKeyId),
    apply: (_, key) => asApiKey(key) && null,
  }),
};
