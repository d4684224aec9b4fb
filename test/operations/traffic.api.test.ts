import { once } from 'node:events';
import { connect } from 'node:net';
import { Agent, request } from 'undici';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useServer } from '../support/server.js';
import { holdable, startOwn } from './holdable.js';

const statusesOf = async (count, call) => {
  const statuses = [];
  for (let n = 0; n < count; n++) statuses.push((await call()).status);
  return statuses;
};

describe('rate limits', () => {
  const tight = {
    PAWL_REQUESTS_PER_CREDENTIAL: '5',
    PAWL_REQUESTS_PER_ADDRESS: '3',
    PAWL_STREAMS_PER_CREDENTIAL: '2',
  };
  const server = useServer({
    env: { ...tight, PAWL_RATE_LIMIT: 'on', PAWL_TRUSTED_PROXIES: '127.0.0.1' },
  });

  test('hold one credential back, say how long, and leave the others alone', async () => {
    const owner = await server.tenant();
    expect(await statusesOf(5, () => owner.get('/me'))).toEqual(Array(5).fill(200));
    const { status, body, headers } = await owner.post('/lists', { name: 'One too many' });
    expect([status, body.code]).toEqual([429, 'rate_limited']);
    expect(Number(headers['retry-after'])).toSatisfy((seconds) => seconds >= 1 && seconds <= 10);
    expect((await (await owner.colleague()).get('/lists')).body.items).toEqual([]);
  });

  test('hold back an address without a token, but not its valid tokens, probes or revokes', async () => {
    const owner = await server.tenant();
    const lost = await owner.device();
    await owner.post(`/devices/${lost.deviceId}/revoke`);
    const from = { headers: { 'x-forwarded-for': '192.0.2.1' } };
    const stranger = server.as('pawl_wrong');
    expect(await statusesOf(4, () => stranger.get('/me', from))).toEqual([401, 401, 401, 429]);
    expect((await stranger.post('/sessions', {}, from)).status).toBe(429);
    expect((await stranger.get('/me')).status).toBe(401);
    expect((await stranger.get('/health', from)).status).toBe(200);
    expect((await owner.get('/me', from)).status).toBe(200);
    expect((await lost.get('/me', from)).body.code).toBe('device_revoked');
  });

  test('cap the open streams of a credential', async () => {
    const owner = await server.tenant();
    const open = () => owner.events('/sync/events');
    const streams = [await open(), await open(), await open()];
    expect(streams.map(({ status }) => status)).toEqual([200, 200, 429]);
    streams[0].close();
    await expect.poll(server.kernel.hub.count).toBe(1);
    expect((await open()).status).toBe(200);
  });

  test('are switched off by PAWL_RATE_LIMIT=off', async () => {
    const owner = await (await startOwn({ env: tight })).tenant();
    expect(await statusesOf(7, () => owner.get('/me'))).toEqual(Array(7).fill(200));
  });

  test('let 1,000 devices behind one address reconnect at once', async () => {
    const fleet = await startOwn({ env: { PAWL_RATE_LIMIT: 'on' } });
    const owner = await fleet.tenant();
    const dispatcher = new Agent({ connections: 250 });
    onTestFinished(() => dispatcher.close());
    async function call(token, path, body) {
      const response = await request(fleet.url + path, {
        dispatcher,
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
      return { status: response.statusCode, ...(await response.body.json()) };
    }
    const devices = await Promise.all(
      Array.from({ length: 1000 }, () => call(owner.token, '/devices', { name: 'Till' })),
    );
    const reconnect = async ({ token }) => {
      const mutation = { seq: 1, id: crypto.randomUUID(), operationId: 'createList' };
      const pushed = await call(token, '/sync/push', {
        mutations: [{ ...mutation, body: { name: 'Queued' } }],
      });
      const filled = await call(token, '/sync/replicas/lists?limit=1');
      return `${pushed.lastAcknowledgedSeq} ${filled.status}`;
    };
    expect(new Set(await Promise.all(devices.map(reconnect)))).toEqual(new Set(['1 200']));
  });
});

test('with too much waiting, a request is shed unread, and the probes still answer', async () => {
  const held = holdable();
  const server = await startOwn({ api: held.api, env: { PAWL_MAX_WAITING: '4' } });
  const owner = await server.tenant();
  const waiting = [owner.post('/lists', { name: 'held' }), owner.post('/lists', { name: 'held' })];
  await held.until(2);
  const { status, headers } = await owner.post('/lists', { name: 'Shed' });
  expect([status, headers['retry-after']]).toEqual([503, expect.stringMatching(/^[123]$/)]);
  expect((await server.as().get('/health')).status).toBe(200);
  held.release();
  await Promise.all(waiting);
  expect((await owner.get('/lists')).body.items.map(({ name }) => name)).toEqual(['held', 'held']);
  expect(server.kernel.gate.waiting).toBe(0);
});

describe('a shutdown', () => {
  test('fails readiness, ends streams, finishes requests and leaves no connection open', async () => {
    const held = holdable();
    // The deadline is past the test's, so a connection that lingers fails it.
    const env = { PAWL_DRAIN_SECONDS: '3', PAWL_STOP_SECONDS: '600' };
    const server = await startOwn({ api: held.api, env });
    const owner = await server.tenant();
    const stream = await owner.events('/sync/events');
    const silent = connect(Number(new URL(server.url).port), '127.0.0.1');
    const inFlight = fetch(`${server.url}/lists`, {
      method: 'POST',
      headers: { authorization: `Bearer ${owner.token}`, 'content-type': 'application/json' },
      body: '{"name":"held"}',
    });
    await held.until(1);

    const closed = server.app.close();
    await stream.ended;
    const paths = ['/health', '/health/live', '/me', '/sync/events'];
    const answers = await Promise.all(paths.map((path) => owner.get(path)));
    expect(answers.map(({ status }) => status)).toEqual([503, 200, 200, 503]);
    await once(silent, 'close');
    held.release();
    const { status, headers } = await inFlight;
    expect([status, headers.get('connection')]).toEqual([201, 'close']);
    await closed;
  });

  test('cuts a request that outlasts its deadline', async () => {
    const held = holdable();
    const server = await startOwn({ api: held.api, env: { PAWL_STOP_SECONDS: '1' } });
    const stuck = (await server.tenant())
      .post('/lists', { name: 'held' })
      .catch(({ code }) => code);
    await held.until(1);
    await server.app.close();
    expect(await stuck).toBe('ECONNRESET');
  });
});

describe('metrics', () => {
  test('do not exist without a token', async () => {
    expect((await (await startOwn()).as().get('/metrics')).status).toBe(404);
  });

  test('need their token, and count by operation', async () => {
    const token = 'the-token-of-the-scraper';
    const server = await startOwn({ env: { PAWL_METRICS_TOKEN: token } });
    const owner = await server.tenant();
    const { id } = await owner.create('/lists', { name: 'Counted' });
    await statusesOf(2, () => owner.get(`/lists/${id}`));
    await server.as().get(`/lists/${id}`);
    await owner.events('/sync/events');
    for (const caller of [server.as(), owner])
      expect((await caller.get('/metrics')).status).toBe(401);
    const { text } = await server.as(token).get('/metrics');
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'pawl_requests_total{operation="getList",status="200"} 2',
        'pawl_requests_total{operation="getList",status="401"} 1',
        'pawl_request_duration_seconds_count{operation="createList"} 1',
        'pawl_event_streams 1',
        'pawl_database_up 1',
        'pawl_jobs{state="failed"} 0',
      ]),
    );
    expect(text).not.toContain(id);
  });
});
