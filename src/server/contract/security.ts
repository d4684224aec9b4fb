import { isObject, type Permission } from '../../protocol/index.js';
import { ContractError } from './contract-error.js';
import type { Contract, OperationObject } from './document.js';
import { declaredPermissions, unknownPermission } from './roles.js';

/** Who may call an operation, by its `security`. */
export interface Security {
  /** No token is read. */
  public: boolean;
  /** A caller who has no token, or lacks the permissions, is served as the anonymous actor. */
  optionalToken: boolean;
  /** The caller needs all the permissions of any one of these. */
  permissions: Permission[][];
  /** Headers beside `Authorization` that may carry the token, in lower case. */
  tokenHeaders: string[];
}

interface Scheme {
  type?: string;
  scheme?: string;
  in?: string;
  name?: string;
}

const sendsBearerToken = ({ type, scheme }: Scheme) =>
  type === 'oauth2' ||
  type === 'openIdConnect' ||
  (type === 'http' && scheme?.toLowerCase() === 'bearer');

const tokenHeaderOf = (scheme: Scheme) =>
  scheme.type === 'apiKey' && scheme.in === 'header' ? scheme.name?.toLowerCase() : undefined;

/** Gives a function that reads an operation's `security`, or else the document's. */
export function securityReader(contract: Contract) {
  const known = declaredPermissions(contract);
  const schemes = contract.components?.securitySchemes ?? {};

  function scopesOf(requirement: Record<string, unknown>, id: string): Permission[] {
    const [name = '', second] = Object.keys(requirement);
    const refuse = (message: string) => new ContractError(requirement, message, second ?? name);
    if (second)
      throw refuse(
        `${id} needs both ${name} and ${second}, but a request has one token. Name one, or list them as alternatives.`,
      );
    if (!Object.hasOwn(schemes, name))
      throw refuse(`${id} names the security scheme "${name}", which securitySchemes lacks.`);
    if (!sendsBearerToken(schemes[name] as Scheme) && !tokenHeaderOf(schemes[name] as Scheme))
      throw refuse(
        `${id} names the security scheme "${name}", which Pawl cannot enforce. It reads a token from a header: use http with scheme bearer, oauth2, openIdConnect, or apiKey with in: header.`,
      );
    const scopes = requirement[name];
    if (!Array.isArray(scopes)) throw refuse(`${id}: ${name} must be a list of permissions.`);
    for (const scope of scopes)
      if (!known.has(scope)) throw refuse(unknownPermission(id, scope, known.keys()));
    return scopes;
  }

  return (operation: OperationObject): Security => {
    const id = operation.operationId ?? 'An operation';
    // The kernel's operations are about the caller's own account, or check their records themselves.
    const builtIn = operation['x-built-in'] === true;
    const unnamed: Permission[] = builtIn ? [] : ['pawl:general'];
    const declared = operation.security ?? (builtIn ? undefined : contract.security);
    const usual = { public: false, optionalToken: false, permissions: [unnamed], tokenHeaders: [] };
    if (declared === undefined) return usual;
    if (!Array.isArray(declared) || !declared.every(isObject))
      throw new ContractError(
        operation.security ? operation : contract,
        `${id}: security must be a list, such as [{ bearer: [approve] }].`,
        'security',
      );
    const permissions = declared
      .filter((requirement) => Object.keys(requirement).length > 0)
      .map((requirement) => scopesOf(requirement, id))
      .map((scopes) => (scopes.length > 0 ? scopes : unnamed));
    if (permissions.length === 0) return { ...usual, public: true, permissions: [[]] };
    const tokenHeaders = declared
      .flatMap(Object.keys)
      .flatMap((name) => tokenHeaderOf(schemes[name] as Scheme) ?? []);
    return {
      public: false,
      optionalToken: permissions.length < declared.length,
      permissions,
      tokenHeaders,
    };
  };
}
