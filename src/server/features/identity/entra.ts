import type { JWK, JWTPayload } from 'jose';
import { isUuid } from '../../model/refs.js';

/** Where the issuer of a multi-tenant Microsoft Entra application has the directory's id. */
const placeholder = '{tenantid}';

/** Every personal Microsoft account has this `tid`, so strangers would share a tenant. */
const personalAccounts = '9188040d-6c67-4c5b-b112-36a304b66dad';

export const isIssuerTemplate = (issuer: string) => issuer.includes(placeholder);

/** What is wrong with a token's issuer, if anything. `keys` are those that may have signed it. */
export function issuerFault(
  template: string,
  { iss, tid }: JWTPayload,
  keys: readonly (JWK & { issuer?: string })[],
): string | undefined {
  if (!isUuid(tid)) return 'its "tid" claim is not a GUID';
  const matches = (issuer: string) => issuer.replace(placeholder, tid) === iss;
  if (!matches(template)) return 'its "iss" claim does not match its "tid" claim';
  // One key set serves all directories, and a key may be limited to one of them.
  if (keys.length === 0 || !keys.every((key) => matches(key.issuer ?? template)))
    return 'its key belongs to another issuer';
  if (tid.toLowerCase() === personalAccounts) return 'it is for a personal Microsoft account';
  return undefined;
}
