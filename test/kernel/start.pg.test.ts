import { randomBytes } from 'node:crypto';
import { write } from 'pawl/server';
import { v7 } from 'uuid';
import { expect, onTestFinished, test } from 'vitest';
import { asAdministrator, connect, createDatabase } from '../support/database.js';
import { signInAgain, startServer } from '../support/server.js';
import { cards, labApi, quietly } from './lab/api.js';

async function newDatabase() {
  const database = await createDatabase();
  onTestFinished(database.drop);
  return database;
}

async function start(database, api = labApi()) {
  const server = await startServer({ api, database, env: quietly });
  onTestFinished(server.stop);
  return server;
}

/** A database whose owner is no superuser, as on a managed service. */
async function ownedDatabase(rights) {
  const login = `pawl_test_${randomBytes(4).toString('hex')}`;
  await asAdministrator(`create role ${login} login password 'test' ${rights}`);
  onTestFinished(() => asAdministrator(`drop role if exists pawl_request_${login}, ${login}`));
  const { name, url } = await newDatabase();
  await asAdministrator(`alter database ${name} owner to ${login}`);
  return {
    env: { DATABASE_URL: Object.assign(new URL(url), { username: login, password: 'test' }).href },
  };
}

test('several servers start at once on an empty database', async () => {
  const database = await newDatabase();
  const servers = await Promise.all([start(database), start(database), start(database)]);
  const owner = await servers[0].tenant();
  expect((await owner.on(servers[2]).post('/notes', {})).status).toBe(201);
});

test("a schema with the login's name, such as pawl, does not get the modules' tables", async () => {
  const database = await newDatabase();
  const sql = connect(database.url);
  await sql`create schema authorization current_user`.finally(() => sql.end());
  expect((await (await (await start(database)).tenant()).post('/notes', {})).status).toBe(201);
});

test('a database that is newer than the code is refused', async () => {
  const database = await newDatabase();
  await (await start(database)).sql(
    `insert into pawl.migrations (module, number) values ('lab', 99)`,
  );
  await expect(start(database)).rejects.toThrow('The database is newer than this code');
});

test.each([
  ['alter table cards drop column text', 'no column cards.text'],
  ['create unique index cards_text on cards (text)', 'cards_text spans all tenants'],
  [`delete from pawl.migrations where module = 'lab'`, 'Migration 0000 of "lab" failed'],
])('after "%s" the start names the fault', async (statement, message) => {
  const database = await newDatabase();
  await (await start(database)).sql(statement);
  await expect(start(database)).rejects.toThrow(message);
});

test("a queueable create whose handler ignores the client's id fails", async () => {
  const api = labApi()();
  const createCard = write({
    locks: () => cards.create(),
    apply: (_, blank) => ({ ...blank, text: '' }),
    upgrades: { 2: (input) => input },
  });
  const modules = [{ ...api.modules[0], handlers: { ...api.modules[0].handlers, createCard } }];
  const owner = await (await start(await newDatabase(), () => ({ ...api, modules }))).tenant();
  expect((await owner.post('/cards', { id: v7(), text: '' }, { unchecked: true })).status).toBe(
    500,
  );
  expect((await owner.get('/cards')).body.items).toEqual([]);
});

test('a handler without an operation, or the reverse, fails the start', async () => {
  const api = labApi()();
  const { getCard, ...handlers } = api.modules[0].handlers;
  const modules = [{ ...api.modules[0], handlers: { ...handlers, fetchCard: getCard } }];
  await expect(start(await newDatabase(), () => ({ ...api, modules }))).rejects.toThrow(
    'The operation getCard has no handler.\nThe handler fetchCard has no operation in the contract.',
  );
});

test('an owner who is no superuser runs it all, and a copy of the database gets a new epoch', async () => {
  const database = await ownedDatabase('createrole');
  const server = await start(database);
  const owner = await server.tenant();
  const device = await owner.device();
  const [{ recordId }] = await device.push({ operationId: 'createNote', body: {} });
  const replica = device.replica('notes');
  expect((await replica.page()).rows).toMatchObject([{ id: recordId, version: 1 }]);
  expect(await server.sql('select from notes')).toEqual([]);

  await server.sql(`update pawl.installation set home = 'another cluster'`);
  await start(database);
  expect((await device.get('/me')).body.code).toBe('token_expired');
  const user = await signInAgain(server, owner);
  const restored = Object.assign(user.replica('notes'), { cursor: replica.cursor });
  expect(await restored.page()).toMatchObject({ reset: true, rows: [{ version: 1 }] });
  await user.delete(`/notes/${recordId}`);
  expect((await restored.page()).removed).toEqual([recordId]);
});

test('an owner who may not create the request role is told what to ask for', async () => {
  await expect(start(await ownedDatabase('nocreaterole'))).rejects.toThrow(
    /Have an administrator run: create role/,
  );
});
