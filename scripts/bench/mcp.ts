import { execFileSync } from 'node:child_process';
import { startCluster } from '../support/cluster.js';
import { spawnServer } from '../support/process.js';
import { type Call, check, connect } from './http.js';
import { alternate, median } from './measure.js';

const revision = '2026-07-28';

await using stack = new AsyncDisposableStack();
const cluster = stack.adopt(await startCluster(), ({ stop }) => stop());
const env = { DATABASE_URL: cluster.url, PAWL_SIGNUP: 'open', PAWL_RATE_LIMIT: 'off' };
const server = await spawnServer(env);
stack.defer(async () => void (await server.stop()));
const open = (token?: string) =>
  stack.adopt(connect(server.url, token && `Bearer ${token}`), ({ close }) => close());
const post = (path: string, body: unknown): Call => ({ method: 'POST', path, body, status: 201 });

const account = { tenantName: 'Bench', email: 'bench@example.com', password: 'a-long-password' };
const { token } = await open().call<{ token: string }>(post('/signup', account));
const { call } = open(token);

async function mcp<T>(method: string, params: { name?: string; arguments?: object } = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': revision,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const { result } = await call<{ result?: T & { isError?: boolean } }>({
    ...post('/mcp', { jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }),
    status: 200,
    headers: {
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': revision,
      'mcp-method': method,
      ...(params.name && { 'mcp-name': params.name }),
    },
  });
  check(result && !result.isError, `${method} succeeds`);
  return result;
}

type Trip = { id: string; version: number };
const tool = async (name: string, args: object) =>
  (await mcp<{ structuredContent: Trip }>('tools/call', { name, arguments: args }))
    .structuredContent;

const route = [1, 6].map((lon) => ({ lat: 47, lon }));
let trip = await call<Trip>(post('/trips', { title: 'Bench', route }));
const [tripId, path] = [trip.id, `/trips/${trip.id}`];

const residentMb = () =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(server.child.pid)])) / 1024;
const [beforeMb, startMs] = [residentMb(), performance.now()];
const { tools } = await mcp<{ tools: unknown[] }>('tools/list');
const firstMs = performance.now() - startMs;
console.log(
  `The first message: ${firstMs.toFixed(0)} ms, and ${(residentMb() - beforeMb).toFixed(0)} MB more memory.`,
  `${tools.length} tools in ${(JSON.stringify(tools).length / 1000).toFixed(0)} KB.`,
);

const edit = (send: (body: object) => Promise<Trip>) => async () => {
  trip = await send({ title: `Version ${trip.version}` });
};
const steps = {
  'tools/list': () => mcp('tools/list'),
  'Read, REST': () => call({ method: 'GET', path, status: 200 }),
  'Read, MCP': () => tool('getTrip', { tripId }),
  'Edit, REST': edit((body) =>
    call({
      method: 'PATCH',
      path,
      body,
      headers: { 'if-match': `"${trip.version}"` },
      status: 200,
    }),
  ),
  'Edit, MCP': edit((body) => tool('updateTrip', { tripId, version: trip.version, body })),
};
const sides = Object.values(steps).map((step) => ({
  steps: [() => step().then(() => 1)],
  // Each answer is checked as it arrives.
  verify: async () => {},
}));
const rates = await alternate(sides, { seconds: 1, rounds: 3 });
for (const [index, name] of Object.keys(steps).entries())
  console.log(`${name}: ${(1000 / median(rates[index] ?? [])).toFixed(1)} ms`);
