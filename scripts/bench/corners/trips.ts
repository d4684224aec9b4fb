import { check } from '../http.js';
import { connectAs, signUp, type Trip } from '../pawl-data.js';
import { gpxOf, ride } from './ride.js';
import type { Site } from './site.js';

export async function tripCorners({ origin, time }: Site) {
  const tenant = await signUp(origin);
  const { call } = connectAs(tenant);
  const headers = { 'if-match': '*' };
  const edit = (path: string, body: unknown) =>
    call<Trip>({ method: 'PATCH', path, headers, body, status: 200 });
  const raw = async (path: string, init: RequestInit & { type?: string } = {}) => {
    const headers = {
      authorization: `Bearer ${tenant.token}`,
      'content-type': init.type ?? 'application/json',
    };
    const response = await fetch(origin + path, { ...init, headers });
    check(response.ok, `${path} answers ${response.status}`);
    return response.text();
  };
  const create = (points: number) => {
    const body = JSON.stringify({
      title: 'Long',
      route: ride(points),
      startDate: '2030-04-01',
      endDate: '2030-07-09',
    });
    return async (): Promise<Trip> => JSON.parse(await raw('/trips', { method: 'POST', body }));
  };

  const short = await create(200)();
  const long = await time('Create a trip of 100 stages and 200,000 points', create(200_000), 3);
  check(long.stages.length === 100 && short.stages.length === 100, 'both trips have 100 stages');
  const gpx = gpxOf(ride(470_000));
  await time(
    `Import a GPX file of ${Math.round(gpx.length / 1e6)} MB`,
    () => raw('/trips/import', { method: 'POST', body: gpx, type: 'application/gpx+xml' }),
    3,
  );

  const path = `/trips/${long.id}`;
  const stagePath = (trip: Trip, n: number) =>
    `/trips/${trip.id}/stages/${trip.stages[n % 99]?.id}`;
  const relabel = (trip: Trip) => (n: number) => edit(stagePath(trip, n), { label: `Day ${n}` });
  for (let n = 1000; n < 1500; n++) await relabel(short)(n);
  await time('Relabel one of its 100 stages', relabel(long), 300);
  await time('The same on a route of 200 points', relabel(short), 300);
  await time(
    "Change a stage's distance",
    (n) => edit(stagePath(long, 4 * n), { distance: 20 }),
    20,
  );
  await time('Move a stage', (n) => edit(`${stagePath(long, n)}/move`, { toIndex: 90 }), 20);
  await time('Re-pace it', (n) => edit(path, { fatigueFactor: 0.95 + n / 200 }), 5);
  await time('Read its route', () => raw(`${path}/route`), 3);
  await time('Export it as GPX', () => raw(`${path}/export.gpx`), 3);
  await time('Delete it', () => call({ method: 'DELETE', path, status: 204 }));

  const small = create(200);
  for (let n = 0; n < 1000; n++) await small();
  await time('List 1,000 trips of 100 stages', async () => {
    for (let page = { nextCursor: '' }; page.nextCursor !== null;)
      page = JSON.parse(await raw(`/trips?limit=1000&cursor=${page.nextCursor}`));
  });
  await time('Fill their replica', async () => {
    for (let page = { cursor: '', hasMore: true }; page.hasMore;)
      page = JSON.parse(await raw(`/sync/replicas/trips?limit=5000&cursor=${page.cursor}`));
  });
}
