import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { runPawl, spawnServer } from '../../scripts/support/process.js';
import { onPath } from '../../scripts/support/programs.js';
import { shippedApi } from '../../src/api.js';
import { createCaller } from '../support/caller.js';
import { conformanceTo } from '../support/conformance.js';
import { createDatabase, engine } from '../support/database.js';

const conforms = conformanceTo(shippedApi({}).contract);
const callerOf = ({ url }, token) => createCaller({ url, conforms }, token);
const route = [
  { lat: 48, lon: -4 },
  { lat: 48, lon: -3.5 },
];

let database, server, password, token;
const signIn = (password) =>
  callerOf(server).post('/sessions', { email: 'owner@example.com', password });

beforeAll(async () => {
  database = await createDatabase();
  server = await spawnServer(database.env);
  password = /Password: (\S+)/.exec(server.output())[1];
  token = /TOKEN=(\S+)/.exec(server.output())[1];
});

afterAll(async () => {
  await server.stop();
  await database.drop();
});

test('the lines that the first start prints work when pasted', async ({ skip }) => {
  skip(!onPath('curl'), 'install curl');
  const lines = server
    .output()
    .split('\n')
    .filter((line) => /^ {2}(export|curl)/.test(line));
  const { stdout } = await promisify(execFile)('sh', ['-c', lines.join('\n')]);
  expect(stdout.match(/HTTP\/1.1 \d+/g)).toEqual(['HTTP/1.1 200', 'HTTP/1.1 200']);
  expect(stdout).toContain('"stages":[');
});

test("the README's three edits give what it says", async ({ skip }) => {
  skip(!onPath('curl'), 'install curl');
  const script = /```sh\n(edit\(\)[^`]+)```/
    .exec(readFileSync('README.md', 'utf8'))[1]
    .replace('http://127.0.0.1:3000', server.url);
  const { stdout } = await promisify(execFile)('sh', ['-c', `TOKEN=${token}\n${script}`]);
  expect(stdout).toBe('428\n200\n412\n');
});

test('the owner can sign in, has a sample trip, and sign-up is closed', async () => {
  const owner = callerOf(server, (await signIn(password)).body.token);
  expect((await owner.get('/trips')).body.items).toHaveLength(1);
  const signUp = await callerOf(server).post('/signup', {
    tenantName: 'Club',
    email: 'other@example.com',
    password,
  });
  expect(signUp.body.code).toBe('signup_closed');
});

test('after kill -9, every acknowledged write is there and no credentials are printed', async () => {
  const acknowledged = [];
  const writers = Array.from({ length: 4 }, async () => {
    for (let n = 0; n < 2000; n++)
      acknowledged.push(
        (await callerOf(server, token).create('/trips', { title: 'Kept', route })).id,
      );
  });
  const writing = Promise.allSettled(writers);
  await expect.poll(() => acknowledged.length, { timeout: 20_000 }).toBeGreaterThan(20);
  await server.stop('SIGKILL');
  await writing;
  server = await spawnServer(database.env);
  expect(server.output()).not.toMatch(/Password|TOKEN/);
  const { items } = (await callerOf(server, token).get('/trips?limit=1000')).body;
  expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
});

test('SIGTERM ends open streams and exits, and the operator can reset a password', async () => {
  const stream = await callerOf(server, token).events('/sync/events');
  expect((await server.stop()).code).toBe(0);
  await stream.ended;
  const unknown = await runPawl(['reset-password', 'nobody@example.com'], database.env).exited;
  expect(unknown).toEqual({ code: 1, output: 'No user has the email or id nobody@example.com.\n' });
  const { output } = await runPawl(['reset-password', 'owner@example.com'], database.env).exited;
  server = await spawnServer(database.env);
  expect([
    (await signIn(password)).status,
    (await callerOf(server, token).get('/me')).status,
  ]).toEqual([401, 401]);
  token = (await signIn(/New password: (\S+)/.exec(output)[1])).body.token;
  expect((await callerOf(server, token).get('/me')).status).toBe(200);
});

test('a bad setting is refused by name', async () => {
  const { code, output } = await runPawl(['serve'], { ...database.env, PAWL_SIGNUP: 'yes' }).exited;
  expect([code, output]).toEqual([1, 'PAWL_SIGNUP must be one of closed, open.\n']);
});

if (engine === 'embedded') {
  describe('the embedded engine', () => {
    test('makes no database in a mistyped folder for a command that needs data', async () => {
      const folder = join(database.env.PAWL_DATA_DIR, 'mistyped');
      const { code, output } = await runPawl(['list-users'], { PAWL_DATA_DIR: folder }).exited;
      expect([code, output, existsSync(folder)]).toEqual([
        1,
        expect.stringContaining('There is no database in'),
        false,
      ]);
    });

    test('refuses a second process on its folder', async () => {
      const { code, output } = await runPawl(['serve'], { ...database.env, PORT: '0' }).exited;
      expect([code, output]).toEqual([
        1,
        expect.stringContaining('is in use by another Pawl process'),
      ]);
      expect((await callerOf(server).get('/health')).status).toBe(200);
    });

    test('syncs its log to disk before it acknowledges a write', async () => {
      await server.stop();
      const log = join(database.env.PAWL_DATA_DIR, 'syncs');
      const spy = new URL('count-syncs.js', import.meta.url).href;
      server = await spawnServer({ ...database.env, SYNC_LOG: log }, ['--import', spy]);
      const logSyncs = () => readFileSync(log, 'utf8').match(/pg_wal/g)?.length ?? 0;
      for (let n = 0; n < 5; n++) {
        const before = logSyncs();
        await callerOf(server, token).create('/trips', { title: 'Synced', route });
        expect(logSyncs()).toBeGreaterThan(before);
      }
    });
  });
} else {
  describe('two server processes', () => {
    test('of fifty writers with one ETag, one succeeds', async () => {
      const second = await spawnServer(database.env);
      onTestFinished(() => second.stop());
      const callers = [callerOf(server, token), callerOf(second, token)];
      const trip = await callers[0].create('/trips', { title: 'Contended', route });
      for (let version = 1; version <= 5; version++) {
        const edit = (_, n) =>
          callers[n % 2].patch(`/trips/${trip.id}`, { title: `By ${n}` }, { version });
        const answers = await Promise.all(Array.from({ length: 50 }, edit));
        expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(49).fill(412)]);
        expect((await callers[1].get(`/trips/${trip.id}`)).body).toEqual(
          answers.find(({ status }) => status === 200).body,
        );
      }
    });

    test('that start at once on an empty database make one owner', async () => {
      const empty = await createDatabase();
      onTestFinished(empty.drop);
      const servers = await Promise.all([spawnServer(empty.env), spawnServer(empty.env)]);
      const ends = await Promise.all(servers.map(({ stop }) => stop()));
      expect(ends.filter(({ output }) => output.includes('Password:'))).toHaveLength(1);
    });
  });
}
