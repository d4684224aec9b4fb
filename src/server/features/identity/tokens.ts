import { hash, randomBytes } from 'node:crypto';
import type { Blank } from '../../model/kind.js';
import type { Credential } from './kinds.js';

const dayMs = 86_400_000;
const lifetimesMs = { session: 14 * dayMs, device: 90 * dayMs, api_key: undefined };

export const tokenPrefix = 'pawl_';

export const tokenIn = (authorization = '') => /^bearer +(\S+)$/i.exec(authorization)?.[1];

export const mintToken = () => tokenPrefix + randomBytes(32).toString('base64url');

/** A token has 256 random bits, so a fast hash is enough. */
export const hashToken = (token: string) => hash('sha256', token, 'base64url');

export function newCredential(
  blank: Blank<Credential>,
  token: string,
  fields: Pick<Credential, 'userId' | 'type'> & Partial<Credential>,
): Credential {
  const lifetimeMs = lifetimesMs[fields.type];
  const expiresAt = lifetimeMs
    ? new Date(Date.parse(blank.createdAt) + lifetimeMs).toISOString()
    : null;
  return {
    deviceId: null,
    name: null,
    readOnly: false,
    permissions: null,
    expiresAt,
    suspendedAt: null,
    ...fields,
    ...blank,
    tokenHash: hashToken(token),
  };
}
