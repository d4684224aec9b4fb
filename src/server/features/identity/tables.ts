import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Role } from '../../../protocol/index.js';
import type { Scope } from '../../model/actor.js';
import { instant, recordColumns, recordKeys } from '../../model/columns.js';
import { pawl } from '../../schema/tables.js';

export const tenantsTable = pawl.table(
  'tenants',
  {
    ...recordColumns(),
    name: text('name').notNull(),
    offlineLimitHours: integer('offline_limit_hours').notNull(),
    /** Null keeps the trail for ever. */
    trailRetentionDays: integer('trail_retention_days'),
  },
  (t) => recordKeys(t),
);

export const usersTable = pawl.table(
  'users',
  {
    ...recordColumns(),
    /** In lower case. It finds the tenant at sign-in, so it is unique on the server. */
    email: text('email'),
    name: text('name'),
    role: text('role').$type<Role>().notNull(),
    /** When an identity provider issued the token that gave the role. */
    roleIssuedAt: instant('role_issued_at'),
    passwordHash: text('password_hash'),
    disabled: boolean('disabled').notNull(),
    /** An erased user's row stays, without a name or an email, so that their devices learn to wipe. */
    erasedAt: instant('erased_at'),
  },
  (t) => [...recordKeys(t), uniqueIndex('users_email').on(t.email)],
);

export const devicesTable = pawl.table(
  'devices',
  {
    ...recordColumns(),
    userId: uuid('user_id').notNull(),
    name: text('name').notNull(),
    scope: jsonb('scope').$type<Scope>(),
    /** Forgotten at the revoke, after which nothing that the device sealed can be opened again. */
    vaultKey: text('vault_key'),
    revokedAt: instant('revoked_at'),
    /** When its user was disabled. From then on it can only hand in its queue. */
    disabledAt: instant('disabled_at'),
    /** What its hand-in has made the server store. */
    handedInBytes: integer('handed_in_bytes'),
    lastAcknowledgedSeq: bigint('last_acknowledged_seq', { mode: 'number' }).notNull(),
    lastSyncAt: instant('last_sync_at'),
    lastBacklog: integer('last_backlog'),
    /** No later mutation of the device counts as made before this. */
    lastMadeAt: instant('last_made_at'),
    /** The mutation at the head of its queue that has failed, and how often its handler crashed. */
    crashingId: uuid('crashing_id'),
    crashes: integer('crashes').notNull(),
    /** When that mutation first met the outage of a service that its handler calls. */
    stalledSince: instant('stalled_since'),
  },
  (t) => [...recordKeys(t), index('devices_by_user').on(t.userId)],
);

export const credentialsTable = pawl.table(
  'credentials',
  {
    ...recordColumns(),
    userId: uuid('user_id').notNull(),
    type: text('type').$type<'session' | 'api_key' | 'device'>().notNull(),
    tokenHash: text('token_hash').notNull(),
    deviceId: uuid('device_id'),
    name: text('name'),
    readOnly: boolean('read_only').notNull(),
    /** An API key has at most these of its user's permissions. */
    permissions: jsonb('permissions').$type<readonly string[]>(),
    expiresAt: instant('expires_at'),
    /** A restore suspends every API key, until an admin resumes it. */
    suspendedAt: instant('suspended_at'),
  },
  (t) => [
    ...recordKeys(t),
    uniqueIndex('credentials_token').on(t.tokenHash),
    index('credentials_by_user').on(t.userId),
  ],
);

/** Attempts per key in a fixed window. It belongs to no tenant, and requests have no grant on it. */
export const attemptsTable = pawl.table('attempts', {
  key: text('key').primaryKey(),
  count: integer('count').notNull(),
  endsAt: instant('ends_at').notNull(),
});
