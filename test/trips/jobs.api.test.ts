import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { useServer } from '../support/server.js';
import { eventually, storedTrip, useOwner } from './api.js';
import { dayFromToday, mockForecaster, mockGeocoder, mockRouter } from './mocks.js';
import { at, distances, kmOf } from './routes.js';

const geocoder = await mockGeocoder({ North: at(44, 2), South: at(56, -2) });
const forecaster = await mockForecaster();
const router = await mockRouter();
const mocks = [geocoder, forecaster, router];
const server = useServer({
  env: {
    GEOCODER_URL: geocoder.url,
    WEATHER_URL: forecaster.url,
    ROUTER_URL: router.url,
    PAWL_LOG_LEVEL: 'error',
  },
});
const owner = useOwner(server);
afterEach(() => {
  for (const mock of mocks) mock.reset();
});
afterAll(() => Promise.all(mocks.map((mock) => mock.close())));

const asked = (mock, times = 1) =>
  eventually(() => expect(mock.requests.length).toBeGreaterThanOrEqual(times));
const jobsOf = (trip) =>
  server.sql(
    `select id, payload, last_error is not null as failed from pawl.jobs where payload ->> 'tripId' = $1`,
    trip.id,
  );
/** Waits until all that is left in the queue is a later day's refresh. */
const settled = (trip) =>
  eventually(async () =>
    expect((await jobsOf(trip)).filter((job) => !job.payload.dueOn)).toEqual([]),
  );

describe('geocoding', () => {
  it('lets one of two racing requests win, and gives the other a 412', async () => {
    const { path, ids, read } = await storedTrip(owner);
    const lodge = (address) =>
      owner.post(
        `${path}/stages/${ids[0]}/accommodations/manual`,
        { name: 'Inn', address },
        { version: 1 },
      );
    geocoder.hold();
    const racing = Promise.all([lodge('North'), lodge('South')]);
    await asked(geocoder, 2);
    geocoder.release();
    const [won, lost] = (await racing).toSorted((a, b) => a.status - b.status);
    expect([won.status, lost.status, lost.body.currentVersion]).toEqual([201, 412, 2]);
    expect(await read()).toEqual(won.body);
    expect(won.body.stages[0].accommodations).toHaveLength(1);

    expect((await lodge('North')).status).toBe(412);
    expect(geocoder.requests).toHaveLength(2);
  });

  it('changes nothing for an unknown address or an outage', async () => {
    const { refused, ids } = await storedTrip(owner);
    const lodge = (address) =>
      refused('post', `/stages/${ids[0]}/accommodations/manual`, { name: 'Inn', address });
    expect((await lodge('Nowhere')).code).toBe('address_not_found');
    geocoder.override = [502, '<h1>Bad gateway</h1>'];
    expect((await lodge('North')).status).toBe(503);
  });

  it("refuses a pushed address that is blank or that the geocoder refuses, and goes on with the device's queue", async () => {
    const { trip, ids } = await storedTrip(owner);
    const lodge = (body) => ({
      operationId: 'addManualAccommodation',
      params: { tripId: trip.id, stageId: ids[0] },
      version: 1,
      body: { name: 'Inn', ...body },
    });
    geocoder.override = [403, '<h1>Access blocked</h1>'];
    const device = await owner.device();
    const results = await device.push(
      lodge({ address: ' ' }),
      lodge({ address: 'North' }),
      lodge({ address: 'North', point: at(44, 2) }),
    );
    expect(results.map(({ outcome, problem }) => problem?.code ?? outcome)).toEqual([
      'point_required',
      'geocoder_refused',
      'applied',
    ]);
  });
});

describe('recompute', () => {
  it('has a worker pace the trip, which moves the version and reaches a stream', async () => {
    const { path, edit, ids, read } = await storedTrip(owner);
    await edit('patch', `/stages/${ids[0]}`, { distance: 30, label: 'Hills' });
    const stream = await owner.events(`${path}/events`);
    await stream.until({ type: 'current', version: 2 });
    const headers = { 'x-correlation-id': 'again' };
    const { body } = await owner.post(`${path}/recompute`, undefined, { version: 2, headers });
    expect([body.isRecomputing, distances(body.stages)]).toEqual([true, [30, 70, 50]]);
    await stream.until({ type: 'changed', version: 4, correlationId: 'again' });
    stream.close();
    const trip = await read();
    expect(trip).toMatchObject({ version: 4, isRecomputing: false });
    expect(trip.stages).toMatchObject(ids.map((id) => ({ id, distance: 50 })));
    expect(trip.stages[0].label).toBe('Hills');
  });

  it('leaves the stages of a route that has outgrown the limit on days', async () => {
    const { trip, edit, read } = await storedTrip(owner, { maxDistancePerDay: 10 });
    const { stages } = await edit('post', '/stages', { startPoint: at(150), endPoint: at(9000) });
    await edit('post', '/recompute');
    await settled(trip);
    expect(await read()).toMatchObject({ isRecomputing: false, stages });
  });
});

describe('weather', () => {
  /** The mock answers with the longitude that it was asked about. */
  const forecastKm = ({ stages }) =>
    stages.map(({ weather }) => weather && Math.round(kmOf({ lon: weather.temperatureMax })));

  it('lands for the days within the horizon, without moving the version', async () => {
    const { trip, read } = await storedTrip(owner, { startDate: dayFromToday(14) });
    await settled(trip);
    const after = await read();
    expect([after.version, forecastKm(after)]).toEqual([1, [50, 100, null]]);
    expect(forecaster.requests).toHaveLength(2);
  });

  it('stores nothing for a day that moved meanwhile, and undoes no edit', async () => {
    forecaster.hold();
    const { trip, edit, ids, read } = await storedTrip(owner, { startDate: dayFromToday(1) });
    await asked(forecaster);
    await edit('patch', `/stages/${ids[0]}`, { distance: 30, label: 'Short' });
    forecaster.release();
    await settled(trip);
    const after = await read();
    expect(forecastKm(after)).toEqual([30, 100, 150]);
    expect([after.version, after.stages[0].label, distances(after.stages)]).toEqual([
      2,
      'Short',
      [30, 70, 50],
    ]);

    forecaster.hold();
    const edited = await edit('patch', `/stages/${ids[1]}`, { distance: 60 });
    expect(forecastKm(edited)).toEqual([30, null, 150]);
    forecaster.release();
    await settled(trip);
  });

  it('stores nothing when the dates have moved out of reach meanwhile', async () => {
    forecaster.hold();
    const { trip, edit, read } = await storedTrip(owner, { startDate: dayFromToday(1) });
    await asked(forecaster);
    await edit('patch', '', { startDate: dayFromToday(60) });
    forecaster.release();
    await settled(trip);
    expect(forecastKm(await read())).toEqual([null, null, null]);
  });

  it('asks a service that refuses only once, and again at the next daily refresh', async () => {
    forecaster.override = [403, '<h1>Forbidden</h1>'];
    const { trip, read } = await storedTrip(owner, { startDate: dayFromToday(1) });
    await settled(trip);
    expect(forecastKm(await read())).toEqual([null, null, null]);
    expect(forecaster.requests).toHaveLength(1);
    expect(await jobsOf(trip)).toMatchObject([
      { payload: { dueOn: dayFromToday(1) }, failed: false },
    ]);
  });

  it('is fetched when a far trip comes within the horizon, and then daily', async () => {
    const { trip, edit, ids } = await storedTrip(owner, { startDate: dayFromToday(40) });
    await edit('delete', `/stages/${ids[2]}`);
    await settled(trip);
    const dueOn = async () => (await jobsOf(trip)).map(({ payload }) => payload.dueOn);
    expect([await dueOn(), forecaster.requests]).toEqual([[dayFromToday(25)], []]);
    await server.sql(
      'update pawl.jobs set run_at = now() where id = $1',
      (await jobsOf(trip))[0].id,
    );
    await eventually(async () => expect(await dueOn()).toEqual([dayFromToday(26)]));
    const days = forecaster.requests.map((url) => url.searchParams.get('start_date'));
    expect(days).toEqual([dayFromToday(40)]);
  });
});

describe('a reroute', () => {
  /** On the mock's grid of roads, a point 3 km off the route adds 6 km. */
  async function rerouting() {
    const stored = await storedTrip(owner);
    router.hold();
    await owner.post(`${stored.path}/stages/${stored.ids[0]}/poi-waypoint`, { point: at(20, 3) });
    await asked(router);
    async function finish() {
      router.release();
      await settled(stored.trip);
      return distances((await stored.read()).stages).map((km) => Math.round(km * 100) / 100);
    }
    return { ...stored, finish };
  }

  it('lands beside a label edit, and survives the edits that follow', async () => {
    const { path, edit, ids, finish, route } = await rerouting();
    const stream = await owner.events(`${path}/events`);
    await edit('patch', `/stages/${ids[0]}`, { label: 'Castle' });
    expect(await finish()).toEqual([56, 50, 50]);
    await stream.until({ type: 'refreshed', version: 2 });
    stream.close();
    const paced = await edit('patch', '', { maxDistancePerDay: 100 });
    expect(paced.stages[0].label).toBe('Castle');
    expect(paced.distance).toBeCloseTo(156, 2);
    expect([(await route()).gaps, router.requests.length]).toEqual([[], 1]);
  });

  it('is worked out again for a stage that was cut meanwhile', async () => {
    const { edit, ids, finish } = await rerouting();
    await edit('patch', `/stages/${ids[0]}`, { distance: 30 });
    expect(await finish()).toEqual([36, 70, 50]);
    expect(router.requests).toHaveLength(2);
  });

  it('follows the ride of a stage that was deleted meanwhile', async () => {
    const { edit, ids, finish } = await rerouting();
    await edit('delete', `/stages/${ids[0]}`);
    expect(await finish()).toEqual([106, 50]);
  });

  it('keeps clear of geometry that was added meanwhile', async () => {
    const { edit, finish, route } = await rerouting();
    await edit('post', '/stages', { startPoint: at(150), endPoint: at(160) });
    expect(await finish()).toEqual([56, 50, 50, 10]);
    expect((await route()).points.at(-1)).toEqual(at(160));
  });

  it('is tried again after an outage', async () => {
    router.override = [503, {}];
    const { trip, finish } = await rerouting();
    router.release();
    await eventually(async () => expect(await jobsOf(trip)).toMatchObject([{ failed: true }]));
    router.override = undefined;
    expect(await finish()).toEqual([56, 50, 50]);
  });

  it.each([
    [400, { code: 'TooBig' }],
    [403, '<h1>Forbidden</h1>'],
  ])('runs straight when the router refuses with %i, and asks only once', async (...refusal) => {
    router.override = refusal;
    const { finish, route } = await rerouting();
    const [first] = await finish();
    expect(first).toBeGreaterThan(50);
    expect(first).toBeLessThan(56);
    expect((await route()).points).toContainEqual(at(20, 3));
    expect(router.requests).toHaveLength(1);
  });

  it('ends when its trip is deleted', async () => {
    const { path, trip } = await rerouting();
    await owner.delete(path);
    router.release();
    await settled(trip);
    expect(await server.sql('select from trip_chunks where trip_id = $1', trip.id)).toHaveLength(0);
  });
});
