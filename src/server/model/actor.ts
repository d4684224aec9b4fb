import { NIL } from 'uuid';

export type Role = 'owner' | 'admin' | 'member';

/** Narrows a device to the records whose scope columns hold these values. */
export type Scope = Readonly<Record<string, string>>;

/** Who a request or job acts as. */
export interface Actor {
  readonly tenantId: string;
  readonly userId: string;
  /** `system` is the server's own code, which sees every record of the tenant. */
  readonly role: Role | 'system';
  /** `session` is the user's own sign-in. */
  readonly via: 'session' | 'api_key' | 'device' | 'system';
  readonly credentialId: string | null;
  readonly deviceId: string | null;
  readonly scope: Scope | null;
  readonly readOnly: boolean;
}

export const systemActor = (tenantId: string): Actor => ({
  tenantId,
  userId: NIL,
  role: 'system',
  via: 'system',
  credentialId: null,
  deviceId: null,
  scope: null,
  readOnly: false,
});

export const isAdmin = (actor: Pick<Actor, 'role'>) => actor.role !== 'member';

/** Actors with one key see the same rows under row-level security, so they can share a transaction. */
export const tenancyKey = ({ tenantId, scope }: Actor) =>
  scope ? tenantId + JSON.stringify(scope) : tenantId;

/** Within one tenancy, actors with one key pass the same visibility rules. */
export const viewerKey = (actor: Actor) => actor.userId + actor.role;
