import { createClient, NetworkError } from 'pawl/client';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { followEvents } from '../../src/client/event-stream.js';
import { laggingStandby } from '../support/lost-commits.js';
import { startServer, useServer } from '../support/server.js';

const server = useServer();
const route = [
  { lat: 48, lon: -4 },
  { lat: 48, lon: -1 },
];
let owner, tripId;

async function createTripOn({ tenant }) {
  owner = await tenant();
  tripId = (await owner.create('/trips', { title: 'First', route })).id;
}

beforeEach(() => createTripOn(server));

const clientOf = (options) => createClient({ baseUrl: server.url, token: owner.token, ...options });
const read = (api) => api.GET('/trips/{tripId}', { params: { path: { tripId } } });
const rename = (api, title) =>
  api.PATCH('/trips/{tripId}', {
    params: { path: { tripId }, header: { 'If-Match': api.tag(tripId) } },
    body: { title },
  });
const renameElsewhere = (title) =>
  owner.patch(`/trips/${tripId}`, { title }, { headers: { 'if-match': '*' } });

function watch(api) {
  const seen = [];
  const onRecord = ({ title }) => seen.push([title, api.tag(tripId)]);
  onTestFinished(
    api.watch('/trips/{tripId}', {
      params: { path: { tripId } },
      onRecord,
      onGone: () => seen.push('gone'),
    }),
  );
  return {
    seen,
    until: (last) => expect.poll(() => seen.at(-1), { timeout: 15_000 }).toEqual(last),
  };
}

describe('pins', () => {
  test('move with a whole read or an own guarded write, and with nothing else', async () => {
    const api = clientOf();
    expect(() => api.tag(tripId)).toThrow('has not read');
    await read(api);
    await rename(api, 'Second');
    expect(api.tag(tripId)).toBe('"2"');
    await renameElsewhere('Third');
    await api.GET('/trips');
    await api.GET('/trips/{tripId}/route', { params: { path: { tripId } } });
    expect(api.tag(tripId)).toBe('"2"');
  });

  test('a late answer takes neither the pin nor the data back', async () => {
    const { promise: held, resolve: release } = Promise.withResolvers();
    const answered = vi.fn();
    const fetchLate = async (request) => {
      const response = await fetch(request);
      if (request.headers.has('x-correlation-id')) await Promise.all([answered(), held]);
      return response;
    };
    const api = clientOf({ fetch: fetchLate });
    const late = api.GET('/trips/{tripId}', {
      params: { path: { tripId } },
      correlationId: 'late',
    });
    await vi.waitFor(() => expect(answered).toHaveBeenCalled());
    await read(api);
    (await rename(api, 'Second')).data.title = 'Edited in place';
    release();
    expect([(await late).data.title, api.tag(tripId)]).toEqual(['Second', '"2"']);
  });

  test('go back with the server after it has lost commits, through the 412', async () => {
    // After a failover, versions of all tenants jump, and the other tests count from 1.
    const own = await startServer();
    onTestFinished(own.stop);
    await createTripOn(own);
    const api = clientOf({ baseUrl: own.url });
    const failOver = await laggingStandby(own, owner.tenantId);
    await read(api);
    const { version } = (await rename(api, 'Lost')).data;
    await failOver();
    const { error, current } = await rename(api, 'On top of the lost one');
    expect([error.code, current.title]).toEqual(['version_mismatch', 'First']);
    expect(current.version).toBeLessThan(version);
    expect((await rename(api, 'Redone')).data.title).toBe('Redone');
  });
});

test('on a 412 it reads again, tells the app, and never replays', async () => {
  const [onConflict, methods] = [vi.fn(), []];
  const api = clientOf({
    onConflict,
    fetch: (request) => methods.push(request.method) && fetch(request),
  });
  const stageId = (await read(api)).data.stages[0].id;
  const current = (await renameElsewhere('Theirs')).body;
  const params = { path: { tripId, stageId }, header: { 'If-Match': api.tag(tripId) } };
  const result = await api.DELETE('/trips/{tripId}/stages/{stageId}', { params });
  expect([result.error.code, result.current, methods]).toEqual([
    'version_mismatch',
    current,
    ['GET', 'DELETE', 'GET'],
  ]);
  expect(onConflict.mock.calls).toEqual([[{ problem: result.error, current }]]);
  expect((await rename(api, 'Redone')).data.version).toBe(3);
});

test.each([(tag) => `W/${tag}`, (tag) => `${tag.slice(0, -1)}-gzip"`, () => ''])(
  'a proxy that rewrites the ETag changes nothing (%#)',
  async (rewrite) => {
    const proxy = async (request) => {
      const { body, status, headers } = await fetch(request);
      return new Response(body, {
        status,
        headers: { 'content-type': 'application/json', etag: rewrite(headers.get('etag') ?? '') },
      });
    };
    const api = clientOf({ fetch: proxy });
    await read(api);
    expect((await rename(api, 'Second')).data.version).toBe(2);
    await renameElsewhere('Theirs');
    expect((await rename(api, 'Stale')).error.status).toBe(412);
  },
);

test('an event hands the app the record together with its pin', async () => {
  const { seen, until } = watch(clientOf());
  await until(['First', '"1"']);
  await renameElsewhere('Second');
  await until(['Second', '"2"']);
  await owner.delete(`/trips/${tripId}`);
  await until('gone');
  expect(seen).toHaveLength(3);
});

test('with a stream that closes at once, polling converges', async () => {
  const closing = async (request) =>
    request.url.endsWith('/sync/events')
      ? new Response('', { headers: { 'content-type': 'text/event-stream' } })
      : fetch(request);
  const { until } = watch(clientOf({ fetch: closing }));
  await until(['First', '"1"']);
  await renameElsewhere('Second');
  await until(['Second', '"2"']);
});

test('a buffered stream is given up, and reconnects back off', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const openedAt = [];
  const open = async () =>
    openedAt.push(Date.now()) &&
    new Response(new ReadableStream(), { headers: { 'content-type': 'text/event-stream' } });
  const onDown = vi.fn();
  const stop = followEvents({ open, onDown, onEvent: () => {} });
  await vi.advanceTimersByTimeAsync(300_000);
  stop();
  expect(onDown.mock.calls.length).toBeGreaterThan(8);
  expect(openedAt.at(-1) - openedAt.at(-2)).toBeGreaterThanOrEqual(20_000);
});

test('a failure always has a problem, and no answer is an error of its own', async () => {
  const empty = clientOf({
    fetch: async () => new Response('', { status: 502, headers: { 'content-length': '0' } }),
  });
  expect((await read(empty)).error).toMatchObject({ status: 502, code: 'unexpected_response' });
  await expect(
    read(clientOf({ fetch: async () => new Response('<html>Log in</html>') })),
  ).rejects.toThrow(NetworkError);
});

test('a GPX file goes out and comes in as it is', async () => {
  const api = clientOf();
  const { data: gpx } = await api.GET('/trips/{tripId}/export.gpx', {
    params: { path: { tripId } },
    parseAs: 'text',
  });
  const { data } = await api.POST('/trips/import', {
    body: new Blob([gpx]),
    contentType: 'application/gpx+xml',
  });
  expect([data.title, api.tag(data.id)]).toEqual(['First', '"1"']);
});
