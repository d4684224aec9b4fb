import type { Permission, RoleTable } from '../../protocol/index.js';
import { ContractError } from './contract-error.js';
import type { Contract } from './document.js';

const kernelPermissions: Record<Permission & `pawl:${string}`, string> = {
  'pawl:general': 'Call the operations that name no permission',
  'pawl:users': "See the tenant's other users",
};

/** Actors that are no users have these roles. */
const reservedRoles = ['system', 'anonymous'];
const adminRoles = ['owner', 'admin'];

/** Names go into SQL array literals unquoted, with `|` between them. */
const namePattern = /^[a-z][\w:./-]{0,99}$/i;

function checkName(at: object, name: string, what: string): void {
  if (namePattern.test(name)) return;
  const message = `"${name}" cannot name a ${what}. Begin with a letter, and use at most 100 letters, digits and _ : . / -`;
  throw new ContractError(at, message, name);
}

function section(contract: Contract, key: string, example: string): Record<string, unknown> {
  const declared = contract[key] ?? {};
  if (typeof declared === 'object' && !Array.isArray(declared)) return declared as never;
  throw new ContractError(contract, `${key} must be a map, such as { ${example} }.`, key);
}

interface OAuthScheme {
  flows?: Record<string, { scopes?: Record<string, unknown> }>;
}

/** Each permission with its description: the kernel's, `x-permissions`, and OAuth 2 schemes' scopes. */
export function declaredPermissions(contract: Contract): Map<string, string> {
  const schemes = Object.values(contract.components?.securitySchemes ?? {}) as OAuthScheme[];
  const groups = [
    ...schemes.flatMap(({ flows }) => Object.values(flows ?? {}).map((flow) => flow.scopes ?? {})),
    section(contract, 'x-permissions', 'approve: Approve a report'),
  ];
  const permissions = new Map<string, string>(Object.entries(kernelPermissions));
  for (const group of groups) {
    for (const [name, description] of Object.entries(group)) {
      checkName(group, name, 'permission');
      if (name.startsWith('pawl:'))
        throw new ContractError(group, `Only the kernel's permissions begin with "pawl:".`, name);
      if (typeof description !== 'string')
        throw new ContractError(group, `The permission ${name} needs a description.`, name);
      permissions.set(name, description);
    }
  }
  return permissions;
}

export const unknownPermission = (asker: string, name: unknown, known: Iterable<string>) =>
  `${asker} names the permission "${name}", which x-permissions does not declare. There are: ${[...known].join(', ')}.`;

function namesAt(at: Record<string, unknown>, key: string, asker: string): string[] {
  const names = Object.hasOwn(at, key) ? at[key] : [];
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return names;
  throw new ContractError(at, `${asker} must be a list of permissions.`, key);
}

/** Reads `x-roles` and `x-device-scopes`, and refuses any name that is not declared. */
export function readRoles(contract: Contract): RoleTable {
  const all = [...declaredPermissions(contract).keys()] as Permission[];
  const declared = section(contract, 'x-roles', 'supervisor: [member, approve]');
  const scopes = section(contract, 'x-device-scopes', 'regionId: [inspect]');
  const own = Object.keys(declared).filter((name) => name !== 'member');
  const includable = [...own, 'member'];
  for (const name of includable) {
    checkName(declared, name, 'role');
    const fault =
      (adminRoles.includes(name) && 'has every permission already') ||
      (reservedRoles.includes(name) && 'is reserved') ||
      (all.includes(name as Permission) && 'is the name of a permission too');
    if (fault) throw new ContractError(declared, `The role "${name}" ${fault}.`, name);
  }

  /** `trail` holds the roles that led here, each by including the next. */
  function expand(at: typeof declared, key: string, trail: string[]): Permission[] {
    const asker = `${at === declared ? 'x-roles' : 'x-device-scopes'}.${key}`;
    const held = namesAt(at, key, asker).flatMap((name) => {
      if (all.includes(name as Permission)) return [name];
      if (adminRoles.includes(name))
        throw new ContractError(at, `${asker} cannot include ${name}. List permissions.`, key);
      if (!includable.includes(name))
        throw new ContractError(at, unknownPermission(asker, name, all), key);
      if (trail.includes(name))
        throw new ContractError(at, `The role "${name}" includes itself.`, key);
      return expand(declared, name, [...trail, name]);
    });
    if (at === declared && key === 'member') held.push(...Object.keys(kernelPermissions));
    return all.filter((name) => held.includes(name));
  }

  return {
    roles: Object.fromEntries([
      ...adminRoles.map((name) => [name, all]),
      ...includable.map((name) => [name, expand(declared, name, [name])]),
    ]),
    deviceScopes: Object.fromEntries(
      Object.keys(scopes).map((key) => [key, expand(scopes, key, [])]),
    ),
  };
}
