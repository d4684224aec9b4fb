import type { RoleTable } from '../../../protocol/index.js';
import { arrayOf, type Statement } from '../../db/database.js';
import { withPermissions } from '../../model/actor.js';

export type Fault = 'revoked' | 'handingIn' | 'mustWipe' | 'disabled' | 'expired' | 'suspended';

/** A token's actor as JSON, and what bars it. */
export type TokenState = [actorJson: string, fault: Fault | null];

export const actorFrom = (roles: RoleTable, actorJson: string) =>
  withPermissions(roles, JSON.parse(actorJson));

// A revoke outranks the rest, so that a lost device is told to wipe however late it calls.
const text = `
  select wanted.hash, found.* from unnest($1::text[]) as wanted (hash), lateral (
    select json_build_object('tenantId', c.tenant_id, 'userId', c.user_id, 'role', u.role, 'via', c.type,
        'credentialId', c.id, 'deviceId', c.device_id, 'scope', d.scope, 'readOnly', c.read_only,
        'narrowedTo', c.permissions)::text,
      case when d.revoked_at is not null then 'revoked'
        when d.disabled_at is not null then case when c.expires_at <= now() + interval '1 ms' then 'mustWipe' else 'handingIn' end
        when u.disabled then 'disabled'
        when c.expires_at <= now() + interval '1 ms' then 'expired' when c.suspended_at is not null then 'suspended' end
    from pawl.credentials as c
    cross join lateral (select * from pawl.users where id = c.user_id and tenant_id = c.tenant_id limit 1) as u
    left join lateral (select * from pawl.devices where id = c.device_id and tenant_id = c.tenant_id limit 1) as d on true
    where c.token_hash = wanted.hash limit 1) as found`;

/** It runs under the server's own login, so before `enter`. */
export const lookUpTokens = (
  hashes: readonly string[],
  found: (states: ReadonlyMap<string, TokenState>) => void,
): Statement => ({
  text,
  values: [arrayOf([...new Set(hashes)])],
  read: (rows: [string, ...TokenState][]) =>
    found(new Map(rows.map(([hash, actorJson, fault]) => [hash, [actorJson, fault]]))),
});
