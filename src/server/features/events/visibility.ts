import { arrayOf, type Statement } from '../../db/database.js';
import { type Actor, tenancyKey, viewerKey } from '../../model/actor.js';
import type { KindModel } from '../../model/kind-model.js';
import { findVisible, type Want } from '../../model/load.js';
import { enter, type Tenancy } from '../../model/tenancy.js';

/** `sees` it now, or has just `lost` the right to. A stranger has neither. */
export type Visibility = 'sees' | 'lost' | undefined;

const keyOf = ({ actor, id }: Want) => tenancyKey(actor) + viewerKey(actor) + id;

type Departure = [id: string, audience: string[] | null, scope: Record<string, unknown>];

const sawIt = ([, audience, scope]: Departure, actor: Actor) =>
  (!audience || audience.includes(actor.userId)) &&
  Object.entries(scope).every(
    ([key, value]) => (actor.scope?.[key] ?? String(value)) === String(value),
  );

/** Asks the kind's visibility rule about many callers of one tenant, in one round trip. `leftIn` are the transactions whose departures count. */
export async function lookUpVisibility(
  tenancy: Tenancy,
  kind: KindModel,
  wants: readonly Want[],
  leftIn: readonly string[],
): Promise<(want: Want) => Visibility> {
  const byTenancy = new Map<string, Map<string, Want>>();
  for (const want of wants) {
    byTenancy.getOrInsertComputed(tenancyKey(want.actor), () => new Map()).set(keyOf(want), want);
  }
  const seen = new Set<string>();
  const statements = [...byTenancy.values()].flatMap((distinct): Statement[] => {
    const asked = [...distinct.values()] as [Want, ...Want[]];
    return [
      enter(tenancy, asked[0].actor),
      findVisible(kind, asked, (index) => seen.add(keyOf(asked[index] as Want))),
    ];
  });
  const departures = new Map<string, Departure[]>();
  if (leftIn.length > 0) {
    statements.push({
      text: `select record_id, audience, scope from pawl.departures
        where tenant_id = $1::uuid and kind = $2 and stamp = any($3::xid8[])`,
      values: [wants[0]?.actor.tenantId, kind.name, arrayOf(leftIn)],
      read(rows: Departure[]) {
        for (const row of rows) departures.getOrInsert(row[0], []).push(row);
      },
    });
  }
  await tenancy.poolOf(wants[0]?.actor.tenantId as string).batch(statements);
  return (want) => {
    if (seen.has(keyOf(want))) return 'sees';
    return departures.get(want.id)?.some((departure) => sawIt(departure, want.actor))
      ? 'lost'
      : undefined;
  };
}
