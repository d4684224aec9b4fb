import type { Role } from '../../protocol/index.js';
import { SetupError } from '../db/setup-error.js';
import type { Identify } from '../features/identity/external.js';
import { verifyWithJwks } from '../features/identity/jwks.js';
import { type Environment, environmentReader } from './settings.js';

function roleNamesIn(setting: string | undefined) {
  const pairs = setting?.split(',').map((pair) => {
    const [, role, theirs] = /^\s*([^=\s]+)\s*=\s*(\S.*?)\s*$/.exec(pair) ?? [];
    if (role) return [role, theirs];
    throw new SetupError('PAWL_JWT_ROLE_NAMES must look like cashier=Till staff,child=Kids.');
  });
  return Object.fromEntries(pairs ?? []);
}

/** The verifier that `PAWL_JWKS_URL` and its siblings describe, if any of them is set. */
export function jwksFromEnvironment(env: Environment = process.env): Identify | undefined {
  const { text, list, oneOf } = environmentReader(env);
  const [url, issuer, audience] = ['PAWL_JWKS_URL', 'PAWL_JWT_ISSUER', 'PAWL_JWT_AUDIENCE'].map(
    text,
  );
  const authorizedParties = list('PAWL_JWT_AUTHORIZED_PARTIES', 'client ids or origins', Boolean);
  const hasRecipient = !!audience || authorizedParties.length > 0;
  if (!url && !issuer && !hasRecipient) return undefined;
  if (!url || !issuer || !hasRecipient) {
    const missing = [
      !url && 'PAWL_JWKS_URL',
      !issuer && 'PAWL_JWT_ISSUER',
      !hasRecipient && 'PAWL_JWT_AUDIENCE or PAWL_JWT_AUTHORIZED_PARTIES',
    ];
    throw new SetupError(
      `Your own identity provider also needs ${missing.filter(Boolean).join(', and ')}.`,
    );
  }
  return verifyWithJwks({
    url,
    issuer,
    audience,
    authorizedParties,
    allowAnonymous: oneOf('PAWL_JWT_ANONYMOUS', ['refuse', 'allow']) === 'allow',
    tenantClaim: text('PAWL_JWT_TENANT_CLAIM'),
    roleClaim: text('PAWL_JWT_ROLE_CLAIM'),
    ownerRole: text('PAWL_JWT_OWNER_ROLE'),
    adminRole: text('PAWL_JWT_ADMIN_ROLE'),
    roleNames: roleNamesIn(text('PAWL_JWT_ROLE_NAMES')),
    defaultRole: text('PAWL_JWT_DEFAULT_ROLE') as Role | undefined,
  });
}
