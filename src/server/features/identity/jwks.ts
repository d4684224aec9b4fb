import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { refusal } from '../../../protocol/index.js';
import { SetupError } from '../../db/setup-error.js';
import type { Identify } from './external.js';

export interface JwksOptions {
  /** The provider's `jwks_uri`. */
  url: string;
  issuer: string;
  audience: string;
  /** Without it, all of the issuer's users share one tenant. */
  tenantClaim?: string;
  /** It holds a string or a list of them. Without it, everyone is a member. */
  roleClaim?: string;
  /** The provider's names for the two roles. The defaults are `owner` and `admin`. */
  ownerRole?: string;
  adminRole?: string;
}

/** A claim's own name may hold dots, as a URL does. Otherwise they lead into objects. */
const claimAt = (claims: JWTPayload, name: string): unknown =>
  claims[name] ??
  name.split('.').reduce<unknown>((node, key) => (node as JWTPayload | undefined)?.[key], claims);

const textOf = (claim: unknown) =>
  (typeof claim === 'string' && claim) || (Number.isSafeInteger(claim) ? String(claim) : undefined);

/** Whoever can change the keys on their way can sign in as anyone. */
function checkedUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const loopback = ['localhost', '127.0.0.1', '[::1]'].includes(url?.hostname ?? '');
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && loopback)) return url;
  throw new SetupError('The URL of a JWKS must be https, or http on loopback.');
}

/** Of what a key's lookup throws, only these are the token's fault. */
const tokenFaults = [
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
  errors.JOSENotSupported,
];

/** Gives an `authenticate` that verifies JWTs against a provider's published keys. */
export function verifyWithJwks(options: JwksOptions): Identify {
  const {
    issuer,
    audience,
    tenantClaim,
    roleClaim,
    ownerRole = 'owner',
    adminRole = 'admin',
  } = options;
  if (!issuer || !audience) throw new SetupError('A JWKS needs an issuer and an audience.');
  const keys = createRemoteJWKSet(checkedUrl(options.url));
  const keyFor: JWTVerifyGetKey = (header, token) =>
    keys(header, token).catch((cause) => {
      if (tokenFaults.some((fault) => cause instanceof fault)) throw cause;
      throw new Error('The JWKS cannot be read.', { cause });
    });
  const rules = { issuer, audience, requiredClaims: ['exp'], clockTolerance: 5 };

  return async (token) => {
    const { payload } = await jwtVerify(token, keyFor, rules).catch((error) => {
      if (error instanceof errors.JWTExpired)
        throw refusal('token_expired', 'The token has expired. Sign in again.');
      if (!(error instanceof errors.JOSEError)) throw error;
      throw refusal('unauthenticated', `The token is not valid: ${error.message}.`);
    });
    const required = (name: string) => {
      const text = textOf(claimAt(payload, name));
      if (text) return text;
      throw refusal('unauthenticated', `The token lacks the claim ${name}.`);
    };
    const roles = [roleClaim ? claimAt(payload, roleClaim) : []].flat();
    return {
      issuer,
      tenant: tenantClaim ? required(tenantClaim) : issuer,
      user: required('sub'),
      role: roles.includes(ownerRole) ? 'owner' : roles.includes(adminRole) ? 'admin' : 'member',
      name: textOf(payload.name) ?? textOf(payload.email),
      issuedAt: payload.iat === undefined ? undefined : new Date(payload.iat * 1000),
    };
  };
}
