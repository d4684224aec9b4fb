import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { contract } from 'pawl/contract';
import { householdEffects } from 'pawl/effects/household';
import { retailEffects } from 'pawl/effects/retail';
import { createOfflineClient, type WriteResult } from 'pawl/offline';
import { fileStorage } from 'pawl/offline/node';
import { shippedApi } from '../src/api.js';
import { format } from '../src/client/offline/vault/load.js';
import { createServer } from '../src/server/app/server.js';
import { readSettings } from '../src/server/app/settings.js';

/*
 * Writes a client's store with one user's parcel and another's open session, and what the client
 * read from it, under the number of its format. The files of a released format are never made again.
 */

const target = `test/client-store/fixtures/format-${format}`;
const replicas = ['lists', 'items', 'customers', 'cards'] as const;
const keptTitle = 'Settled';

const folder = mkdtempSync(join(tmpdir(), 'pawl-fixture-'));
const env = { PAWL_DATA_DIR: folder, PAWL_SIGNUP: 'open' };
const app = await createServer(shippedApi(env), readSettings(env));
let online = true;

rmSync(target, { recursive: true, force: true });
const client = createOfflineClient({
  baseUrl: await app.listen({ host: '127.0.0.1', port: 0 }),
  contract,
  effects: { ...householdEffects, ...retailEffects },
  replicas,
  storage: fileStorage(`${target}/store`),
  // It never leads, so it syncs only when it is told to.
  tabs: () => ({ announce() {}, leave() {} }),
  fetch: (request) => (online ? fetch(request) : Promise.reject(new TypeError('Offline.'))),
});

async function post(url: string, token: string, payload?: object) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await app.inject({ method: 'POST', url, payload, headers });
  if (response.statusCode >= 300) throw new Error(`${url}: ${response.body}`);
  return response;
}

async function accepted(writing: Promise<WriteResult>) {
  const result = await writing;
  if (result.error) throw new Error(result.error.detail);
  return result;
}

function firstOf(replica: (typeof replicas)[number]): string {
  const [row] = client.query(replica).rows;
  if (!row) throw new Error(`The sample data has no ${replica}.`);
  return row.id;
}

/** Leaves a settled write, a refusal, a chain of guarded edits, a create with its patch, and a spend of the cap. */
async function work() {
  const [listId, customerId, cardId] = [firstOf('lists'), firstOf('customers'), firstOf('cards')];
  await accepted(client.POST('/items', { body: { listId, title: keptTitle } }));
  // No list has a card's id, so the server refuses this one.
  await accepted(client.POST('/items', { body: { listId: cardId, title: 'Astray' } }));
  await client.sync();
  online = false;
  await client.sync();
  for (const name of ['First edit', 'Second edit']) {
    const header = { 'If-Match': client.get('customers', customerId).tag ?? '' };
    const params = { path: { customerId }, header };
    await accepted(client.PATCH('/customers/{customerId}', { params, body: { name } }));
  }
  const { id } = await accepted(client.POST('/items', { body: { listId, title: 'Crêpes 🚲' } }));
  const body = { notes: 'Two\nlines' };
  await accepted(client.PATCH('/items/{itemId}', { params: { path: { itemId: id } }, body }));
  const redemption = { params: { path: { cardId } }, body: { amount: 100 } };
  await accepted(client.POST('/cards/{cardId}/redemptions', redemption));
  online = true;
}

async function session(email: string) {
  const owner = { email, password: 'the-password-of-a-fixture', tenantName: 'Fixture' };
  const { token } = (await post('/signup', '', owner)).json();
  await post('/sample-data', token);
  const { data, error } = await client.signIn({ getToken: () => token });
  if (error) throw new Error(error.detail);
  await client.sync();
  await work();
  const text = 'select vault_key from pawl.devices where id = $1::uuid';
  const [rows] = await app.pawl.store.db.batch([{ text, values: [data.deviceId] }]);
  return {
    identity: data,
    // The server's half of a parcel.
    vaultKey: (rows as string[][])[0]?.[0],
    pending: client.pending(),
    refused: client.refused().map(({ current, tag, ...refusal }) => refusal),
    allowance: client.allowance('redeemCard'),
    reads: Object.fromEntries(replicas.map((name) => [name, client.query(name)])),
  };
}

try {
  const parcel = await session('first@example.com');
  await client.signOut();
  const open = await session('second@example.com');
  const facts = { wallMs: Date.now(), keptTitle, parcel, open };
  writeFileSync(`${target}/facts.json`, `${JSON.stringify(facts)}\n`);
  console.log(`Wrote ${target}.`);
} finally {
  await client.close();
  for (const name of ['lock', 'reserve']) rmSync(`${target}/store/${name}`, { force: true });
  await app.close();
  rmSync(folder, { recursive: true });
}
