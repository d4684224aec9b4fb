import type { Cap, OfflinePolicy, ReplicaPolicy, WriteKind } from '../../protocol/index.js';
import { markedFields, propertiesOf, type Schema } from './document.js';

/** Thrown with what is wrong; the caller adds the operation. */
export class PolicyError extends Error {}

export function need(condition: unknown, message: string): asserts condition {
  if (!condition) throw new PolicyError(message);
}

const unitsMs = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

function durationMs(text: unknown, name: string): number {
  const match = /^([1-9]\d*)([smhd])$/.exec(String(text));
  need(match, `${name} must be a duration such as 90s, 15m, 12h or 30d`);
  return Number(match[1]) * unitsMs[match[2] as keyof typeof unitsMs];
}

function count(value: unknown, name: string): number {
  need(Number.isSafeInteger(value) && Number(value) > 0, `${name} must be a whole number above 0`);
  return Number(value);
}

export function fieldsOf(
  declared: unknown,
  name: string,
  known: string[],
): Record<string, unknown> {
  need(
    typeof declared === 'object' && declared !== null,
    `${name} must be an object of ${known.join(', ')}`,
  );
  const unknown = Object.keys(declared).find((key) => !known.includes(key));
  need(!unknown, `${name} has no field "${unknown}"; it has ${known.join(', ')}`);
  return declared as Record<string, unknown>;
}

const waivesCap = (cap: unknown) =>
  typeof (cap as { none?: unknown } | undefined)?.none === 'string';

function readCap(declared: unknown, body: Schema | undefined): Cap | undefined {
  if (declared === undefined || waivesCap(declared)) return undefined;
  const cap = fieldsOf(declared, 'x-offline.cap', ['count', 'amount', 'window', 'field', 'none']);
  const field = String(cap.field ?? 'amount');
  need(
    propertiesOf(body)[field],
    `x-offline.cap counts the body's "${field}", which is missing; name another in its "field"`,
  );
  return {
    count: count(cap.count, 'x-offline.cap.count'),
    amount: count(cap.amount, 'x-offline.cap.amount'),
    windowMs: durationMs(cap.window, 'x-offline.cap.window'),
    field,
  };
}

const writeKinds: WriteKind[] = ['guarded', 'create', 'merge', 'set', 'verdict'];

export function readOffline(
  declared: unknown,
  operation: { guarded: boolean; body: Schema | undefined; newIdField: string | undefined },
): OfflinePolicy {
  const offline = fieldsOf(declared, 'x-offline', ['kind', 'version', 'retention', 'cap']);
  const kind = writeKinds.find((known) => known === offline.kind);
  need(kind, `x-offline.kind must be one of ${writeKinds.join(', ')}`);
  need(
    (kind === 'guarded') === operation.guarded,
    'x-offline.kind is "guarded" exactly when If-Match is required',
  );
  need(
    operation.newIdField || (kind !== 'create' && kind !== 'verdict'),
    `a queueable ${kind} needs a body field that is #/components/schemas/NewId, which its handler locks with create() or childId()`,
  );
  const cap = readCap(offline.cap, operation.body);
  return {
    kind,
    version: count(offline.version ?? 1, 'x-offline.version'),
    retentionMs: durationMs(offline.retention ?? '30d', 'x-offline.retention'),
    ...(cap && { cap }),
  };
}

/** A queueable operation with an `x-money` field, and neither a cap nor a reason for having none. */
export const movesMoneyUncapped = (offline: unknown, body: Schema | undefined) =>
  !!offline &&
  (offline as { cap?: unknown }).cap === undefined &&
  markedFields(body, 'x-money').length > 0;

export function readReplica(declared: unknown): ReplicaPolicy {
  const replica = fieldsOf(declared, 'x-replica', ['of', 'window', 'limit', 'scope']);
  need(typeof replica.of === 'string', 'x-replica.of must name a record kind');
  need(replica.window, 'x-replica needs a window: { field, age }, or "all" for rule data');
  need(replica.limit, 'x-replica needs a limit: the most rows that a device holds');
  const window =
    replica.window === 'all'
      ? undefined
      : fieldsOf(replica.window, 'x-replica.window', ['field', 'age']);
  need(!window || typeof window.field === 'string', 'x-replica.window.field must name a field');
  return {
    of: replica.of,
    ...(window && {
      window: {
        field: String(window.field),
        ageMs: durationMs(window.age, 'x-replica.window.age'),
      },
    }),
    limit: count(replica.limit, 'x-replica.limit'),
    ...(replica.scope !== undefined && { scope: String(replica.scope) }),
  };
}

export function readMcp(declared: unknown): boolean | undefined {
  need(declared === undefined || typeof declared === 'boolean', 'x-mcp must be true or false');
  return declared;
}
