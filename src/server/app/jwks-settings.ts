import { SetupError } from '../db/setup-error.js';
import type { Identify } from '../features/identity/external.js';
import { verifyWithJwks } from '../features/identity/jwks.js';
import { type Environment, environmentReader } from './settings.js';

/** The verifier that `PAWL_JWKS_URL` and its siblings describe, if any of them is set. */
export function jwksFromEnvironment(env: Environment = process.env): Identify | undefined {
  const { text } = environmentReader(env);
  const names = ['PAWL_JWKS_URL', 'PAWL_JWT_ISSUER', 'PAWL_JWT_AUDIENCE'];
  const [url, issuer, audience] = names.map(text);
  if (!url && !issuer && !audience) return undefined;
  if (!url || !issuer || !audience)
    throw new SetupError(
      `Your own identity provider also needs ${names.filter((name) => !text(name)).join(' and ')}.`,
    );
  return verifyWithJwks({
    url,
    issuer,
    audience,
    tenantClaim: text('PAWL_JWT_TENANT_CLAIM'),
    roleClaim: text('PAWL_JWT_ROLE_CLAIM'),
    ownerRole: text('PAWL_JWT_OWNER_ROLE'),
    adminRole: text('PAWL_JWT_ADMIN_ROLE'),
  });
}
