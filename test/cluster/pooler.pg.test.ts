import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { v7 } from 'uuid';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startPgBouncer } from '../../scripts/support/pgbouncer.js';
import { findPgBouncer } from '../../scripts/support/programs.js';
import { beginSnapshot, transaction } from '../../src/server/db/transaction.js';
import { backUp } from '../../src/server/features/backup/back-up.js';
import { checkBackup, restore } from '../../src/server/features/backup/restore.js';
import { firstValue, hostedDatabase, open, serve, session } from './support.js';

const byTransaction = { pool_mode: 'transaction', default_pool_size: 3 };

async function behindPooler(settings) {
  const database = await hostedDatabase();
  const pooler = await startPgBouncer(database.url, settings);
  onTestFinished(pooler.stop);
  const direct = settings.pool_mode ? { DATABASE_DIRECT_URL: database.url } : {};
  return { database, pooler, env: { DATABASE_URL: pooler.url, ...direct } };
}

describe.skipIf(!findPgBouncer())('behind PgBouncer', () => {
  describe.each([
    ['by session', {}],
    ['by transaction', byTransaction],
  ])('%s', (_, settings) => {
    test('concurrent pushes apply once each, and reach the streams of another server', async () => {
      const { database, env } = await behindPooler(settings);
      const small = { ...env, PAWL_POOL_SIZE: '6' };
      const [one, two] = [await serve(small), await serve(small)];
      const owner = await one.tenant();
      const card = await owner.create('/cards', { text: '' });
      const note = await owner.create('/notes', {});
      const stream = await owner.on(two).events(`/notes/${note.id}/events`);
      const append = {
        operationId: 'appendToCard',
        params: { cardId: card.id },
        body: { text: 'x' },
      };
      await Promise.all(
        Array.from({ length: 8 }, async () => {
          const device = await owner.device();
          for (let round = 0; round < 5; round++) {
            const create = { operationId: 'createNote', body: { id: v7() } };
            const results = await device.push(append, create);
            expect(results.map(({ outcome }) => outcome)).toEqual(['applied', 'applied']);
          }
        }),
      );
      expect((await owner.on(two).get(`/cards/${card.id}`)).body.text).toBe('x'.repeat(40));
      expect(await database.admin`select from notes`).toHaveLength(41);
      await owner.patch(`/notes/${note.id}`, { title: 'Heard' }, { version: 1 });
      await stream.until({ version: 2 });
    });

    test('every transaction has the settings, before its statements are parsed', async () => {
      const { database, env } = await behindPooler(settings);
      await session(database.url).unsafe(`create table public.marks as select 'public' as mark;
        create schema authorization current_user; create table marks as select 'own' as mark`);
      const db = await open(env);
      const text = `select concat_ws(' ', mark, current_setting('lock_timeout'), $1::text) from marks`;
      expect(await firstValue(db, text, 'alone')).toBe('public 3s alone');
      const seen = await transaction(db, [beginSnapshot], async (tx) => [
        await firstValue(tx, text, 'first'),
        await firstValue(tx, text, 'second'),
      ]);
      expect(seen).toEqual(['public 3s first', 'public 3s second']);
    });

    test('a restore is refused beside a server, and runs once that has stopped', async () => {
      const { database, env } = await behindPooler(settings);
      const folder = mkdtempSync(join(tmpdir(), 'pawl-backup-'));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const [path, server, db] = [join(folder, 'file'), await serve(env), await open(env)];
      await (await server.tenant()).create('/notes', {});
      const { rows } = await backUp(db, path);
      await database.admin`delete from notes`;
      const options = { path, header: await checkBackup(path, []), overwrite: true };
      await expect(restore(db, options)).rejects.toThrow('Stop every server');
      await server.stop();
      await expect.poll(() => restore(db, options), { timeout: 10_000 }).toBe(rows);
      expect(await database.admin`select from notes`).toHaveLength(1);
    });
  });

  test('the next client of a shared session finds nothing of Pawl in it', async () => {
    const { env, pooler } = await behindPooler({ ...byTransaction, default_pool_size: 1 });
    const other = session(pooler.url);
    const look = async () => [
      ...(await other.unsafe(`select pg_backend_pid(), current_user,
        (select json_object_agg(name, setting) from pg_settings where name !~ '^plpgsql') as settings,
        (select count(*) from pg_prepared_statements)`)),
    ];
    const before = await look();
    await (await (await serve(env)).tenant()).create('/notes', {});
    expect(await look()).toEqual(before);
  });

  test('values mean the same with and without prepared statements', async () => {
    const { database, env } = await behindPooler(byTransaction);
    const text = `select $1::text, $2::int8, $3::bool, $4::jsonb, $5::jsonb, $6::timestamptz, $7::bytea,
      $8::uuid[], $9::int, $10::float8, $11::text[]`;
    const values = ['a\\b', 2n ** 60n, true, '{"a":1}', { b: [2] }, new Date(0), Buffer.of(0, 255)];
    values.push(`{${v7()}}`, null, 0.1, ['x,y']);
    const [pooled, direct] = [await open(env), await open({ DATABASE_URL: database.url })];
    const rowOn = async (db) => (await db.batch([{ text, values }]))[0][0];
    expect(await rowOn(pooled)).toEqual(await rowOn(direct));
  });

  test.each([0, 1])(
    'pooling by transaction without DATABASE_DIRECT_URL is refused by name (round robin %i)',
    async (server_round_robin) => {
      const { pooler } = await behindPooler({ ...byTransaction, server_round_robin });
      await Promise.all([1, 2].map(() => session(pooler.url).unsafe('select pg_sleep(0.05)')));
      await expect(open({ DATABASE_URL: pooler.url })).rejects.toThrow(
        /^DATABASE_URL leads to a pooler that pools by transaction.*Set DATABASE_DIRECT_URL/,
      );
    },
  );

  test('a DATABASE_DIRECT_URL that is pooled by transaction, or of another login, is refused', async () => {
    const { database, env, pooler } = await behindPooler(byTransaction);
    await expect(open({ ...env, DATABASE_DIRECT_URL: pooler.url })).rejects.toThrow(
      'DATABASE_DIRECT_URL leads to a pooler',
    );
    await expect(open({ ...env, DATABASE_DIRECT_URL: database.adminUrl })).rejects.toThrow(
      'the same server and database, as the same login',
    );
  });

  test('a pooler that has no session to spare stalls a push, and refuses nothing', async () => {
    const full = { ...byTransaction, default_pool_size: 1, query_wait_timeout: 0.1 };
    const { env, pooler } = await behindPooler(full);
    const device = await (await (await serve(env)).tenant()).device();
    const mutation = device.queue({ operationId: 'createNote', body: {} });
    const other = session(pooler.url);
    await other.unsafe('begin');
    for (let round = 0; round < 3; round++)
      expect((await device.send([mutation])).status).toBe(503);
    await other.unsafe('commit');
    expect((await device.send([mutation])).body.results).toMatchObject([{ outcome: 'applied' }]);
  });
});
