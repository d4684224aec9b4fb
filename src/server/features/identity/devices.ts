import { randomBytes } from 'node:crypto';
import { and, eq, gt, sql } from 'drizzle-orm';
import type { operations } from '../../../protocol/generated/kernel.js';
import {
  mergePatch,
  notFound,
  problem,
  Refusal,
  refusal,
  violation,
} from '../../../protocol/index.js';
import { isAdmin, type Scope } from '../../model/actor.js';
import { type Handlers, list, read, write } from '../../model/handlers.js';
import type { KindModel } from '../../model/kind-model.js';
import { credentials, type Device, devices, users } from './kinds.js';
import { credentialsTable } from './tables.js';
import { mintToken, newCredential } from './tokens.js';

/** A key that no kind knows would narrow nothing, while it seems to. */
function checkedScope(scope: Scope | null | undefined, kinds: readonly KindModel[]): Scope | null {
  const known = new Set(kinds.flatMap((kind) => kind.scope.map((field) => field.key)));
  const unknown = Object.keys(scope ?? {}).find((key) => !known.has(key));
  if (unknown === undefined) return scope && Object.keys(scope).length > 0 ? scope : null;
  throw violation(
    'unknown_scope',
    `A scope may name: ${[...known].join(', ') || 'nothing on this server'}.`,
    '/scope',
  );
}

const widens = (before: Scope | null, after: Scope | null) =>
  Object.entries(before ?? {}).some(([key, value]) => after?.[key] !== value);

const enrolled = (device: Device, token: string) => ({
  ...devices.present(device),
  token,
  vaultKey: device.vaultKey as string,
});

export const deviceHandlers = (kinds: readonly KindModel[]): Handlers<operations> => ({
  listDevices: list({ of: devices }),

  getDevice: read({
    record({ params, actor }) {
      const isConfined = actor.deviceId || actor.narrowedTo;
      if (isConfined && actor.deviceId !== params.deviceId) throw notFound();
      return devices.read(params.deviceId);
    },
  }),

  createDevice: write({
    locks: ({ body, actor }) => ({
      device: devices.create(body.id),
      credential: credentials.create(),
      user: users.read(actor.userId),
    }),
    prepare: async () => ({ token: mintToken(), vaultKey: randomBytes(32).toString('base64') }),
    apply({ body }, { device, credential, user }, { prepared: { token, vaultKey } }) {
      // Under the lock, so that no device slips past the revoke of a user who is being disabled.
      if (user.disabled) throw refusal('unauthenticated', 'This user is disabled.');
      return {
        device: {
          ...device,
          userId: user.id,
          name: body.name,
          scope: checkedScope(body.scope, kinds),
          vaultKey,
          revokedAt: null,
          disabledAt: null,
          handedInBytes: null,
          lastAcknowledgedSeq: 0,
          lastSyncAt: null,
          lastBacklog: null,
          lastMadeAt: null,
          crashingId: null,
          crashes: 0,
          stalledSince: null,
        },
        credential: newCredential(credential, token, {
          userId: user.id,
          type: 'device',
          deviceId: device.id,
        }),
      };
    },
    respond: (_, { device }, { prepared }) => enrolled(device, prepared.token),
  }),

  resumeDevice: write({
    locks: ({ params, actor }) => ({
      device: devices.byId(params.deviceId),
      credential: credentials.create(),
      user: users.read(actor.userId),
    }),
    prepare: async () => mintToken(),
    // Older tokens expire and are not deleted, so that their holder can still be told of a revoke.
    query({ actor }, { device }, db) {
      const { userId, deviceId, expiresAt } = credentialsTable;
      const live = and(
        eq(userId, actor.userId),
        eq(deviceId, device.id),
        gt(expiresAt, sql`now()`),
      );
      return db.update(credentialsTable).set({ expiresAt: sql`now()` }).where(live);
    },
    apply({ actor }, { device, credential, user }, { prepared }) {
      if (user.disabled) throw refusal('unauthenticated', 'This user is disabled.');
      if (device.userId !== actor.userId)
        throw refusal('forbidden', "Only a device's own user gets its key.");
      if (device.revokedAt) {
        // Not a 401: the caller's own token is good.
        throw new Refusal({
          ...problem('device_revoked', 'This device was revoked. Enrol a new one.'),
          status: 403,
        });
      }
      return {
        // Its user was enabled again.
        device: { ...device, disabledAt: null, handedInBytes: null },
        credential: newCredential(credential, prepared, {
          userId: actor.userId,
          type: 'device',
          deviceId: device.id,
        }),
      };
    },
    respond: (_, { device }, { prepared }) => enrolled(device, prepared),
  }),

  updateDevice: write({
    locks: ({ params }) => devices.byId(params.deviceId),
    apply({ body, actor }, device) {
      const next = mergePatch(device, body);
      const scope = checkedScope(next.scope, kinds);
      if (widens(device.scope, scope) && !isAdmin(actor)) {
        throw refusal('forbidden', "Widening or moving a device's scope needs an admin.");
      }
      return { ...next, scope };
    },
  }),

  revokeDevice: write({
    locks: ({ params }) => devices.byId(params.deviceId),
    apply: (_, device, { now }) => ({
      ...device,
      revokedAt: device.revokedAt ?? now,
      vaultKey: null,
    }),
  }),
});
