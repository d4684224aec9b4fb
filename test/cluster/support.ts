import { randomBytes } from 'node:crypto';
import { readSettings } from 'pawl/server';
import { onTestFinished } from 'vitest';
import { openDatabase } from '../../src/server/db/open.js';
import { labApi, quietly } from '../kernel/lab/api.js';
import { asAdministrator, connect, createDatabase } from '../support/database.js';
import { startServer } from '../support/server.js';

/** An empty database whose owner is no superuser, as on a hosted service. */
export async function hostedDatabase(roleSettings = {}) {
  const login = `pawl_test_${randomBytes(4).toString('hex')}`;
  await asAdministrator(`create role ${login} login password 'test' createrole`);
  onTestFinished(() => asAdministrator(`drop role if exists pawl_request_${login}, ${login}`));
  const { name, url: adminUrl, drop } = await createDatabase();
  onTestFinished(drop);
  await asAdministrator(`alter database ${name} owner to ${login}`);
  for (const [setting, value] of Object.entries(roleSettings))
    await asAdministrator(`alter role ${login} set ${setting} = '${value}'`);
  const url = Object.assign(new URL(adminUrl), { username: login, password: 'test' }).href;
  return { name, login, url, adminUrl, admin: session(adminUrl) };
}

/** One connection, until the test ends. */
export function session(url) {
  const sql = connect(url);
  onTestFinished(() => sql.end({ timeout: 0 }));
  return sql;
}

export async function serve(env, api = labApi()) {
  const server = await startServer({ api, database: { env }, env: quietly });
  onTestFinished(server.stop);
  return server;
}

export async function open(env) {
  const db = await openDatabase(readSettings(env));
  onTestFinished(db.close);
  return db;
}

export const firstValue = async (db, text, ...values) =>
  (await db.batch([{ text, values }]))[0][0][0];
