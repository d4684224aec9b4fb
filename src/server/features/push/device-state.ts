import type { Spend } from '../../../protocol/index.js';
import { arrayOf, type Statement } from '../../db/database.js';
import { anyInRange, idSet, wantedIds } from '../../db/id-sets.js';
import { insertRows } from '../../db/row-sets.js';
import { mapTable } from '../../db/table-map.js';
import type { Actor } from '../../model/actor.js';
import { claimsId, isUuid } from '../../model/refs.js';
import type { Queued } from './queued.js';
import { outcomes, spends } from './tables.js';

/** A row of `outcomes`. */
export interface Outcome {
  id: string;
  deviceId?: string;
  recordId?: string | null;
  version?: number | null;
  problem?: string | null;
  reviewed?: boolean | null;
}

/** What every answer to a push tells. */
export interface DeviceReport {
  lastSeq: number;
  nowMs: number;
  offlineLimitHours: number;
  revoked: boolean;
}

const epochMs = (time: string) => `floor(extract(epoch from ${time}) * 1000)::float8`;

export const reportColumns = `last_acknowledged_seq::float8 as "lastSeq", ${epochMs('now()')} as "nowMs",
  revoked_at is not null as revoked,
  (select offline_limit_hours from pawl.tenants where id = $2::uuid and tenant_id = $2::uuid) as "offlineLimitHours"`;

export const ofDevice = 'id = $1::uuid and tenant_id = $2::uuid';

const own = 'device_id = $1::uuid and tenant_id = $2::uuid';

/** The device's rows of `table` that have one of the ids from $3 on. */
const ownRows = (table: string, columns: string) => `
  select found.* from ${wantedIds(3)}, lateral (
    select id, ${columns} from pawl.${table} where ${own} and id = wanted.id limit 1) as found
  where ${anyInRange(3, `pawl.${table} where ${own}`)}`;

const storeRefusals = `insert into pawl.refused_creates (device_id, tenant_id, id)
  select $1::uuid, $2::uuid, unnest($3::uuid[]) on conflict (device_id, id, tenant_id) do update set at = now()`;

/** The ids of the records that a mutation builds on. */
export function referencedIds({ mutation }: Queued): string[] {
  const ids: string[] = [];
  for (const ref of mutation.refs) if (!claimsId(ref)) ids.push(ref.id);
  for (const value of Object.values(mutation.input.params)) if (isUuid(value)) ids.push(value);
  return ids;
}

const insertable = (table: typeof outcomes | typeof spends, skipped: string[]) => {
  const map = mapTable(table);
  return [map, map.fields.filter(({ key }) => !skipped.includes(key))] as const;
};
const outcomeTable = insertable(outcomes, ['tenantId', 'at']);
const spendTable = insertable(spends, ['tenantId']);

/** What one batch of a push loads about its device, and writes back. */
export class DeviceState {
  report!: DeviceReport & { lastMadeAtMs: number; enrolledMs: number };
  readonly outcomes = new Map<string, Outcome>();
  /** When the create of each id was refused. */
  readonly refusedAtMs = new Map<string, number>();
  readonly spends: (Spend & { operation: string })[] = [];
  private readonly added = {
    outcomes: [] as Outcome[],
    spends: [] as Record<string, unknown>[],
    refusals: new Set<string>(),
  };
  private readonly amendments: Statement[] = [];
  private readonly device: unknown[];

  constructor(private readonly actor: Actor) {
    this.device = [actor.deviceId, actor.tenantId];
  }

  lock(): Statement {
    return {
      text: `select ${reportColumns}, coalesce(${epochMs('last_made_at')}, 0) as "lastMadeAtMs",
        ${epochMs('created_at')} as "enrolledMs"
        from pawl.devices where ${ofDevice} for update`,
      values: this.device,
      named: true,
      read: ([report]: [DeviceState['report']]) => {
        this.report = report;
      },
    };
  }

  loads(batch: readonly Queued[]): Statement[] {
    const [mutationIds, recordIds] = [new Set<string>(), new Set<string>()];
    for (const queued of batch) {
      const { id, after, dependsOn = [] } = queued.sent;
      for (const other of [id, ...dependsOn]) mutationIds.add(other);
      if (after) mutationIds.add(after);
      for (const other of referencedIds(queued)) recordIds.add(other);
      if (queued.newId) recordIds.add(queued.newId);
    }
    const statements: Statement[] = [
      {
        text: ownRows('outcomes', 'record_id as "recordId", version::float8, problem, reviewed'),
        values: [...this.device, ...idSet(mutationIds)],
        named: true,
        read: (rows: Outcome[]) => {
          for (const row of rows) this.outcomes.set(row.id, row);
        },
      },
      {
        text: ownRows('refused_creates', epochMs('at')),
        values: [...this.device, ...idSet(recordIds)],
        read: (rows: [string, number][]) => {
          for (const [id, atMs] of rows) this.refusedAtMs.set(id, atMs);
        },
      },
    ];
    const windowsMs = batch.map(
      ({ sent, endpoint }) => (sent.offline && endpoint?.offline?.cap?.windowMs) || 0,
    );
    if (!windowsMs.some(Boolean)) return statements;
    const earliestMs = Math.min(
      ...batch.map(({ signedMs }) => signedMs ?? Number.MAX_SAFE_INTEGER),
    );
    return statements.concat({
      text: `select operation, ${epochMs('at')} as "atMs", amount::float8 from pawl.spends where ${own}
        and ${epochMs('at')} >= least($3::float8, ${epochMs('now()')}) - $4::float8`,
      values: [...this.device, earliestMs, Math.max(...windowsMs)],
      named: true,
      read: (rows: DeviceState['spends']) => this.spends.push(...rows),
    });
  }

  addOutcome(outcome: Outcome): void {
    this.outcomes.set(outcome.id, outcome);
    this.added.outcomes.push(outcome);
  }

  addSpend(operation: string, spend: Spend): void {
    this.spends.push({ operation, ...spend });
    const at = new Date(spend.atMs).toISOString();
    this.added.spends.push({ deviceId: this.actor.deviceId, operation, at, amount: spend.amount });
  }

  private amend(text: string, id: string): void {
    this.amendments.push({ text, values: [...this.device, id] });
  }

  markReviewed(outcome: Outcome): void {
    outcome.reviewed = true;
    this.amend(
      `update pawl.outcomes set reviewed = true where ${own} and id = $3::uuid`,
      outcome.id,
    );
  }

  addRefusal(recordId: string): void {
    this.refusedAtMs.set(recordId, Number.POSITIVE_INFINITY);
    this.added.refusals.add(recordId);
  }

  /** The device has created the record after all, so what refers to it is no longer blocked. */
  forgetRefusal(recordId: string): void {
    if (!this.refusedAtMs.delete(recordId)) return;
    this.added.refusals.delete(recordId);
    this.amend(`delete from pawl.refused_creates where ${own} and id = $3::uuid`, recordId);
  }

  /** The statements for all that was added since the last call. */
  takeWrites(): Statement[] {
    const { tenantId } = this.actor;
    const [outcomes, spends] = [this.added.outcomes.splice(0), this.added.spends.splice(0)];
    const refusals = [...this.added.refusals];
    this.added.refusals.clear();
    return [
      ...(outcomes.length > 0 ? [insertRows(...outcomeTable, tenantId, outcomes as never)] : []),
      ...(spends.length > 0 ? [insertRows(...spendTable, tenantId, spends)] : []),
      ...this.amendments.splice(0),
      ...(refusals.length > 0
        ? [{ text: storeRefusals, values: [...this.device, arrayOf(refusals)] }]
        : []),
    ];
  }

  progress(backlog: number | undefined): Statement {
    const { lastSeq, lastMadeAtMs } = this.report;
    return {
      text: `update pawl.devices set last_acknowledged_seq = $3::bigint, last_sync_at = now(),
        last_backlog = coalesce($4::int, last_backlog), last_made_at = to_timestamp($5::float8 / 1000)
        where ${ofDevice}`,
      values: [...this.device, lastSeq, backlog ?? null, lastMadeAtMs],
    };
  }
}
