import type { Statement } from '../../db/database.js';
import { type Actor, tenancyKey, viewerKey } from '../../model/actor.js';
import type { KindModel } from '../../model/kind-model.js';
import {
  findVisible,
  tenancyValues,
  viewerFrom,
  viewerValues,
  type Want,
} from '../../model/load.js';
import { enter, type Tenancy, withoutScope } from '../../model/tenancy.js';
import { ownShifts, wasVisible } from '../../schema/past-visibility.js';

/** `sees` it now, or has just `lost` the right to. A stranger has neither. */
export type Visibility = 'sees' | 'lost' | undefined;

type Asker = { actor: Actor; id?: string };

const keyOf = ({ actor, id = '' }: Asker) => tenancyKey(actor) + viewerKey(actor) + id;

/** The askers without repeats, in a group for each scope. */
const byTenancy = <T extends Asker>(askers: readonly T[]) => {
  const distinct = new Map(askers.map((asker) => [keyOf(asker), asker])).values();
  return [...Map.groupBy(distinct, ({ actor }) => tenancyKey(actor)).values()] as [T, ...T[]][];
};

const before = '(select $4::pg_snapshot)';

/** Finds the askers, all of one scope, for whom `condition` holds. `before` is the time before the transactions. */
function askPast(
  condition: string,
  askers: readonly [Asker, ...Asker[]],
  transactions: readonly string[],
  found: Set<string>,
): Statement[] {
  const [{ actor }] = askers;
  const first = Math.min(...transactions.map(Number));
  const rows = askers.map(({ actor, id }, n) => {
    const [, , user, rights] = viewerValues(actor);
    return { n, id, user, rights };
  });
  return withoutScope(actor, {
    text: `select want.n from json_to_recordset($3::json) as want (n int, id uuid, "user" uuid, rights text),
      lateral ${viewerFrom('want.user', 'want.rights')} where ($2::jsonb is null or true) and ${condition}`,
    values: [...tenancyValues(actor), JSON.stringify(rows), `${first}:${first}:`],
    read(rows: [number][]) {
      for (const [n] of rows) found.add(keyOf(askers[n] as Asker));
    },
  });
}

/** Asks the kind's visibility rule about many callers of one tenant, in one round trip. `leftIn` are the transactions that may have hidden records. */
export async function lookUpVisibility(
  tenancy: Tenancy,
  kind: KindModel,
  wants: readonly Want[],
  leftIn: readonly string[],
): Promise<(want: Want) => Visibility> {
  const [sees, saw] = [new Set<string>(), new Set<string>()];
  const statements = byTenancy(wants).flatMap((asked) => [
    enter(tenancy, asked[0].actor),
    findVisible(kind, asked, (index) => sees.add(keyOf(asked[index] as Want))),
    ...(leftIn.length > 0 ? askPast(wasVisible(kind, 'want.id', before), asked, leftIn, saw) : []),
  ]);
  await tenancy.poolOf(wants[0]?.actor.tenantId as string).batch(statements);
  return (want) => (sees.has(keyOf(want)) ? 'sees' : saw.has(keyOf(want)) ? 'lost' : undefined);
}

/** Finds the actors, all of one tenant, who have gained or lost records of the kind through the rows that its rule relates. */
export async function lookUpShifts(
  tenancy: Tenancy,
  kind: KindModel,
  actors: readonly Actor[],
  transactions: readonly string[],
): Promise<(actor: Actor) => boolean> {
  const span = { from: before, to: '(select pg_current_snapshot())', countsAll: 'false' };
  const condition = `exists (${ownShifts(kind, span).join(' union all ')})`;
  const shifted = new Set<string>();
  const statements = byTenancy(actors.map((actor) => ({ actor }))).flatMap((asked) => [
    enter(tenancy, asked[0].actor),
    ...askPast(condition, asked, transactions, shifted),
  ]);
  await tenancy.poolOf(actors[0]?.tenantId as string).batch(statements);
  return (actor) => shifted.has(keyOf({ actor }));
}
