import type { operations } from '../../../protocol/generated/kernel.js';
import { type PushRequest, parcelLabel, Refusal, refusal } from '../../../protocol/index.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { type Database, rowsOf } from '../../db/database.js';
import { systemActor } from '../../model/actor.js';
import { action, type Handlers } from '../../model/handlers.js';
import type { RunPush } from './push.js';

interface DisabledDevice {
  tenantId: string;
  userId: string;
  vaultKey: string;
  lastSeq: number;
}

const ivBytes = 12;

/** Gives undefined unless the device's key has sealed `sealed` as a part of a parcel. */
async function unseal({ vaultKey }: DisabledDevice, sealed: Buffer<ArrayBuffer>) {
  const raw = Buffer.from(vaultKey, 'base64');
  const key = await crypto.subtle.importKey('raw', raw, 'AES-GCM', false, ['decrypt']);
  const iv = sealed.subarray(0, ivBytes);
  const cipher = { name: 'AES-GCM', iv, additionalData: Buffer.from(parcelLabel) };
  return crypto.subtle.decrypt(cipher, key, sealed.subarray(ivBytes)).then(
    (bytes) => Buffer.from(bytes).toString(),
    () => undefined,
  );
}

function parseArray(text: string): PushRequest['mutations'] {
  try {
    const parsed = JSON.parse(text);
    if (Array.isArray(parsed)) return parsed;
  } catch {}
  throw refusal('bad_request', 'A part of a parcel must hold a JSON array of mutations.');
}

/** Takes the unsent writes of a disabled user's device that has locked, and so has no token. */
export function parcelHandlers(
  db: Database,
  kernel: () => { push: RunPush; endpoints: readonly Endpoint[] },
): Handlers<operations> {
  async function handIn(deviceId: string, device: DisabledDevice, text: string) {
    const { tenantId, userId, lastSeq } = device;
    // A mutation that has an outcome keeps it under any number, so a repeat adds nothing.
    const mutations = parseArray(text).map((mutation, index) => ({
      ...mutation,
      seq: lastSeq + 1 + index,
    }));
    const request: PushRequest = { mutations };
    const { push, endpoints } = kernel();
    const invalid = endpoints.find(({ builtInId }) => builtInId === 'push')?.checkBody(request);
    if (invalid) throw new Refusal(invalid);
    if (mutations.length === 0) return true;
    try {
      const actor = { ...systemActor(tenantId), userId, deviceId };
      return !(await push(actor, request, text.length)).stalled;
    } catch (error) {
      // Another tab has taken these numbers, the hand-in is full, or the device has changed state.
      if (error instanceof Refusal && error.problem.status < 500) return false;
      throw error;
    }
  }

  return {
    // One answer for every reason, so that a stranger learns nothing about a device.
    handInParcel: action(async ({ body: { deviceId, sealed } }) => {
      // Ids are unique only within a tenant.
      const found = await rowsOf<DisabledDevice>(db, {
        text: `select tenant_id as "tenantId", user_id as "userId", vault_key as "vaultKey",
            last_acknowledged_seq::float8 as "lastSeq"
          from pawl.devices where id = $1::uuid and disabled_at is not null and vault_key is not null
          order by created_at limit 10`,
        values: [deviceId],
        named: true,
      });
      for (const device of found) {
        const text = await unseal(device, Buffer.from(sealed, 'base64'));
        if (text !== undefined) return { accepted: await handIn(deviceId, device, text) };
      }
      return { accepted: false };
    }),
  };
}
