import { addItems, signUp } from '../../bench/pawl-data.js';
import type { ClusterStand } from './stand.js';

/**
 * Stores items through both servers, and gives the table's size. They belong to other tenants, so
 * that the devices need not download them.
 */
export async function fill({ origins, patroni }: ClusterStand, rows: number): Promise<number> {
  await Promise.all(
    origins.map(async (origin) => addItems(await signUp(origin), rows / origins.length)),
  );
  const { leader, standbys } = await patroni.caughtUp();
  // A cluster that has held these rows for a while would have written them out.
  for (const member of [leader, ...standbys]) await patroni.asSuperuser(member, 'checkpoint');
  const counting = 'select count(*)::int from items';
  const [stored] = await patroni.asSuperuser<{ count: number }>(leader, counting, 'pawl');
  return stored?.count ?? 0;
}
