import { readFileSync } from 'node:fs';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { v4, v7 } from 'uuid';
import { describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { connectAgent, post } from './agent.js';

const server = useServer({ env: { PAWL_CORS_ORIGINS: 'https://app.example.com' } });
const route = [
  { lat: 47, lon: 1 },
  { lat: 47, lon: 3 },
];
const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };

async function setUp(mode) {
  const owner = await server.tenant();
  return { owner, agent: await connectAgent(server.url, owner.token, { mode }) };
}

describe.each([
  ['legacy', /^2025/],
  ['auto', /^202[6-9]/],
])("the SDK's client in %s mode", (mode, revision) => {
  test('reads a trip, edits it, and is refused for a stale version', async () => {
    const { owner, agent } = await setUp(mode);
    expect(agent.client.getNegotiatedProtocolVersion()).toMatch(revision);
    const { id: tripId } = await owner.create('/trips', { title: 'Loire', route });
    const trip = await agent.ok('getTrip', { tripId });
    expect(trip).toEqual((await owner.get(`/trips/${tripId}`)).body);

    const { version } = trip;
    const edited = await agent.ok('updateTrip', { tripId, version, body: { title: 'Cher' } });
    expect(edited).toMatchObject({ title: 'Cher', version: version + 1 });
    const stale = await agent.call('updateTrip', { tripId, version, body: { title: 'Late' } });
    expect(stale.isError).toBe(true);
    expect(JSON.parse(stale.content[0].text)).toMatchObject({
      code: 'version_mismatch',
      currentVersion: version + 1,
      advice: expect.stringContaining('Read the record'),
    });
    expect((await owner.get(`/trips/${tripId}`)).body.title).toBe('Cher');
  });

  test('repeats a create with one effect', async () => {
    const { owner, agent } = await setUp(mode);
    const body = { id: await agent.newId(), name: 'Shopping' };
    expect(await agent.ok('createList', { body })).toMatchObject(body);
    expect(await agent.refused('createList', { body })).toMatchObject({
      code: 'already_exists',
      advice: expect.stringContaining('took effect'),
    });
    expect((await owner.get('/lists')).body.items).toMatchObject([body]);
  });
});

test("the page's example runs as written", async () => {
  const owner = await server.tenant();
  const { id: tripId } = await owner.create('/trips', { title: 'Loire', route });
  const code = /```ts\nimport .*?\n(.*?)```/s.exec(readFileSync('docs/mcp.md', 'utf8'))[1];
  const names = { Client, StreamableHTTPClientTransport, tripId };
  const scope = { ...names, token: owner.token, baseUrl: server.url };
  const run = new (async () => {}).constructor(
    ...Object.keys(scope),
    `${code}await client.close()`,
  );
  await run(...Object.values(scope));
  expect((await owner.get(`/trips/${tripId}`)).body.title).toBe('Brittany');
});

test('a guarded tool takes nothing but a version', async () => {
  const { owner, agent } = await setUp();
  const { id: tripId, version } = await owner.create('/trips', { title: 'Loire', route });
  for (const sent of [undefined, null, '*', `${version}", "2`, 1.5]) {
    const args = { tripId, version: sent, body: { title: 'Cher' } };
    expect((await agent.refused('updateTrip', args)).code).toBe('precondition_required');
  }
  const sneaked = { tripId, version: 99, 'If-Match': '*', body: { title: 'Cher' } };
  expect((await agent.refused('updateTrip', sneaked)).detail).toContain('not an argument');
  expect((await owner.get(`/trips/${tripId}`)).body.title).toBe('Loire');
});

test('a create without a valid id is refused, with one that works', async () => {
  const { owner, agent } = await setUp();
  let advice;
  for (const id of [undefined, null, '', v4()]) {
    const refused = await agent.refused('createList', { body: { id, name: 'Shopping' } });
    expect(refused.code).toBe('invalid_id');
    ({ advice } = refused);
  }
  expect((await owner.get('/lists')).body.items).toEqual([]);
  await agent.ok('createList', { body: { id: /[\da-f-]{36}/.exec(advice)[0], name: 'Shopping' } });
});

test('a file is sent as text with its id in the query, and comes back as text', async () => {
  const { agent } = await setUp();
  const points = route.map(({ lat, lon }) => `<trkpt lat="${lat}" lon="${lon}"/>`).join('');
  const body = `<gpx><trk><trkseg>${points}</trkseg></trk></gpx>`;
  expect((await agent.refused('importTrip', { body })).code).toBe('invalid_id');
  const args = { id: await agent.newId(), title: 'a&b=c #ü', body };
  expect((await agent.ok('importTrip', args)).title).toBe(args.title);
  expect((await agent.refused('importTrip', args)).code).toBe('already_exists');
  expect((await agent.call('exportTripGpx', { tripId: args.id })).content[0].text).toContain(
    '<gpx',
  );
});

test("a list's filters, sort and search are arguments", async () => {
  const { owner, agent } = await setUp();
  const { id: listId } = await owner.create('/lists', { name: 'Chores' });
  for (const points of [1, 2, 3, 4])
    await owner.create('/items', { listId, title: points < 4 ? 'a + b' : 'other', points });
  const args = { listId: [listId], 'points.gte': 2, q: 'A + B', sort: '-points', limit: 1 };
  const { inputSchema } = (await agent.tools()).listItems;
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  expect(ajv.validate(inputSchema, args), ajv.errorsText()).toBe(true);
  const first = await agent.ok('listItems', args);
  const second = await agent.ok('listItems', { ...args, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ points }) => points)).toEqual([3, 2]);
  expect(second.nextCursor).toBeNull();
  expect((await agent.refused('listItems', { listId: [] })).errors[0].pointer).toBe('/listId');
  expect((await agent.refused('listItems', { q: 'x'.repeat(20_000) })).code).toBe('bad_request');
});

test("refusals are REST's own", async () => {
  const { owner, agent } = await setUp();
  const body = { id: v7(), name: '', colour: 'red' };
  expect(await agent.refused('createList', { body })).toEqual(
    (await owner.post('/lists', body)).body,
  );
  const foreign = await (await server.tenant()).create('/lists', { name: 'Theirs' });
  expect(await agent.refused('getList', { listId: foreign.id })).toEqual(
    (await owner.get(`/lists/${v7()}`)).body,
  );
});

test("a call is in the trail, under its user and the message's correlation id", async () => {
  const owner = await server.tenant();
  const body = { id: v7(), name: 'Shopping' };
  const params = { name: 'createList', arguments: { body } };
  const { headers } = await post(server.url, owner.token, {
    ...ping,
    method: 'tools/call',
    params,
  });
  expect((await owner.get(`/trail/lists/${body.id}`)).body.items).toMatchObject([
    {
      operation: 'createList',
      userId: owner.userId,
      correlationId: headers.get('x-correlation-id'),
    },
  ]);
});

test('a number that JSON cannot carry does not clear a field', async () => {
  const owner = await server.tenant();
  const { id, version } = await owner.create('/trips', { title: 'A', route, fatigueFactor: 0.8 });
  const args = `{"tripId":"${id}","version":${version},"body":{"fatigueFactor":1e999}}`;
  const message = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"updateTrip","arguments":${args}}}`;
  expect(await (await post(server.url, owner.token, message)).text()).toContain(
    'validation_failed',
  );
  expect((await owner.get(`/trips/${id}`)).body.fatigueFactor).toBe(0.8);
});

describe('the list of tools', () => {
  test('has plain, self-contained schemas that require the version and the id', async () => {
    const tools = await (await setUp()).agent.tools();
    const ajv = new Ajv2020({ strict: false });
    for (const { name, description, inputSchema } of Object.values(tools)) {
      expect(ajv.validateSchema(inputSchema), name).toBe(true);
      expect(JSON.stringify(inputSchema), name).not.toMatch(/"(\$ref|x-[\w-]+)":/);
      expect(description, name).toMatch(/\w\. /);
    }
    expect(tools.updateTrip.inputSchema.required).toEqual(['tripId', 'version', 'body']);
    expect(tools.addRestDay.inputSchema.required).toContain('body');
    expect(tools.addRestDay.inputSchema.properties.body.required).toEqual(['id']);
    expect(tools.getTrip.annotations.readOnlyHint).toBe(true);
    expect(tools.deleteTrip.annotations.destructiveHint).toBe(true);
    expect(tools.createList.annotations).toMatchObject({
      destructiveHint: false,
      idempotentHint: true,
    });
    expect(tools.addPoiWaypoint.annotations.idempotentHint).toBe(false);
  });

  test('has no credentials, streams or sync, and they cannot be called', async () => {
    const { agent } = await setUp();
    const tools = await agent.tools();
    const names = `signUp signIn signOut changePassword createUser createApiKey resumeApiKey
      createDevice resumeDevice push readReplica streamEvents streamTripEvents`.split(/\s+/);
    for (const name of names) {
      expect(tools).not.toHaveProperty(name);
      await expect(agent.call(name, {})).rejects.toThrow(`${name} is not a tool`);
    }
    await expect(agent.call('constructor', {})).rejects.toThrow('no tool named');
  });

  test('follows what the token may do, and so do calls', async () => {
    const { owner, agent } = await setUp();
    const member = await connectAgent(server.url, (await owner.colleague()).token);
    expect(await agent.tools()).toHaveProperty('listAudit');
    expect(await member.tools()).not.toHaveProperty('listAudit');
    expect((await member.refused('listAudit')).code).toBe('forbidden');

    const key = await owner.create('/api-keys', { name: 'Agent', readOnly: true });
    const reader = await connectAgent(server.url, key.token);
    const hints = Object.values(await reader.tools()).map((tool) => tool.annotations.readOnlyHint);
    expect(new Set(hints)).toEqual(new Set([true]));
    const body = { id: v7(), name: 'Shopping' };
    expect((await reader.refused('createList', { body })).code).toBe('forbidden');
    await owner.delete(`/api-keys/${key.id}`);
    expect((await post(server.url, key.token, ping)).status).toBe(401);
  });
});

describe('the endpoint', () => {
  test('takes a page only from a listed origin', async () => {
    const { token } = await server.tenant();
    const from = async (origin) => (await post(server.url, token, ping, { origin })).status;
    expect(await from('https://app.example.com')).toBe(200);
    for (const origin of ['https://other.example.com', 'null', server.url])
      expect(await from(origin)).toBe(403);
  });

  test('has no stream and no session', async () => {
    for (const method of ['GET', 'DELETE'])
      expect((await fetch(`${server.url}/mcp`, { method })).status).toBe(405);
    const { token } = await server.tenant();
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const method = 'subscriptions/listen';
    const params = { _meta, notifications: { toolsListChanged: true } };
    const headers = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': method };
    const response = await post(server.url, token, { ...ping, method, params }, headers);
    expect(await response.text()).toContain('"resultType":"complete"');
  });

  test.each([
    [400, 'no JSON', '{'],
    [400, 'no message', 'null'],
    [400, 'a batch', [ping, ping]],
    [413, 'too deep a message', '['.repeat(100)],
    [413, 'too large a message', JSON.stringify('x'.repeat(4 * 1024 * 1024))],
  ])('answers %i to %s', async (status, _, message) => {
    const { token } = await server.tenant();
    expect((await post(server.url, token, message)).status).toBe(status);
    await expect.poll(() => server.kernel.gate.waiting).toBe(0);
  });
});
