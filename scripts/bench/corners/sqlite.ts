import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { contract } from 'pawl/contract';
import { householdEffects } from 'pawl/effects/household';
import { createOfflineClient } from 'pawl/offline';
import { type SqliteConnection, sqliteStorage } from 'pawl/offline/sqlite';
import { check } from '../http.js';
import { addItems, signUp } from '../pawl-data.js';
import type { Site } from './site.js';

const rows = 10_000;

function connect(path: string): SqliteConnection {
  const db = new DatabaseSync(path);
  return { query: (sql, params) => db.prepare(sql).all(...params), close: () => db.close() };
}

/** The storage of phones, but on Node's SQLite and Web Crypto, and with the key in memory. */
export async function sqliteCorners({ origin, folder, time }: Site) {
  const tenant = await signUp(origin);
  await addItems(tenant, rows);

  let secret: string | null = null;
  const set = async (text: string | null) => {
    secret = text;
  };
  const secureItem = { get: async () => secret, set, delete: () => set(null) };
  let connected = true;
  const open = () =>
    createOfflineClient({
      baseUrl: origin,
      contract,
      effects: householdEffects,
      replicas: ['lists', 'items'],
      storage: sqliteStorage({ open: () => connect(join(folder, 'phone.db')), secureItem }),
      fetch: (request) => (connected ? fetch(request) : Promise.reject(new TypeError('offline'))),
    });

  let client = open();
  await client.signIn({ getToken: () => tenant.token });
  check(await client.sync(), 'the client fills its replicas');
  connected = false;

  await time(
    'SQLite: close, open and read 10,000 rows',
    async () => {
      await client.close();
      client = open();
      await client.open();
      check(client.query('items').rows.length === rows, 'every row is there');
    },
    10,
  );
  await time(
    'SQLite: one durable write beside them',
    async (n) => {
      const body = { listId: tenant.listId, title: `Item ${n}` };
      check(!(await client.POST('/items', { body })).error, 'the write is accepted');
    },
    200,
  );
  await client.close();
}
