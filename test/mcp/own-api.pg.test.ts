import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import Fastify from 'fastify';
import { action, createServer, pawl, readSettings, Streamed } from 'pawl/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { writeContract } from '../contract/files.js';
import { labApi } from '../kernel/lab/api.js';
import { startServer, useServer } from '../support/server.js';
import { connectAgent, post } from './agent.js';

const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
const depot = await readContract(fileURLToPath(new URL('depot.yaml', import.meta.url)));
const exportEnded = vi.fn();
const revealKey = vi.fn(() => ({ key: 'secret' }));

function* endlessRows() {
  try {
    while (true) yield 'a,b,c\n'.repeat(1000);
  } finally {
    exportEnded();
  }
}

/** The lab's records, and beside them the depot's odd operations. */
function api() {
  const { contract, modules } = labApi()();
  const stock = action(({ query }) => ({ text: 'x'.repeat(query.bytes) }));
  const nothing = action(() => ({}));
  Object.assign(modules[0].handlers, {
    echoBin: action(({ params, query }) => ({ params: { ...params }, query })),
    revealKey: action(revealKey),
    getPrices: nothing,
    getHours: nothing,
    setLockerCode: nothing,
    printLabel: nothing,
    getPhoto: nothing,
    getStock: stock,
    countStock: stock,
    exportStock: action(() => new Streamed(endlessRows())),
  });
  contract.paths = { ...contract.paths, ...structuredClone(depot.paths) };
  return { contract, modules };
}

const server = useServer({ api });
const newAgent = async () => connectAgent(server.url, (await server.tenant()).token);

test('a record of another team is created once, and edited by version', async () => {
  const agent = await newAgent();
  const noteId = await agent.newId();
  const { version } = await agent.ok('createNote', { body: { id: noteId, title: 'First' } });
  expect((await agent.refused('createNote', { body: { id: noteId } })).code).toBe('already_exists');
  const edit = (title) => ({ noteId, version, body: { title } });
  expect((await agent.refused('editNote', edit('against the rules'))).code).toBe('bad_title');
  await agent.ok('editNote', edit('Second'));
  expect((await agent.refused('editNote', edit('Third'))).code).toBe('version_mismatch');
  expect((await agent.ok('listNotes')).items).toMatchObject([{ title: 'Second' }]);
  expect((await agent.call('deleteNote', { noteId })).content[0].text).toBe(
    'Done, with status 204.',
  );
});

test.each([
  ['revealKey', 'the contract leaves it out'],
  ['getPrices', 'takes no token'],
  ['setLockerCode', 'handles a secret'],
  ['printLabel', 'takes no id'],
  ['getPhoto', 'not text or JSON'],
  ['followNote', 'event stream'],
])('%s is no tool', async (name, reason) => {
  const agent = await newAgent();
  expect(await agent.tools()).not.toHaveProperty(name);
  await expect(agent.call(name, {})).rejects.toThrow(reason);
});

test('x-mcp adds an operation, and is refused where it cannot', async () => {
  expect(await (await newAgent()).ok('getHours')).toEqual({});
  const start = (value) => {
    const changed = api();
    changed.contract.paths['/photo'].get['x-mcp'] = value;
    return startServer({ api: () => changed, database: server.database });
  };
  await expect(start('no')).rejects.toThrow('x-mcp must be true or false');
  await expect(start(true)).rejects.toThrow('getPhoto cannot be an MCP tool');
});

test('values stay values, in the path and in the query', async () => {
  const agent = await newAgent();
  for (const name of ['..', '.', '../me', '%2e%2e', 'a/b?c=d#e', 'a;b', 'ü +', '$&', '{name}']) {
    const args = { name, query_name: name, query_version: 3, tag: [name, 'x,y'] };
    expect(await agent.ok('echoBin', args)).toEqual({
      params: { name },
      query: { name, version: 3, tag: [name, 'x,y'] },
    });
  }
  expect((await agent.refused('echoBin', { name: 'master-key' })).code).toBe('not_found');
  expect(revealKey).not.toHaveBeenCalled();
  for (const name of [undefined, '', null, { a: 1 }, '\ud800'])
    expect((await agent.refused('echoBin', { name })).errors).toMatchObject([{ pointer: '/name' }]);
});

test('a large answer is left out: a read fails, a write does not, and a stream is stopped', async () => {
  const agent = await newAgent();
  expect((await agent.ok('getStock', { bytes: 250_000 })).text).toHaveLength(250_000);
  expect((await agent.refused('getStock', { bytes: 300_000 })).code).toBe('answer_too_large');
  const written = await agent.call('countStock', { bytes: 300_000 });
  expect(written.isError).toBeFalsy();
  expect(written.content[0].text).toContain('took effect');
  expect((await agent.refused('exportStock')).code).toBe('answer_too_large');
  await expect.poll(() => exportEnded).toHaveBeenCalled();
  await expect.poll(() => server.kernel.gate.waiting).toBe(0);
});

describe('settings', () => {
  async function another(env) {
    const other = await startServer({ api, env, database: server.database });
    onTestFinished(other.stop);
    return other;
  }

  test('a call counts once toward the limit that REST has', async () => {
    const owner = await server.tenant();
    const limited = await another({ PAWL_RATE_LIMIT: 'on', PAWL_REQUESTS_PER_CREDENTIAL: '3' });
    const message = { ...ping, method: 'tools/call', params: { name: 'listNotes' } };
    const call = () => post(limited.url, owner.token, message);
    expect((await owner.on(limited).get('/notes')).status).toBe(200);
    expect(await (await call()).text()).toContain('nextCursor');
    expect(await (await call()).text()).toContain('nextCursor');
    expect((await call()).status).toBe(429);
  });

  test('PAWL_MCP=off removes the endpoint', async () => {
    const { token } = await server.tenant();
    expect((await post((await another({ PAWL_MCP: 'off' })).url, token, ping)).status).toBe(404);
  });

  test("under the kernel's prefix, the tools name each other rightly", async () => {
    const lab = JSON.stringify(resolve('test/kernel/lab/openapi.yaml'));
    const root = `x-kernel-prefix: /pawl\nx-include: [${lab}]\n`;
    const contract = await readContract(writeContract({ 'openapi.yaml': root }));
    const prefixed = () => ({ ...labApi()(), contract });
    const other = await startServer({ api: prefixed, database: server.database });
    onTestFinished(other.stop);
    const agent = await connectAgent(other.url, (await server.tenant()).token);
    const tools = await agent.tools();
    expect(tools).not.toHaveProperty('pawlCreateApiKey');
    const { description } = tools.createNote.inputSchema.properties.body.properties.id;
    const { ids } = await agent.ok(/the tool (\w+)/.exec(description)[1], { count: 2 });
    expect(new Set(ids).size).toBe(2);
    await agent.ok('createNote', { body: { id: ids[0] } });
  });

  test('calls are served while the server drains', async () => {
    const settings = readSettings({ ...server.database.env, PAWL_DRAIN_SECONDS: '1' });
    const app = await createServer(api(), settings);
    const agent = await connectAgent(await app.listen(), (await server.tenant()).token);
    const closed = app.close();
    await expect.poll(() => app.pawl.gate.draining).toBe(true);
    expect((await agent.ok('listNotes')).items).toEqual([]);
    await closed;
  });

  test("under an app's prefix, its hooks see each call with the caller's headers", async () => {
    const app = Fastify({ forceCloseConnections: true });
    onTestFinished(() => app.close());
    app.addHook('onRequest', async ({ headers, url }, reply) => {
      if (!headers['x-gateway'] || url.startsWith('/v1/cards'))
        return reply.code(403).send('Shut.');
    });
    await app.register(pawl, {
      ...api(),
      prefix: '/v1',
      settings: readSettings(server.database.env),
    });
    const { token } = await server.tenant();
    const headers = { 'x-gateway': 'yes' };
    const agent = await connectAgent(`${await app.listen()}/v1`, token, { headers });
    expect((await agent.ok('listNotes')).items).toEqual([]);
    expect(await agent.call('listCards')).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('403') }, { text: 'Shut.' }],
    });
  });
});
