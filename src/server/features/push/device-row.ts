import { rowsOf } from '../../db/database.js';
import type { Store } from '../../engine/store.js';
import type { Actor } from '../../model/actor.js';
import { enter, rowsAs, type Tenancy } from '../../model/tenancy.js';
import { epochMs } from './history.js';

/** What every answer to a push tells. */
export interface DeviceReport {
  lastSeq: number;
  nowMs: number;
  offlineLimitHours: number;
  /** Its user was disabled, so it can only hand in its queue. */
  isDisabled: boolean;
}

const ofDevice = 'id = $1::uuid and tenant_id = $2::uuid';

/** For a push that settled nothing. It takes no lock, so it also answers while another push holds the device. */
export async function readReport(store: Store, actor: Actor): Promise<DeviceReport> {
  const opening = [...store.actorCheck.statements([actor]), enter(store, actor)];
  const [report] = await rowsOf<DeviceReport>(store.poolOf(actor.tenantId), ...opening, {
    text: `select last_acknowledged_seq::float8 as "lastSeq", ${epochMs('now()')} as "nowMs",
        (select offline_limit_hours from pawl.tenants where id = $2::uuid and tenant_id = $2::uuid) as "offlineLimitHours",
        disabled_at is not null as "isDisabled"
      from pawl.devices where ${ofDevice}`,
    values: [actor.deviceId, actor.tenantId],
    named: true,
  });
  return report as DeviceReport;
}

/** The ids for which the device has no outcome, in the order given. */
export async function findMissing(tenancy: Tenancy, actor: Actor, ids: readonly string[]) {
  const rows = await rowsAs<{ id: string }>(tenancy, actor, {
    text: `select asked.id from jsonb_array_elements_text($3::jsonb) with ordinality as asked (id, place)
      left join lateral (select true as found from pawl.outcomes
        where device_id = $1::uuid and tenant_id = $2::uuid and id = asked.id::uuid limit 1) as outcome on true
      where found is null order by place`,
    values: [actor.deviceId, actor.tenantId, JSON.stringify(ids)],
    named: true,
  });
  return rows.map(({ id }) => id);
}

/** Notes that a device has been in touch. A push that holds its row notes that itself. */
export const noteSync = (tenancy: Tenancy, actor: Actor, backlog?: number) =>
  rowsAs(tenancy, actor, {
    text: `update pawl.devices set last_sync_at = now(), last_backlog = coalesce($3::int, last_backlog)
      where tenant_id = $2::uuid and id = (select id from pawl.devices where ${ofDevice} and
        (last_sync_at is null or last_sync_at < now() - interval '5 s' or $3::int <> coalesce(last_backlog, -1))
        for update skip locked)`,
    values: [actor.deviceId, actor.tenantId, backlog ?? null],
  });
