import type { Sql } from 'postgres';
import type { ReplicaPage } from '../../src/protocol/index.js';
import { check, times } from './http.js';
import type { Side } from './measure.js';
import { connectAs, itemPusher, newItem, type Tenant, type Trip } from './pawl-data.js';

/** The `n`th item of a connection's own share, in a stride that jumps around the stored order. */
export function pick<T>(all: readonly T[], connection: number, connections: number, n: number): T {
  const share = Math.floor(all.length / connections);
  return all[((n * 7919) % share) * connections + connection] as T;
}

/** Relabels stages. Connections take the tenants in turn, and no two share a trip. */
export function editTrips(tenants: readonly Tenant[], connections: number, sql: Sql): Side {
  const edited = new Map<string, { version: number; stageId: string; label: string }>();
  const steps = times(connections, (index) => {
    const tenant = tenants[index % tenants.length] as Tenant;
    const { call } = connectAs(tenant);
    let n = 0;
    return async () => {
      const trip = pick(
        tenant.trips,
        Math.floor(index / tenants.length),
        connections / tenants.length,
        ++n,
      );
      const [stageId, label] = [
        trip.stageIds[n % 10] as string,
        `Day ${trip.version} by the coast`,
      ];
      const headers = { 'if-match': `"${trip.version}"` };
      const path = `/trips/${trip.id}/stages/${stageId}`;
      const answer = await call<Trip>({
        method: 'PATCH',
        path,
        headers,
        body: { label },
        status: 200,
      });
      check(
        answer.version === ++trip.version && answer.stages[n % 10]?.label === label,
        'the edit is in its answer',
      );
      edited.set(trip.id, { version: trip.version, stageId, label });
      return 1;
    };
  });
  async function verify() {
    const stored = await sql`select trips.id, version::int, stage.id as "stageId", label
      from trips join trip_stages as stage on trip_id = trips.id
      where stage.id = any(${[...edited.values()].map(({ stageId }) => stageId)}::uuid[])`;
    const isStored = ({ id, ...row }: Record<string, unknown>) =>
      JSON.stringify(row) === JSON.stringify(edited.get(id as string));
    check(stored.length === edited.size && stored.every(isStored), 'every last edit is stored');
  }
  return { steps, verify };
}

export function readTrips(tenant: Tenant, connections: number): Side {
  const steps = times(connections, (index) => {
    const { call } = connectAs(tenant);
    let n = 0;
    return async () => {
      const { id, version } = pick(tenant.trips, index, connections, ++n);
      const trip = await call<Trip>({ method: 'GET', path: `/trips/${id}`, status: 200 });
      check(
        trip.id === id && trip.version === version && trip.stages.length === 10,
        'the trip is whole',
      );
      return 1;
    };
  });
  return { steps, verify: async () => {} };
}

/** Counts what the steps report, and finds as many items in a list of their own. */
async function intoNewList(
  tenant: Tenant,
  sql: Sql,
  stepsFor: (listId: string) => Promise<Side['steps']>,
): Promise<Side> {
  const { id } = await connectAs(tenant).call<{ id: string }>({
    method: 'POST',
    path: '/lists',
    body: { name: 'More' },
    status: 201,
  });
  let created = 0;
  const steps = (await stepsFor(id)).map((step) => async () => {
    const count = await step();
    created += count;
    return count;
  });
  async function verify() {
    const [stored] = await sql`select count(*)::int from items where list_id = ${id}`;
    check(stored?.count === created, 'every item is stored once');
  }
  return { steps, verify };
}

export const createItems = (tenant: Tenant, connections: number, sql: Sql) =>
  intoNewList(tenant, sql, async (listId) =>
    times(connections, () => {
      const { call } = connectAs(tenant);
      let n = 0;
      return async () => {
        const body = newItem(listId, ++n);
        const item = await call<{ id: string }>({
          method: 'POST',
          path: '/items',
          body,
          status: 201,
        });
        check(item.id === body.id, 'the item has its id');
        return 1;
      };
    }),
  );

export const pushItems = (tenant: Tenant, sql: Sql) =>
  intoNewList(tenant, sql, async (listId) => [await itemPusher(tenant, listId)]);

/** Devices that each push one mutation at a time. They take the tenants in turn. */
export async function pushSingly(
  tenants: readonly Tenant[],
  devices: number,
  sql: Sql,
): Promise<Side> {
  const sides: Side[] = [];
  for (const tenant of tenants) {
    const pushers = (listId: string) =>
      Promise.all(times(devices / tenants.length, () => itemPusher(tenant, listId, 1)));
    sides.push(await intoNewList(tenant, sql, pushers));
  }
  return {
    steps: sides.flatMap(({ steps }) => steps),
    verify: async () => void (await Promise.all(sides.map(({ verify }) => verify()))),
  };
}

export const feedPageSize = 2000;

export const feedPage = (call: ReturnType<typeof connectAs>['call'], cursor: string) =>
  call<ReplicaPage>({
    method: 'GET',
    path: `/sync/replicas/items?limit=${feedPageSize}&cursor=${cursor}`,
    status: 200,
  });

/** Fills the replica of items, again and again. */
export function readFeed(tenant: Tenant, stored: number): Side {
  const { call } = connectAs(tenant);
  let [cursor, seen] = ['', new Set<string>()];
  async function step() {
    const page = await feedPage(call, cursor);
    for (const { id } of page.rows) seen.add(id);
    check(
      page.hasMore ? page.rows.length === feedPageSize : seen.size === stored,
      'a fill has every item',
    );
    [cursor, seen] = page.hasMore ? [page.cursor, seen] : ['', new Set()];
    return page.rows.length;
  }
  return { steps: [step], verify: async () => {} };
}
