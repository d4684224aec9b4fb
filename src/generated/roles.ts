// Written by `pawl generate` from the OpenAPI files. Do not edit.
import type { RoleTable } from 'pawl/protocol';

declare module 'pawl/protocol' {
  interface RoleNames {
    "owner": true;
    "admin": true;
    "member": true;
  }
  interface PermissionNames {
    "pawl:general": true;
    "pawl:users": true;
  }
}

export const roleTable: RoleTable = {
  roles: {
    "owner": ["pawl:general","pawl:users"],
    "admin": ["pawl:general","pawl:users"],
    "member": ["pawl:general","pawl:users"],
  },
  deviceScopes: {
  },
};
