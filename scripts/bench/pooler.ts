import { startCluster } from '../support/cluster.js';
import { startPgBouncer } from '../support/pgbouncer.js';
import { spawnServer } from '../support/process.js';
import { type Call, connect, times } from './http.js';
import { alternate, median } from './measure.js';

const timing = { seconds: 1.5, rounds: 3 };

await using stack = new AsyncDisposableStack();
const cluster = stack.adopt(await startCluster(), ({ stop }) => stop());

async function poolerUrl(mode: string) {
  const pooler = await startPgBouncer(cluster.url, { pool_mode: mode });
  stack.defer(pooler.stop);
  return pooler.url;
}

const origins: string[] = [];
for (const env of [
  { DATABASE_URL: cluster.url },
  { DATABASE_URL: await poolerUrl('session') },
  { DATABASE_URL: await poolerUrl('transaction'), DATABASE_DIRECT_URL: cluster.url },
]) {
  const server = await spawnServer({ ...env, PAWL_SIGNUP: 'open', PAWL_RATE_LIMIT: 'off' });
  stack.defer(async () => void (await server.stop()));
  origins.push(server.url);
}

const post = (path: string, body: unknown): Call => ({ method: 'POST', path, body, status: 201 });
const open = (origin: string, token?: string) =>
  stack.adopt(connect(origin, token && `Bearer ${token}`), ({ close }) => close());

const first = origins[0] as string;
const account = { tenantName: 'Bench', email: 'bench@example.com', password: 'a-long-password' };
const { token } = await open(first).call<{ token: string }>(post('/signup', account));
const owner = open(first, token);
const list = await owner.call<{ id: string }>(post('/lists', { name: 'Bench' }));
const create = post('/items', { listId: list.id, title: 'Milk' });
const item = await owner.call<{ id: string }>(create);
const read: Call = { method: 'GET', path: `/items/${item.id}`, status: 200 };

console.log('| Per second | Direct | By session | By transaction |\n|---|---|---|---|');
for (const [name, call] of Object.entries({ Creates: create, Reads: read })) {
  for (const count of [1, 32]) {
    const sides = origins.map((origin) => ({
      steps: times(count, () => {
        const client = open(origin, token);
        return () => client.call(call).then(() => 1);
      }),
      // Each answer's status is checked as it arrives.
      verify: async () => {},
    }));
    const rates = (await alternate(sides, timing)).map(median);
    const cells = rates.map((rate) => Math.round(rate).toLocaleString('en'));
    console.log(`| ${name}, ${count} at a time | ${cells.join(' | ')} |`);
  }
}
