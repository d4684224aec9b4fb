import type { Role } from '../../../protocol/index.js';

/** How the values of a provider's role claim become roles. */
export interface RoleMapping {
  /** The provider's names for the two roles. The defaults are `owner` and `admin`. */
  ownerRole?: string;
  adminRole?: string;
  /** The provider's name for any role, such as `{ supervisor: 'Field leads' }`. The default is its own. */
  roleNames?: Partial<Record<Role, string>>;
  /** For a user who has none of the roles. Without it they are a member. */
  defaultRole?: Role;
}

export function roleMapper({ ownerRole, adminRole, roleNames, defaultRole }: RoleMapping) {
  const renamed = Object.entries({ owner: ownerRole, admin: adminRole, ...roleNames }).filter(
    ([, theirs]) => theirs !== undefined,
  );
  const ours = renamed.map(([role]) => role);
  return {
    /** The roles that the settings name. */
    roles: defaultRole ? [...ours, defaultRole] : ours,
    /** Once a role has another name, its own name in a claim no longer gives it. */
    read(claimed: readonly string[]) {
      const role = [
        ...renamed.filter(([, theirs]) => claimed.includes(theirs as string)).map(([role]) => role),
        ...claimed.filter((name) => !ours.includes(name)),
      ];
      return { role, defaultRole };
    },
  };
}
