import { sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { refusal } from '../../../protocol/index.js';
import { defineKind, type RecordOfKind, type Viewer } from '../../model/kind.js';
import { credentialsTable, devicesTable, tenantsTable, usersTable } from './tables.js';

const ownOrAdmin = (userId: PgColumn) => (viewer: Viewer) =>
  sql`${userId} = ${viewer.userId} or ${viewer.isAdmin}`;

export const tenants = defineKind({
  name: 'tenants',
  table: tenantsTable,
  present: ({ id, name, offlineLimitHours, trailRetentionDays }) => ({
    id,
    name,
    offlineLimitHours,
    trailRetentionDays,
  }),
});

export const users = defineKind({
  name: 'users',
  table: usersTable,
  visibleTo: (viewer) => sql`${usersTable.id} = ${viewer.userId} or ${viewer.can('pawl:users')}`,
  personal: ['name', 'email'],
  untrailed: ['passwordHash'],
  duplicates: {
    users_email: () => refusal('already_exists', 'This email already has an account.'),
  },
  present: ({ id, email, name, role, disabled, erasedAt, createdAt }) => ({
    id,
    email,
    name,
    role,
    disabled,
    erasedAt,
    createdAt,
  }),
});

export const devices = defineKind({
  name: 'devices',
  table: devicesTable,
  visibleTo: ownOrAdmin(devicesTable.userId),
  untrailed: ['vaultKey', 'crashes'],
  // Every push updates its device.
  stamped: false,
  present: ({
    vaultKey,
    lastMadeAt,
    crashingId,
    crashes,
    stalledSince,
    handedInBytes,
    ordinal,
    updatedAt,
    ...shown
  }) => shown,
});

export const credentials = defineKind({
  name: 'credentials',
  table: credentialsTable,
  visibleTo: ownOrAdmin(credentialsTable.userId),
  untrailed: ['tokenHash'],
  keepsDeletedIds: false,
  present: ({ id, userId, name, readOnly, permissions, createdAt, expiresAt, suspendedAt }) => ({
    id,
    userId,
    name: name ?? '',
    readOnly,
    permissions,
    createdAt,
    expiresAt,
    suspendedAt,
  }),
});

export type User = RecordOfKind<typeof users>;
export type Credential = RecordOfKind<typeof credentials>;
export type Device = RecordOfKind<typeof devices>;
