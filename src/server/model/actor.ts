import { NIL } from 'uuid';
import { type Permission, permissionsOf, type Role, type RoleTable } from '../../protocol/index.js';

/** Narrows a device to the records whose scope columns hold these values. */
export type Scope = Readonly<Record<string, string>>;

/** Who a request or job acts as. */
export interface Actor {
  readonly tenantId: string;
  readonly userId: string;
  /** `system` is the server's own code, which sees every record of the tenant. */
  readonly role: Role | 'system' | 'anonymous';
  /** Those of the role, less what an API key or a device's scope leaves out. Ask with `can`. */
  readonly permissions: readonly Permission[];
  /** The permissions that an API key is narrowed to. */
  readonly narrowedTo: readonly string[] | null;
  /** `session` is the user's own sign-in. */
  readonly via: 'session' | 'api_key' | 'device' | 'system' | 'anonymous';
  readonly credentialId: string | null;
  readonly deviceId: string | null;
  readonly scope: Scope | null;
  readonly readOnly: boolean;
}

const none: readonly Permission[] = Object.freeze([]);

export const systemActor = (tenantId: string): Actor => ({
  tenantId,
  userId: NIL,
  role: 'system',
  permissions: none,
  narrowedTo: null,
  via: 'system',
  credentialId: null,
  deviceId: null,
  scope: null,
  readOnly: false,
});

/** A caller without a token. It is in no tenant, and has no permission. */
export const anonymousActor: Actor = { ...systemActor(NIL), role: 'anonymous', via: 'anonymous' };

/** An actor's permissions follow from its other fields, so whoever makes one need not know them. */
export const withPermissions = (roles: RoleTable, actor: Actor): Actor => ({
  ...actor,
  permissions: permissionsOf(roles, actor),
});

export const can = ({ role, permissions }: Actor, permission: Permission) =>
  role === 'system' || permissions.includes(permission);

/** A narrowed API key is no admin, whoever its user is. */
export const isAdmin = ({ role, narrowedTo }: Pick<Actor, 'role'> & Partial<Actor>) =>
  (role === 'owner' || role === 'admin' || role === 'system') && !narrowedTo;

/** Actors with one key see the same rows under row-level security, so they can share a transaction. */
export const tenancyKey = ({ tenantId, scope }: Actor) =>
  scope ? tenantId + JSON.stringify(scope) : tenantId;

/** Within one tenancy, actors with one key pass the same visibility rules. */
export const viewerKey = (actor: Actor) =>
  `${actor.userId}${actor.role} ${isAdmin(actor)} ${actor.permissions}`;
