import type { Spend } from '../../../protocol/index.js';
import type { Statement } from '../../db/database.js';
import { idSet } from '../../db/id-sets.js';
import { insertRows } from '../../db/row-sets.js';
import { type Fields, mapTable } from '../../db/table-map.js';
import type { Section, SideTables } from '../../engine/section.js';
import { type Pushed, referencedIds } from './pushed.js';
import { allowedType, declinedType } from './review-items.js';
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

/** What is stored of one device's earlier pushes, as far as the mutations of a batch need it. */
export class DeviceHistory {
  readonly outcomes = new Map<string, Outcome>();
  /** For each id whose create was refused: when the device was last sent that refusal. */
  readonly refusedAtMs = new Map<string, number>();
  readonly spends: (Spend & { operation: string })[] = [];
  readonly pushed: Pushed[] = [];

  constructor(
    readonly deviceId: string,
    private readonly tables: PushTables,
  ) {}

  addOutcome(outcome: Outcome): void {
    this.outcomes.set(outcome.id, outcome);
    this.tables.newOutcomes.push(outcome);
  }

  addSpend(operation: string, { atMs, amount }: Spend): void {
    this.spends.push({ operation, atMs, amount });
    const at = new Date(atMs).toISOString();
    this.tables.newSpends.push({ deviceId: this.deviceId, operation, at, amount });
  }

  markReviewed(outcome: Outcome): void {
    outcome.reviewed = true;
    this.amend(`update pawl.outcomes set reviewed = true where ${ownRow}`, outcome.id);
  }

  /** The device has stopped waiting for the answer and said yes, so the item is opened again. */
  reviewAsAllowed({ id }: Outcome, detail: string): void {
    this.amend(
      `update pawl.review_items set type = '${allowedType}', detail = $4, resolved_at = null, resolved_by = null
        where tenant_id = $1::uuid and device_id = $2::uuid
          and case type when '${declinedType}' then data ->> 'mutationId' = $3 end`,
      id,
      detail,
    );
  }

  noteRefusedCreate(recordId: string, nowMs: number): void {
    this.refusedAtMs.set(recordId, nowMs);
    this.amend(
      `insert into pawl.refused_creates (tenant_id, device_id, id, at) values ($1, $2, $3, $4)
        on conflict (device_id, id, tenant_id) do update set at = excluded.at`,
      recordId,
      new Date(nowMs).toISOString(),
    );
  }

  /** The device has created the record after all, so what refers to it is no longer blocked. */
  forgetRefusedCreate(recordId: string): void {
    if (this.refusedAtMs.delete(recordId))
      this.amend(`delete from pawl.refused_creates where ${ownRow}`, recordId);
  }

  private amend(text: string, ...values: string[]): void {
    this.tables.amendments.push({ text, values: [this.tables.tenantId, this.deviceId, ...values] });
  }
}

const ownRow = 'tenant_id = $1::uuid and device_id = $2::uuid and id = $3::uuid';

export const epochMs = (time: string) => `floor(extract(epoch from ${time}) * 1000)::float8`;

/** The rows of `table` that the device `asked[0]` has among the id set that begins at `asked[at]`. */
function rowsAmong(table: string, columns: string, at: number): string {
  const own = `pawl.${table} where device_id = (asked ->> 0)::uuid and tenant_id = $1::uuid`;
  return `(select json_agg(found) from unnest((asked ->> ${at})::uuid[]) as wanted (id),
      lateral (select id, ${columns} from ${own} and id = wanted.id limit 1) as found
    where exists (select from ${own} and id between (asked ->> ${at + 1})::uuid and (asked ->> ${at + 2})::uuid))`;
}

/** A row for each device in $2, in that order. */
const loadText = `select
    (select offline_limit_hours from pawl.tenants where id = $1::uuid and tenant_id = $1::uuid),
    ${rowsAmong('outcomes', 'record_id as "recordId", version, problem, reviewed', 1)},
    ${rowsAmong('refused_creates', `${epochMs('at')} as "atMs"`, 4)}
  from jsonb_array_elements($2::jsonb) as asked`;

type Loaded = [limitHours: number, Outcome[] | null, { id: string; atMs: number }[] | null];

/** The device's id, the ids of the mutations whose outcomes matter, and those of the records. */
function askedFor({ deviceId, pushed }: DeviceHistory): string[] {
  const [mutationIds, recordIds] = [new Set<string>(), new Set<string>()];
  for (const one of pushed) {
    const { id, after, dependsOn = [] } = one.sent;
    mutationIds.add(id);
    for (const other of dependsOn) mutationIds.add(other);
    if (after) mutationIds.add(after);
    for (const other of referencedIds(one)) recordIds.add(other);
    if (one.newId) recordIds.add(one.newId);
  }
  return [deviceId, ...idSet(mutationIds), ...idSet(recordIds)];
}

/** Only a device that sends capped mutations needs its spends. */
function loadSpends(tenantId: string, { deviceId, pushed, spends }: DeviceHistory): Statement[] {
  const windowMs = Math.max(0, ...pushed.map(({ cap }) => cap?.windowMs ?? 0));
  if (windowMs === 0) return [];
  const earliestMs = Math.min(...pushed.map(({ signedMs }) => signedMs ?? Number.MAX_SAFE_INTEGER));
  return [
    {
      text: `select operation, ${epochMs('at')} as "atMs", amount::float8 from pawl.spends
        where tenant_id = $1::uuid and device_id = $2::uuid
          and ${epochMs('at')} >= least($3::float8, ${epochMs('now()')}) - $4::float8`,
      values: [tenantId, deviceId, earliestMs, windowMs],
      named: true,
      read: (rows: DeviceHistory['spends']) => spends.push(...rows),
    },
  ];
}

function inserter(table: typeof outcomes | typeof spends, skipped: string[]) {
  const map = mapTable(table);
  const fields = map.fields.filter(({ key }) => !skipped.includes(key));
  return (tenantId: string, rows: readonly object[]) =>
    rows.length > 0 ? [insertRows(map, fields, tenantId, rows as Fields[])] : [];
}

const insertOutcomes = inserter(outcomes, ['tenantId', 'at']);
const insertSpends = inserter(spends, ['tenantId']);

/** Loads and writes the histories of all devices that push in one section, in sets. */
export class PushTables implements SideTables {
  offlineLimitHours = 0;
  readonly newOutcomes: Outcome[] = [];
  readonly newSpends: Fields[] = [];
  readonly amendments: Statement[] = [];
  private readonly devices = new Map<string, DeviceHistory>();

  private constructor(readonly tenantId: string) {}

  static of({ sideTables, actor }: Section): PushTables {
    const known = sideTables.find((tables) => tables instanceof PushTables);
    if (known) return known;
    const tables = new PushTables(actor.tenantId);
    sideTables.push(tables);
    return tables;
  }

  /** Two pushes of one device share its history, so the second finds the outcomes of the first. */
  historyFor(deviceId: string, pushed: readonly Pushed[]): DeviceHistory {
    const history = this.devices.get(deviceId) ?? new DeviceHistory(deviceId, this);
    this.devices.set(deviceId, history);
    history.pushed.push(...pushed);
    return history;
  }

  loads(): Statement[] {
    const devices = [...this.devices.values()];
    const read = (rows: Loaded[]) => {
      for (const [index, [limitHours, outcomes, refusedCreates]] of rows.entries()) {
        const history = devices[index] as DeviceHistory;
        this.offlineLimitHours = limitHours;
        for (const outcome of outcomes ?? []) history.outcomes.set(outcome.id, outcome);
        for (const { id, atMs } of refusedCreates ?? []) history.refusedAtMs.set(id, atMs);
      }
    };
    return [
      { text: loadText, values: [this.tenantId, JSON.stringify(devices.map(askedFor))], read },
      ...devices.flatMap((history) => loadSpends(this.tenantId, history)),
    ];
  }

  takeWrites(): Statement[] {
    return [
      ...insertOutcomes(this.tenantId, this.newOutcomes.splice(0)),
      ...insertSpends(this.tenantId, this.newSpends.splice(0)),
      ...this.amendments.splice(0),
    ];
  }
}
