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

export function count(value: unknown, name: string): number {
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

/** Looks through every keyword, so that a mark inside a `oneOf` or a map counts too. */
function hasMoneyField(part: unknown, seen = new Set<unknown>()): boolean {
  if (typeof part !== 'object' || part === null || seen.has(part)) return false;
  seen.add(part);
  return (
    !!(part as Schema)['x-money'] || Object.values(part).some((inner) => hasMoneyField(inner, seen))
  );
}

const writeKinds: WriteKind[] = ['guarded', 'create', 'merge', 'set', 'verdict'];

export function readOffline(
  declared: unknown,
  operation: { guarded: boolean; body: Schema | undefined; newIdField: string | undefined },
): OfflinePolicy {
  const offline = fieldsOf(declared, 'x-offline', ['kind', 'version', 'retention', 'cap', 'money']);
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
  const money = offline.money ?? (offline.cap !== undefined || hasMoneyField(operation.body));
  need(typeof money === 'boolean', 'x-offline.money must be true or false');
  return {
    kind,
    version: count(offline.version ?? 1, 'x-offline.version'),
    retentionMs: durationMs(offline.retention ?? '30d', 'x-offline.retention'),
    ...(cap && { cap }),
    ...(money && { money }),
  };
}

/** A queueable operation that moves money, with neither a cap nor a reason for having none. */
export function movesMoneyUncapped(offline: unknown, body: Schema | undefined): boolean {
  const { cap, money } = (offline ?? { money: false }) as { cap?: unknown; money?: boolean };
  return cap === undefined && (money ?? hasMoneyField(body));
}

/** A reference that a pushed mutation goes without if its record is missing. */
export interface DroppableReference {
  /** `*` stands for every item. */
  path: string[];
  /** It is required, so it is set to null. Any other is left out. */
  required: boolean;
  /** The type of the review item that tells of it. */
  reviewType: string;
}

const requires = (schema: Schema | undefined, field: string): boolean =>
  !!schema?.required?.includes(field) || !!schema?.allOf?.some((part) => requires(part, field));

export function readDroppable(body: Schema | undefined): DroppableReference[] {
  return markedFields(body, 'x-droppable').map(([path, declared]) => {
    const [name, key] = [`x-droppable on /${path.join('/')}`, path.at(-1) ?? ''];
    const parent = path
      .slice(0, -1)
      .reduce((schema, key) => (key === '*' ? schema?.items : propertiesOf(schema)[key]), body);
    const [field, required] = [propertiesOf(parent)[key], requires(parent, key)];
    need(field?.['x-ref'], `${name} is for a property that has x-ref`);
    need(
      !required || [field.type].flat().includes('null'),
      `${name} needs a property that is optional or may be null`,
    );
    const { review = 'reference_dropped' } =
      declared === true ? {} : fieldsOf(declared, name, ['review']);
    need(
      typeof review === 'string' && /^[a-z][a-z0-9_]*$/.test(review),
      `${name} needs a snake_case name as its review`,
    );
    return { path, required, reviewType: review };
  });
}

export function readReplica(declared: unknown): ReplicaPolicy {
  const replica = fieldsOf(declared, 'x-replica', ['of', 'window', 'limit', 'scope', 'version']);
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
    ...(replica.version !== undefined && { version: count(replica.version, 'x-replica.version') }),
  };
}

export function readMcp(declared: unknown): boolean | undefined {
  need(declared === undefined || typeof declared === 'boolean', 'x-mcp must be true or false');
  return declared;
}
