// Written by `pawl generate` from the OpenAPI files. Do not edit.
import type { RoleTable } from 'pawl/protocol';

declare module 'pawl/protocol' {
  interface RoleNames {
    "owner": true;
    "admin": true;
    "child": true;
    "cashier": true;
    "member": true;
  }
  interface PermissionNames {
    "pawl:general": true;
    "pawl:users": true;
    "trips:use": true;
    "household:use": true;
    "points:set": true;
    "till:use": true;
    "cards:exceed-limit": true;
  }
}

export const roleTable: RoleTable = {
  roles: {
    "owner": ["pawl:general","pawl:users","trips:use","household:use","points:set","till:use","cards:exceed-limit"],
    "admin": ["pawl:general","pawl:users","trips:use","household:use","points:set","till:use","cards:exceed-limit"],
    "child": ["pawl:users","trips:use","household:use"],
    "cashier": ["till:use"],
    "member": ["pawl:general","pawl:users","trips:use","household:use","points:set","till:use"],
  },
  deviceScopes: {
    "legalEntityId": ["till:use","cards:exceed-limit"],
  },
};
