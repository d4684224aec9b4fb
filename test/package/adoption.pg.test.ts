import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pgTable, text } from 'drizzle-orm/pg-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createFirstOwner } from '../../src/server/app/first-owner.js';
import { asAdministrator, connect, createDatabase } from '../support/database.js';
import { beginEpochAfterLoss } from '../support/lost-commits.js';
import { startServer } from '../support/server.js';

import { adoptingApi } from './adopting-api.js';

describe.each([
  { id: 'serial', login: 'owner' },
  { id: 'bigint generated always as identity', login: 'jobs' },
  { id: 'uuid default gen_random_uuid()', key: 'id', login: 'jobs' },
])('a table whose key is $id, with old code on the login $login', ({ id, key, login }) => {
  let database, folder, server, old, owner, replica, stranger, foreign;
  const role = (name) => `${database.name}_${name}`;
  function urlOf(name) {
    const url = new URL(database.url);
    [url.username, url.password] = [role(name), 'only-for-this-test'];
    return url.href;
  }
  const titles = async () => {
    await replica.refresh();
    return [...replica.rows.values()].map((row) => row.title).sort();
  };
  const held = async (title) =>
    (await titles()) && [...replica.rows.values()].find((row) => row.title === title);

  beforeAll(async () => {
    database = await createDatabase();
    for (const name of ['owner', 'jobs'])
      await asAdministrator(`create role ${role(name)} login password 'only-for-this-test'`);
    await asAdministrator(
      `create role pawl_request_${role('owner')} nologin role ${role('owner')}`,
    );
    await asAdministrator(`alter database ${database.name} owner to ${role('owner')}`);
    const [administrator, itsOwner] = [connect(database.url), connect(urlOf('owner'))];
    await administrator
      .unsafe('create sequence of_another_owner')
      .finally(() => administrator.end());
    await itsOwner
      .unsafe(`create table memos (id ${id} primary key, title varchar(200) not null, version text default 'v1', created_at timestamp default now());
        insert into memos (title) values ('one'), ('two');
        grant select, insert, update, delete, truncate on memos to ${role('jobs')}`)
      .finally(() => itsOwner.end());
    old = connect(urlOf(login));
    folder = mkdtempSync(join(tmpdir(), 'pawl-adopt-'));
    server = await startServer({
      api: adoptingApi(folder, key),
      database: { env: { DATABASE_URL: urlOf('owner') } },
    });
    owner = server.as((await createFirstOwner(server.kernel, 'owner@example.com')).token);
    replica = owner.replica('notes');
    stranger = await server.tenant();
    foreign = await stranger.create('/notes', { title: 'foreign' });
  });

  afterAll(async () => {
    await Promise.all([old?.end(), server?.stop()]);
    await database.drop();
    await asAdministrator(
      `drop role ${role('owner')}, ${role('jobs')}, pawl_request_${role('owner')}`,
    );
    rmSync(folder, { recursive: true });
  });

  test("the rows are the first tenant's, and neither side sees another tenant's", async () => {
    expect(await titles()).toEqual(['one', 'two']);
    expect(await old`select title from memos order by 1`.values()).toEqual([['one'], ['two']]);
    expect((await stranger.get(`/notes/${(await held('one')).id}`)).status).toBe(404);
    const actor = await server.kernel.authenticate(`Bearer ${stranger.token}`);
    const unfiltered = await server.kernel
      .contextOf(actor)
      .query((db) => db.select().from(pgTable('memos', { title: text() })));
    expect(unfiltered).toEqual([{ title: 'foreign' }]);
  });

  test('its plain insert, update and delete reach a replica and a stream, and make a tag stale', async () => {
    await old`insert into memos (title) values ('three')`;
    const seen = await held('three');
    const stream = await owner.events('/sync/events');
    await old`update memos set title = 'third' where title = 'three'`;
    await stream.until({ type: 'changed', version: 2 }).finally(stream.close);
    const stale = await owner.patch(
      `/notes/${seen.id}`,
      { title: 'lost' },
      { version: seen.version },
    );
    expect(stale.body).toMatchObject({ code: 'version_mismatch', currentVersion: 2 });
    expect(await titles()).toEqual(['one', 'third', 'two']);
    await old`delete from memos where title = 'third'`;
    expect(await titles()).toEqual(['one', 'two']);
  });

  test("it sees Pawl's writes, with the table's own defaults", async () => {
    const note = await owner.create('/notes', { title: 'new' });
    expect(
      (await owner.patch(`/notes/${note.id}`, { title: 'newer' }, { version: 1 })).status,
    ).toBe(200);
    const [row] = await old`delete from memos where title = 'newer' returning *`;
    expect(row).toMatchObject({ id: key ? note.id : expect.anything(), version: 'v1' });
  });

  test('writing back the columns that it once read takes no version back', async () => {
    const [{ stamp }] = await old`select stamp::text from memos where title = 'one'`;
    await old`update memos set title = title where title = 'one'`;
    await old`update memos set stamp = ${stamp}::xid8, pawl_version = 1 where title = 'one'`;
    expect((await held('one')).version).toBe(3);
  });

  test('a row that is archived and put back returns to replicas, and its old tag stays stale', async () => {
    const before = await held('two');
    await old`create temp table archive as select * from memos where title = 'two'`;
    await old`delete from memos where title = 'two'`;
    expect(await titles()).toEqual(['one']);
    await old`insert into memos overriding system value select * from archive`;
    expect((await held('two')).version).toBeGreaterThan(before.version);
  });

  test('a row that it takes out of sight leaves that replica', async () => {
    const account = { email: 'member@example.com', password: 'a-long-password' };
    await owner.create('/users', account);
    const member = server.as((await server.as().create('/sessions', account)).token);
    const theirs = member.replica('notes');
    await theirs.refresh();
    await old`update memos set title = 'private' where title = 'two'`;
    expect(await theirs.page()).toMatchObject({ rows: [], removed: [(await held('private')).id] });
    await old`update memos set title = 'two' where title = 'private'`;
  });

  test('a row whose id changes is held once', async () => {
    await old`update memos set ${old(key ?? 'pawl_id')} = gen_random_uuid() where title = 'two'`;
    expect(await titles()).toEqual(['one', 'two']);
  });

  test("after lost commits, old code's edit lifts Pawl's version and leaves the table's own", async () => {
    await beginEpochAfterLoss(server);
    await old`update memos set title = title where title = 'one'`;
    expect((await held('one')).version).toBeGreaterThan(1e15);
    expect(await old`select distinct version from memos`.values()).toEqual([['v1']]);
  });

  test('COPY FROM needs a login that bypasses row-level security, and then is followed too', async () => {
    const copy = async () =>
      pipeline(Readable.from(['copied\n']), await old`copy memos (title) from stdin`.writable());
    await expect(old`copy memos (title) from stdin`).rejects.toThrow('row-level security');
    await asAdministrator(`alter role ${role(login)} bypassrls`);
    await copy().finally(() => asAdministrator(`alter role ${role(login)} nobypassrls`));
    expect(await titles()).toEqual(['copied', 'one', 'two']);
  });

  test("a truncate empties every tenant's replica", async () => {
    const theirs = stranger.replica('notes');
    await theirs.refresh();
    await old`truncate memos`;
    expect(await titles()).toEqual([]);
    expect((await theirs.page()).removed).toEqual([foreign.id]);
  });
});
