import type { Couch } from './couch-sides.js';
import { times } from './http.js';
import type { Workload } from './measure.js';
import { addItems, addTrips, connectAs, signUp, type Trip } from './pawl-data.js';
import * as pawl from './pawl-sides.js';
import { lazy, type Stand } from './stand.js';

export const stored = { trips: 10_000, items: 100_000 };

/** One tenant's stored rows. Each kind is stored when it is first asked for. */
export function seeds({ origin }: Stand) {
  const tenant = lazy(() => signUp(origin));
  const seed = (add: typeof addItems, count: number) =>
    lazy(async () => {
      await add(await tenant(), count);
      return tenant();
    });
  return { withTrips: seed(addTrips, stored.trips), withItems: seed(addItems, stored.items) };
}

export function serverWorkloads(
  { origin, sql }: Stand,
  couch: Couch,
  { withTrips, withItems }: ReturnType<typeof seeds>,
): Workload[] {
  const tenants = lazy(async () => {
    await withTrips();
    const all = await Promise.all(times(32, () => signUp(origin)));
    for (const one of all) await addTrips(one, 100);
    return all;
  });

  const trips = lazy(async () => {
    const tenant = await withTrips();
    const path = `/trips/${tenant.trips[0]?.id}`;
    const trip = await connectAs(tenant).call<Trip>({ method: 'GET', path, status: 200 });
    return couch.withTrips(trip, stored.trips);
  });
  const items = lazy(() => couch.withItems(stored.items));

  // The feed comes before the creates, which would take the replica past its limit.
  return [
    {
      name: 'Guarded edit of a 10-stage trip, 32 connections, one tenant',
      target: 5,
      pawl: async () => pawl.editTrips([await withTrips()], 32, sql),
      peer: async () => couch.editTrips(await trips(), 32),
    },
    {
      name: 'Guarded edit, 32 connections, 32 tenants',
      target: 3,
      pawl: async () => pawl.editTrips(await tenants(), 32, sql),
      peer: async () => couch.editTrips(await trips(), 32),
    },
    {
      name: 'Guarded edit, one connection',
      target: 4,
      pawl: async () => pawl.editTrips([await withTrips()], 1, sql),
      peer: async () => couch.editTrips(await trips(), 1),
    },
    {
      name: 'Read that trip, 32 connections',
      target: 4,
      pawl: async () => pawl.readTrips(await withTrips(), 32),
      peer: async () => couch.readTrips(await trips(), 32),
    },
    {
      name: 'Feed, 2,000 rows a page',
      target: 6,
      pawl: async () => pawl.readFeed(await withItems(), stored.items),
      peer: async () => couch.readFeed(await items(), stored.items),
    },
    {
      name: 'Create an item, 32 connections',
      target: 3,
      pawl: async () => pawl.createItems(await withItems(), 32, sql),
      peer: async () => couch.createItems(await items(), 32),
    },
    {
      name: '32 devices, each pushing one mutation at a time, one tenant',
      target: 3,
      pawl: async () => pawl.pushSingly([await withItems()], 32, sql),
      peer: async () => couch.pushSingly(await items(), 32),
    },
    {
      name: '32 devices, each pushing one mutation at a time, 32 tenants',
      target: 3,
      pawl: async () => pawl.pushSingly(await withItems().then(tenants), 32, sql),
      peer: async () => couch.pushSingly(await items(), 32),
    },
    {
      name: 'Push item creates, 500 a batch',
      target: 2,
      pawl: async () => pawl.pushItems(await withItems(), sql),
      peer: async () => couch.pushItems(await items()),
    },
  ];
}
