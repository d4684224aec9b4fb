import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { refusal } from '../../../protocol/index.js';
import { SetupError } from '../../db/setup-error.js';
import { claimTexts } from './claims.js';
import { isIssuerTemplate, issuerFault } from './entra.js';
import type { Identify } from './external.js';
import { type RoleMapping, roleMapper } from './provider-roles.js';

export interface JwksOptions extends RoleMapping {
  /** The provider's `jwks_uri`. */
  url: string;
  /** For a multi-tenant Entra application, it has `{tenantid}` in it. */
  issuer: string;
  /** A value that `aud` must hold. Give this, `authorizedParties`, or both. */
  audience?: string;
  /** The token's `azp`, or else its `client_id`, must be one of these. */
  authorizedParties?: readonly string[];
  /** Admits tokens with `is_anonymous`, which anyone can get without an account. */
  allowAnonymous?: boolean;
  /** Without it, all of the issuer's users share one tenant. */
  tenantClaim?: string;
  /** It holds a string or a list of them. Without it, everyone is a member. */
  roleClaim?: string;
}

const invalid = (cause: string) => refusal('unauthenticated', `The token is not valid: ${cause}.`);

/** A claim that identifies someone. A list will do if it has one value. */
function singleClaim(claims: JWTPayload, name: string): string {
  const [text, ...others] = new Set(claimTexts(claims, name));
  if (!text) throw refusal('unauthenticated', `The token lacks the claim ${name}.`);
  if (others.length > 0) throw invalid(`its claim ${name} has several values, and needs just one`);
  return text;
}

/** What speaks against a token that its provider did sign, if anything. */
function claimsFault(claims: JWTPayload, { authorizedParties, allowAnonymous }: JwksOptions) {
  const party = claims.azp ?? claims.client_id;
  if (authorizedParties?.length && !authorizedParties.some((known) => known === party))
    return 'its "azp" or "client_id" claim names no authorised party';
  if (claims.is_anonymous && !allowAnonymous) return 'it is for an anonymous user';
  // Clerk's mark on a session that has steps left, such as setting up a second factor.
  if (claims.sts === 'pending') return 'its sign-in is not finished';
  return undefined;
}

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
  const { issuer, audience, tenantClaim, roleClaim } = options;
  const mapper = roleMapper(options);
  if (!issuer || !(audience || options.authorizedParties?.length))
    throw new SetupError('A JWKS needs an issuer, and an audience or authorised parties.');
  const keys = createRemoteJWKSet(checkedUrl(options.url));
  const keyFor: JWTVerifyGetKey = (header, token) =>
    keys(header, token).catch((cause) => {
      if (tokenFaults.some((fault) => cause instanceof fault)) throw cause;
      throw new Error('The JWKS cannot be read.', { cause });
    });
  const isTemplate = isIssuerTemplate(issuer);
  const rules = {
    issuer: isTemplate ? undefined : issuer,
    audience: audience || undefined,
    requiredClaims: ['exp'],
    clockTolerance: 5,
  };
  const keysNamed = (kid?: string) =>
    keys.jwks()?.keys.filter((key) => kid === undefined || key.kid === kid) ?? [];

  const identify: Identify = async (token) => {
    const { payload, protectedHeader } = await jwtVerify(token, keyFor, rules).catch((error) => {
      if (error instanceof errors.JWTExpired)
        throw refusal('token_expired', 'The token has expired. Sign in again.');
      if (!(error instanceof errors.JOSEError)) throw error;
      throw invalid(error.message);
    });
    const fault =
      (isTemplate && issuerFault(issuer, payload, keysNamed(protectedHeader.kid))) ||
      claimsFault(payload, options);
    if (fault) throw invalid(fault);
    const claimed = roleClaim ? claimTexts(payload, roleClaim) : [];
    return {
      issuer: payload.iss,
      tenant: singleClaim(payload, tenantClaim || 'iss'),
      user: singleClaim(payload, 'sub'),
      ...mapper.read(claimed ?? []),
      missingRoleClaim: claimed ? undefined : roleClaim,
      name: claimTexts(payload, 'name')?.[0] ?? claimTexts(payload, 'email')?.[0],
      issuedAt: payload.iat === undefined ? undefined : new Date(payload.iat * 1000),
    };
  };
  return Object.assign(identify, { roles: mapper.roles });
}
