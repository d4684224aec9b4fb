import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { readSettings } from 'pawl/server';
import { v7 } from 'uuid';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { runPawl } from '../../scripts/support/process.js';
import { postgresPrograms } from '../../scripts/support/programs.js';
import { shippedApi } from '../../src/api.js';
import { openDatabase } from '../../src/server/db/open.js';
import { backUp } from '../../src/server/features/backup/back-up.js';
import { checkBackup, restore } from '../../src/server/features/backup/restore.js';
import { asAdministrator, createDatabase, engine } from '../support/database.js';
import { signInAgain, startServer } from '../support/server.js';

const folder = mkdtempSync(join(tmpdir(), 'pawl-backups-'));
afterAll(() => rmSync(folder, { recursive: true }));
const newFile = () => join(folder, v7());
const route = [
  { lat: 48, lon: -4 },
  { lat: 48, lon: -1 },
];

async function newDatabase() {
  const database = await createDatabase();
  onTestFinished(database.drop);
  return database;
}

async function pawl({ env }, ...args) {
  const { code, output } = await runPawl(args, env).exited;
  expect(code, output).toBe(0);
  return output;
}

async function refused({ env }, ...args) {
  const { code, output } = await runPawl(args, env).exited;
  expect(code, output).toBe(1);
  return output;
}

async function serving(database, work, api) {
  const server = await startServer({ database, api, env: { PAWL_LOG_LEVEL: 'error' } });
  return work(server).finally(server.stop);
}

/**
 * Checks that going back to a copy ends all credentials, resets cursors, makes lost ETags stale, and
 * lets a device whose sequence is ahead go on.
 * `save` takes the copy, and `load` gives the database that holds it again.
 */
async function expectNewEpoch(database, { save, load }) {
  const retitle = (tripId, title, guard) => ({
    operationId: 'updateTrip',
    params: { tripId },
    body: { title },
    ...guard,
  });
  let owner, device, trip, kept, key;
  await serving(database, async (server) => {
    owner = await server.tenant();
    device = await owner.device();
    key = await owner.create('/api-keys', { name: 'Export' });
    trip = await owner.create('/trips', { title: 'First', route });
    [kept] = await device.push(retitle(trip.id, 'Saved', { version: 1 }));
  });
  await save();

  const lostTrip = { id: v7(), title: 'Lost', route };
  const { cursor, lost } = await serving(database, async (server) => {
    const lost = device.queue(retitle(trip.id, 'Lost', { after: kept.id }));
    const pushed = await device.on(server).post('/sync/push', { mutations: [lost] });
    expect(pushed.body.results).toMatchObject([{ outcome: 'applied', version: 3 }]);
    await owner.on(server).create('/trips', lostTrip);
    return { lost, ...(await device.on(server).replica('trips').page()) };
  });

  await serving(await load(), async (server) => {
    const codeFor = async ({ token }) => (await server.as(token).get('/me')).body.code;
    expect(await Promise.all([owner, device, key].map(codeFor))).toEqual([
      'unauthenticated',
      'token_expired',
      'unauthenticated',
    ]);
    const [user, path] = [await signInAgain(server, owner), `/trips/${trip.id}`];
    const till = server.as((await user.post(`/devices/${device.deviceId}/resume`)).body.token);
    expect((await user.get(`/api-keys/${key.id}`)).body.suspendedAt).toEqual(expect.any(String));
    expect((await user.post(`/api-keys/${key.id}/resume`)).body.suspendedAt).toBeNull();
    expect(await codeFor(key)).toBeUndefined();

    const page = (await till.get(`/sync/replicas/trips?cursor=${cursor}`)).body;
    expect(page).toMatchObject({ reset: true, rows: [{ id: trip.id, title: 'Saved' }] });

    // Without a new epoch, these two would be at the versions that the lost ones had.
    const other = await user.patch(path, { title: 'Other' }, { version: page.rows[0].version });
    await user.create('/trips', { ...lostTrip, title: 'Other' });
    for (const [id, version] of [
      [trip.id, 2],
      [trip.id, 3],
      [lostTrip.id, 1],
    ])
      expect((await user.patch(`/trips/${id}`, { title: 'Stale' }, { version })).status).toBe(412);

    const queue = [{ after: lost.id }, { after: kept.id }, { version: other.body.version }].map(
      (guard) => ({ id: v7(), ...retitle(trip.id, 'Goes on', guard) }),
    );
    const pushFrom = async (first) =>
      (
        await till.post('/sync/push', {
          mutations: queue.map((sent, n) => ({ ...sent, seq: first + n })),
        })
      ).body;
    expect(await pushFrom(3)).toMatchObject({ code: 'sequence_gap', lastAcknowledgedSeq: 1 });
    const { results } = await pushFrom(2);
    expect(results.map(({ problem, outcome }) => problem?.code ?? outcome)).toEqual([
      'blocked',
      'version_mismatch',
      'applied',
    ]);
    const next = (await till.get(`/sync/replicas/trips?cursor=${page.cursor}`)).body;
    expect([next.reset, next.rows.map(({ title }) => title).sort()]).toEqual([
      false,
      ['Goes on', 'Other'],
    ]);
  });
}

const byPawl = (database) => {
  const file = newFile();
  return {
    save: () => pawl(database, 'backup', file),
    load: () => pawl(database, 'restore', '--overwrite', file).then(() => database),
  };
};

test('pawl restore ends credentials, resets cursors, makes lost ETags stale, and lets a device go on', async () => {
  const database = await newDatabase();
  await expectNewEpoch(database, byPawl(database));
});

test('pawl restored says what it has ended, and with --move ends nothing', async () => {
  const database = await newDatabase();
  const { owner, cursor } = await serving(database, async (server) => {
    const owner = await server.tenant();
    await Promise.all([owner.device(), owner.device(), owner.create('/api-keys', { name: 'Key' })]);
    return { owner, ...(await owner.replica('trips').page()) };
  });
  expect(await pawl(database, 'restored', '--move')).toContain('API keys still work');
  await serving(database, async (server) => {
    const user = owner.on(server);
    expect((await user.get(`/sync/replicas/trips?cursor=${cursor}`)).body.reset).toBe(true);
    expect((await user.create('/trips', { title: 'First', route })).version).toBeGreaterThan(1e15);
  });
  expect(await pawl(database, 'restored')).toContain(
    'Sessions ended: 1. Device tokens ended: 2. API keys suspended: 1.',
  );
  await serving(database, async (server) =>
    expect((await owner.on(server).get('/me')).status).toBe(401),
  );
});

/** The shipped API, with the trips module changed or, for undefined, switched off. */
const withTrips = (change) => (env) => {
  const { contract, modules } = shippedApi(env);
  const trips = modules.find(({ name }) => name === 'trips');
  const others = modules.filter((module) => module !== trips);
  if (change) return { contract, modules: [...others, { ...trips, ...change }] };
  const paths = Object.entries(contract.paths).filter(([path]) => !path.startsWith('/trips'));
  return { contract: { ...contract, paths: Object.fromEntries(paths) }, modules: others };
};

/** A later version, whose migration changes every trip. */
function laterVersion() {
  const migrations = newFile();
  cpSync('drizzle/trips', migrations, { recursive: true });
  const path = join(migrations, 'meta/_journal.json');
  const { entries } = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ entries: [...entries, { tag: 'later' }] }));
  writeFileSync(
    join(migrations, 'later.sql'),
    `create type mood as enum ('good');--> statement-breakpoint
    alter table trips add mood mood;--> statement-breakpoint
    update trips set title = title || ', migrated';`,
  );
  return withTrips({ migrations });
}

test('an older backup, with a module that is switched off, restores over a later schema and migrates', async () => {
  const [source, target, file] = [await newDatabase(), await newDatabase(), newFile()];
  const { owner, trip } = await serving(source, async (server) => {
    const owner = await server.tenant();
    return { owner, trip: await owner.create('/trips', { title: 'Old', route }) };
  });
  const save = async ({ sql, kernel }) => {
    await sql('create table outside (id int)');
    return backUp(kernel.store.db, file);
  };
  expect((await serving(source, save, withTrips())).leftOut).toEqual(['public.outside']);

  // Two starts, so that the database has an earlier epoch, which is no data.
  for (const _ of [1, 2]) await serving(target, async () => {}, laterVersion());
  const db = await openDatabase({ ...readSettings(target.env), poolSize: 1 });
  const header = await checkBackup(file, []);
  await restore(db, { path: file, header, overwrite: false }).finally(db.close);
  // The epoch starts while the module is still off.
  await serving(
    target,
    async (server) => (await signInAgain(server, owner)).create('/lists', { name: 'New' }),
    withTrips(),
  );
  const { body } = await serving(
    target,
    async (server) => (await signInAgain(server, owner)).get(`/trips/${trip.id}`),
    laterVersion(),
  );
  expect(body).toMatchObject({ title: 'Old, migrated', stages: trip.stages });
});

describe('with data at stake', () => {
  const file = newFile();
  let database, owner;
  const listNames = () =>
    serving(database, async (server) =>
      (await owner.on(server).get('/lists')).body.items.map(({ name }) => name),
    );
  beforeAll(async () => {
    database = await createDatabase();
    await serving(database, async (server) => {
      owner = await server.tenant();
      await owner.create('/lists', { name: 'Saved' });
      await backUp(server.kernel.store.db, file);
      await owner.create('/lists', { name: 'Since' });
    });
    return database.drop;
  });

  test('the file is private, and replaces nothing but a backup', async () => {
    const other = newFile();
    writeFileSync(other, 'Notes');
    expect(await refused(database, 'backup', other)).toContain('exists and is not a backup');
    expect(await refused(database, 'backup', join(other, 'x'))).toContain('cannot be written');
    writeFileSync(other, readFileSync(file));
    await pawl(database, 'backup', other);
    expect(statSync(other).mode & 0o777).toBe(0o600);
    expect(readdirSync(folder).join()).not.toContain('partial');
  });

  test('a restore needs --overwrite, and a bad file changes nothing', async () => {
    expect(await refused(database, 'restore', file)).toContain('This database holds data');
    const bytes = readFileSync(file);
    const edited = (from, to) => gzipSync(String(gunzipSync(bytes)).replace(from, to));
    const newer = '"migrations":[{"module":"trips","number":99,"statements":[]},';
    const cases = [
      [bytes.subarray(0, -4), 'cut off'],
      [edited('{"end":true}\n', ''), 'cut off'],
      ['create table notes ();', 'not a file that "pawl backup" made'],
      [gzipSync('create table notes ();'), 'not a file that "pawl backup" made'],
      [edited('pawl-backup 1', 'pawl-backup 2'), 'A newer version'],
      [edited('"migrations":[', newer), 'A newer version'],
      [edited('"Saved"', 'null'), 'violates not-null'],
    ];
    for (const [content, message] of cases) {
      const bad = newFile();
      writeFileSync(bad, content);
      expect(await refused(database, 'restore', '--overwrite', bad)).toContain(message);
    }
    expect(await listNames()).toEqual(['Saved', 'Since']);
  });

  test('a restore refuses to run beside a server', async () => {
    const output = await serving(database, () => refused(database, 'restore', '--overwrite', file));
    expect(output).toMatch(/Stop every server|in use by another Pawl process/);
  });
});

if (engine === 'postgres') {
  test('a move by pg_dump and psql starts a new epoch', async ({ skip }) => {
    skip(!postgresPrograms(), "install PostgreSQL's client programs");
    const run = (program, ...args) => execFileSync(join(postgresPrograms(), program), args);
    const [source, target, file] = [await newDatabase(), await newDatabase(), newFile()];
    await expectNewEpoch(source, {
      save: () => run('pg_dump', '-f', file, source.url),
      load: () => run('psql', '-v', 'ON_ERROR_STOP=1', '-f', file, target.url) && target,
    });
  });

  test('a restore from the embedded engine into PostgreSQL starts a new epoch', async () => {
    const source = { env: { PAWL_DATA_DIR: newFile(), DATABASE_URL: '' } };
    const [target, file] = [await newDatabase(), newFile()];
    await expectNewEpoch(source, {
      save: () => pawl(source, 'backup', file),
      load: () => pawl(target, 'restore', file).then(() => target),
    });
  }, 120_000);

  test('an owner who is no superuser can back up and restore, and no backup leaves rows out', async () => {
    const login = `pawl_test_${randomBytes(4).toString('hex')}`;
    await asAdministrator(`create role ${login} login password 'test' createrole`);
    onTestFinished(() => asAdministrator(`drop role if exists pawl_request_${login}, ${login}`));
    const { name, url } = await newDatabase();
    await asAdministrator(`alter database ${name} owner to ${login}`);
    const { href } = Object.assign(new URL(url), { username: login, password: 'test' });
    const database = { env: { DATABASE_URL: href } };
    await expectNewEpoch(database, byPawl(database));
    await asAdministrator(`alter database ${name} owner to current_user`);
    expect(await refused(database, 'backup', newFile())).toMatch(/would hide rows of .*public\./);
  });

  test('a backup beside writes is one snapshot', async () => {
    const [source, target, file] = [await newDatabase(), await newDatabase(), newFile()];
    await serving(source, async (server) => {
      const owner = await server.tenant();
      let done = false;
      const saving = pawl(source, 'backup', file).finally(() => {
        done = true;
      });
      while (!done) await owner.create('/lists', { name: 'Busy' });
      await saving;
    });
    await pawl(target, 'restore', file);
    const [{ lists, entries }] = await serving(target, (server) =>
      server.sql(`select (select count(*)::int from lists) as lists,
        (select count(*)::int from pawl.trail where kind = 'lists') as entries`),
    );
    expect([lists > 0, entries]).toEqual([true, lists]);
  });
}
