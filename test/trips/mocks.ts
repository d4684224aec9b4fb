import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * A service on loopback. `answer(url, request)` gives `[status, body]`.
 * `hold()` keeps answers back until `release()`, and `override` replaces them.
 */
async function mockService(answer) {
  let gate = Promise.resolve();
  const mock = {
    url: '',
    requests: [],
    override: undefined,
    release() {},
    hold() {
      gate = new Promise((resolve) => {
        mock.release = resolve;
      });
    },
    reset() {
      mock.release();
      mock.requests = [];
      mock.override = undefined;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, mock.url);
    mock.requests.push(url);
    await gate;
    const [status, body] = mock.override ?? answer(url, request);
    const isPage = typeof body === 'string';
    response.writeHead(status, { 'content-type': isPage ? 'text/html' : 'application/json' });
    response.end(isPage ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mock.url = `http://127.0.0.1:${server.address().port}`;
  return mock;
}

/** Nominatim's search: an array of places with coordinates as strings, and no stock agents. */
export const mockGeocoder = (places) =>
  mockService(({ pathname, searchParams }, { headers }) => {
    if (/^(node|undici|$)/.test(headers['user-agent'] ?? '')) return [403, '<h1>Blocked</h1>'];
    if (pathname !== '/search') return [404, '<h1>Not found</h1>'];
    if (!searchParams.get('format')?.startsWith('json')) return [200, '<h1>Search</h1>'];
    const name = searchParams.get('q');
    if (!name.trim()) return [400, { error: { code: 400, message: 'Nothing to search for.' } }];
    const place = places[name];
    if (!place) return [200, []];
    return [200, [{ place_id: 1, display_name: name, lat: `${place.lat}`, lon: `${place.lon}` }]];
  });

export const dayFromToday = (days) =>
  new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

/** Open-Meteo's daily forecast for 16 days. The day's maximum is the longitude asked for. */
export const mockForecaster = () =>
  mockService(({ pathname, searchParams }) => {
    const { latitude, longitude, daily, start_date, end_date } = Object.fromEntries(searchParams);
    const error = (reason) => [400, { error: true, reason }];
    if (pathname !== '/v1/forecast') return [404, { error: true, reason: 'Not Found' }];
    if (!latitude || !longitude || !start_date || !end_date) return error('A parameter is missing');
    if (end_date > dayFromToday(15)) return error("Parameter 'end_date' is out of allowed range");
    const values = {
      weather_code: 61,
      temperature_2m_min: -4.5,
      temperature_2m_max: Number(longitude),
      precipitation_sum: 2.4,
      wind_speed_10m_max: 18,
    };
    const names = daily.split(',');
    if (!names.every((name) => name in values)) return error('Unknown daily variable');
    const series = Object.fromEntries(names.map((name) => [name, [values[name]]]));
    return [200, { latitude: Number(latitude), daily: { time: [start_date], ...series } }];
  });

/** OSRM's route service, on a grid of roads: each leg runs east or west, then north or south. */
export const mockRouter = () =>
  mockService(({ pathname, searchParams }) => {
    const [, list] = /^\/route\/v1\/\w+\/([-\d.,;]+)$/.exec(pathname) ?? [];
    if (!list) return [400, { code: 'InvalidUrl' }];
    const stops = list.split(';').map((pair) => pair.split(',').map(Number));
    if (stops.some(([, lat]) => Math.abs(lat) > 80)) return [400, { code: 'NoRoute' }];
    const corners = stops.flatMap((stop, index) =>
      index === 0 ? [stop] : [[stop[0], stops[index - 1][1]], stop],
    );
    const coordinates = searchParams.get('overview') === 'full' ? corners : stops;
    const isGeoJson = searchParams.get('geometries') === 'geojson';
    const geometry = isGeoJson ? { type: 'LineString', coordinates } : 'an encoded polyline';
    return [200, { code: 'Ok', routes: [{ geometry }] }];
  });
