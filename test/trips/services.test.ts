import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { forecast } from '../../src/modules/trips/services/forecaster.js';
import { geocode } from '../../src/modules/trips/services/geocoder.js';
import { findRoad } from '../../src/modules/trips/services/router.js';
import { dayFromToday, mockForecaster, mockGeocoder, mockRouter } from './mocks.js';

const quay = { lat: 48.5, lon: -2.75 };
const hill = { lat: 49, lon: -2 };
const geocoder = await mockGeocoder({ 'Quai n°1 & fils?': quay });
const forecaster = await mockForecaster();
const router = await mockRouter();
const mocks = [geocoder, forecaster, router];
const today = dayFromToday(0);

afterEach(() => {
  for (const mock of mocks) mock.reset();
});
afterAll(() => Promise.all(mocks.map((mock) => mock.close())));

const rejectsWith = (promise, code) => expect(promise).rejects.toMatchObject({ problem: { code } });

it('geocodes an address, or says why not', async () => {
  expect(await geocode({ url: `${geocoder.url}/?key=k` }, 'Quai n°1 & fils?')).toEqual(quay);
  expect(geocoder.requests[0].searchParams.get('key')).toBe('k');
  await rejectsWith(geocode(geocoder, 'Nowhere'), 'address_not_found');
  await rejectsWith(geocode(undefined, 'Anywhere'), 'point_required');
});

it.each([' ', '\t\n', '\u00a0'])('refuses the blank address %j without asking', async (address) => {
  await rejectsWith(geocode(geocoder, address), 'point_required');
  expect(geocoder.requests).toEqual([]);
});

it.each([400, 401, 403, 404, 414, 418])(
  'asks for a point when the geocoder answers %i',
  async (status) => {
    geocoder.override = [status, '<h1>No</h1>'];
    const detail = expect.stringMatching(new RegExp(`HTTP ${status}.*Give a point`));
    await expect(geocode(geocoder, 'Quay')).rejects.toMatchObject({
      problem: { status: 422, code: 'geocoder_refused', detail },
    });
  },
);

it('forecasts a day within the horizon, and none past it', async () => {
  expect(await forecast(forecaster, quay, today)).toEqual({
    date: today,
    point: quay,
    weatherCode: 61,
    temperatureMin: -4.5,
    temperatureMax: -2.75,
    precipitation: 2.4,
    windSpeedMax: 18,
  });
  expect(await forecast(forecaster, quay, dayFromToday(20))).toBeNull();
});

it('finds a road, or that there is none', async () => {
  expect(await findRoad(router, [quay, hill])).toEqual([quay, { lat: 48.5, lon: -2 }, hill]);
  expect(await findRoad(router, [quay, { lat: 85, lon: 0 }])).toBeNull();
});

describe.each([
  ['geocoder', geocoder, (options) => geocode(options, 'Quay'), [{ lat: '95', lon: '0' }]],
  [
    'forecaster',
    forecaster,
    (options) => forecast(options, quay, today),
    { daily: { time: [today] } },
  ],
  [
    'router',
    router,
    (options) => findRoad(options, [quay, hill]),
    { code: 'Ok', routes: [{ geometry: { coordinates: [[0, 0], [0]] } }] },
  ],
])('the %s is unavailable', (_, mock, ask, nonsense) => {
  it.each([
    ['an error', [500, {}]],
    ['a time-out', [408, '<h1>Request timeout</h1>']],
    ['a rate limit', [429, { error: true }]],
    ['a web page', [200, '<h1>Sign in</h1>']],
    ['nonsense', [200, nonsense]],
  ])('when it answers with %s', async (_, override) => {
    mock.override = override;
    await rejectsWith(ask(mock), 'service_unavailable');
  });

  it('when it does not answer', async () => {
    mock.hold();
    await rejectsWith(ask({ url: mock.url, timeoutMs: 20 }), 'service_unavailable');
  });
});
