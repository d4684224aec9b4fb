import { refusal } from './problems.js';

/** The roles that every contract has. `pawl generate` adds a contract's own, in `roles.ts`. */
export interface RoleNames {
  owner: true;
  admin: true;
  member: true;
}

/** The same, for permissions. */
export interface PermissionNames {
  'pawl:general': true;
  'pawl:users': true;
}

export type Role = keyof RoleNames;

export type Permission = keyof PermissionNames;

/** A contract's `x-roles` and `x-device-scopes`, with every role expanded into its permissions. */
export interface RoleTable {
  /** From `owner` and `admin`, through the contract's own roles in their order, to `member`. */
  readonly roles: Readonly<Record<string, readonly Permission[]>>;
  /** The most that a device keeps, if its scope has this key. */
  readonly deviceScopes: Readonly<Record<string, readonly Permission[]>>;
}

interface Holder {
  readonly role: string;
  /** A device's scope. */
  readonly scope?: Readonly<Record<string, string>> | null;
  /** The permissions that an API key is narrowed to. */
  readonly narrowedTo?: readonly string[] | null;
}

const none: readonly Permission[] = Object.freeze([]);

const entryOf = (table: RoleTable['roles'], name: string) =>
  Object.hasOwn(table, name) ? table[name] : undefined;

const narrow = (held: readonly Permission[], most: readonly string[] | null | undefined) =>
  most ? held.filter((name) => most.includes(name)) : held;

/** What a token may do. A role that the table lacks has no permission. */
export function permissionsOf(table: RoleTable, { role, scope, narrowedTo }: Holder) {
  let held = narrow(entryOf(table.roles, role) ?? none, narrowedTo);
  for (const key in scope) held = narrow(held, entryOf(table.deviceScopes, key));
  return held;
}

/** `action` begins the message: "Setting points". */
export const missingPermission = (permission: Permission, action: string) =>
  refusal('forbidden', `${action} needs the permission ${permission}.`);
