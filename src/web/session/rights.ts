import { type Permission, permissionsOf, type Role } from 'pawl/protocol';
import { useRecord, useStatus } from 'pawl/react';
import { roleTable } from 'pawl/roles';
import { pawl } from '../pawl.js';

// These only hide what would be refused. The server decides.

export const administers = (role: Role | undefined) => role === 'owner' || role === 'admin';

function useRole(): Role | undefined {
  const user = useStatus(pawl).identity?.user;
  // The role may have changed since the sign-in.
  return useRecord(pawl, 'users', user?.id ?? '').data?.role ?? user?.role;
}

export const useIsAdmin = () => administers(useRole());

export function useCan(permission: Permission): boolean {
  const [role = '', scope] = [useRole(), useStatus(pawl).identity?.scope];
  return permissionsOf(roleTable, { role, scope }).includes(permission);
}
