import { rowsOf } from '../../db/database.js';
import type { Store } from '../../engine/store.js';
import type { Actor } from '../../model/actor.js';
import { enter } from '../../model/tenancy.js';
import { type DeviceReport, ofDevice, reportColumns } from './device-state.js';

/** One statement on the caller's device, in a transaction of its own. */
export async function onDevice<T>(
  store: Store,
  actor: Actor,
  text: string,
  ...values: unknown[]
): Promise<T> {
  const statement = { text, values: [actor.deviceId, actor.tenantId, ...values], named: true };
  return (await rowsOf<T>(store.db, enter(store, actor), statement))[0] as T;
}

/** Takes no lock, so that it also answers while another push holds the device. */
export const readReport = (store: Store, actor: Actor) =>
  onDevice<DeviceReport>(
    store,
    actor,
    `select ${reportColumns} from pawl.devices where ${ofDevice}`,
  );

/** Notes that a device has been in touch. A push that holds its row notes that itself. */
export const noteSync = (store: Store, actor: Actor, backlog?: number) =>
  onDevice(
    store,
    actor,
    `update pawl.devices set last_sync_at = now(), last_backlog = coalesce($3::int, last_backlog)
      where tenant_id = $2::uuid and id = (select id from pawl.devices where ${ofDevice} and
        (last_sync_at is null or last_sync_at < now() - interval '5 s' or $3::int <> coalesce(last_backlog, -1))
        for update skip locked)`,
    backlog ?? null,
  );
