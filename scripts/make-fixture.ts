import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { v7 } from 'uuid';
import { shippedApi } from '../src/api.js';
import { createServer } from '../src/server/app/server.js';
import { readSettings } from '../src/server/app/settings.js';
import { rowsOf } from '../src/server/db/database.js';
import { backUp } from '../src/server/features/backup/back-up.js';
import { readTables } from '../src/server/features/backup/catalogue.js';
import { prune } from '../src/server/features/pruning/prune.js';
import { examplesIn, urlOf } from './support/examples.js';

/*
 * Writes a backup with a row in every table, and what the API read from it, under this version's
 * name. The files of a released version are never made again: each later one must open them.
 */

const target = `test/operations/fixtures/${process.env.npm_package_version}`;
const folder = mkdtempSync(join(tmpdir(), 'pawl-fixture-'));
const env = { PAWL_DATA_DIR: folder, PAWL_SIGNUP: 'open' };
const app = await createServer(shippedApi(env), readSettings(env));
const { endpoints, store } = app.pawl;

async function call(token: string, method: string, url: string, payload?: object, headers = {}) {
  const response = await app.inject({
    method: method as 'GET',
    url,
    payload,
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  if (response.statusCode >= 300) throw new Error(`${method} ${url}: ${response.body}`);
  return String(response.headers['content-type']).includes('json')
    ? response.json()
    : response.body;
}

function named(id: string) {
  const found = endpoints.find((endpoint) => endpoint.id === id);
  if (!found) throw new Error(`There is no operation ${id}.`);
  return found;
}

const owner = { email: 'owner@example.com', password: 'the-password-of-a-fixture' };
const member = named('createUser').body?.example as typeof owner & { id: string };

async function populate() {
  const { token } = await call('', 'post', '/signup', { ...owner, tenantName: 'Fixture' });
  const asOwner = (method: string, url: string, body?: object) => call(token, method, url, body);
  const run = (id: string) =>
    asOwner(named(id).method, urlOf(named(id)), named(id).body?.example as object);
  for (const id of ['createSampleData', 'createUser', 'createApiKey']) await run(id);
  const { tripId } = examplesIn(named('getTrip'), 'path');
  await asOwner('put', `/trips/${tripId}/members/${member.id}`, { role: 'editor' });

  const device = await run('createDevice');
  const mutations = ['redeemCard', 'createItem', 'updateCustomer'].map((operationId, n) => ({
    seq: n + 1,
    id: v7(),
    operationId,
    params: examplesIn(named(operationId), 'path'),
    body: named(operationId).body?.example,
    version: named(operationId).guarded ? 1 : undefined,
    offline: true,
  }));
  const refused = { seq: 4, id: v7(), operationId: 'createList', body: { id: v7() } };
  await call(device.token, 'post', '/sync/push', { mutations: [...mutations, refused] });

  await asOwner('post', '/lists', { name: 'Quotes \' " \\ {a,b} NULL, a\nline and 🚲' });
  const createAndDelete = async () =>
    asOwner('delete', `/lists/${(await asOwner('post', '/lists', { name: 'Gone' })).id}`);
  await createAndDelete();
  await prune(store.db, { outcomesMs: 86_400_000, pastRowsMs: -1000 });
  await createAndDelete();
  return token as string;
}

/** With the worker stopped, so that the job is still queued in the backup. */
async function queueJob() {
  await app.pawl.stop();
  const { token } = await call('', 'post', '/sessions', {
    email: member.email,
    password: member.password,
  });
  const { id } = await call(token, 'post', '/trips', named('createTrip').body?.example as object);
  await call(token, 'post', `/trips/${id}/recompute`, undefined, { 'if-match': '*' });
  return { email: member.email, password: member.password, tripId: id };
}

/** These depend on the day, or on the sign-in that reads them. */
const changing = new Set(['readReplica', 'listAudit']);

try {
  const token = await populate();
  const queued = await queueJob();
  const reads: Record<string, unknown> = {};
  for (const endpoint of endpoints) {
    if (
      endpoint.method !== 'get' ||
      endpoint.handler.type === 'events' ||
      changing.has(endpoint.id)
    )
      continue;
    reads[urlOf(endpoint)] = await call(token, 'get', urlOf(endpoint));
  }
  const rows: Record<string, number> = {};
  for (const { name } of await readTables(store.db)) {
    rows[name] = (await rowsOf(store.db, { text: `select from ${name}` })).length;
    if (rows[name] === 0) throw new Error(`${name} is empty. Give it a row, in a sample or here.`);
  }
  mkdirSync(target, { recursive: true });
  await backUp(store.db, join(target, 'backup.gz'));
  writeFileSync(join(target, 'facts.json'), `${JSON.stringify({ owner, queued, rows, reads })}\n`);
  console.log(`Wrote ${target}.`);
} finally {
  await app.close();
  rmSync(folder, { recursive: true });
}
