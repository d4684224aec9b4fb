import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startCluster } from '../../scripts/support/cluster.js';
import { postgresPrograms } from '../../scripts/support/programs.js';
import { startTcpProxy } from '../../scripts/support/tcp-proxy.js';
import { labApi, quietly } from '../kernel/lab/api.js';
import { connect } from '../support/database.js';
import { startServer } from '../support/server.js';

const soon = { timeout: 30_000 };
const walFunctions = [
  'pg_current_wal_lsn',
  'pg_current_wal_insert_lsn',
  'pg_current_wal_flush_lsn',
  'pg_last_wal_replay_lsn',
  'pg_control_system',
];

/** A server whose login is no superuser, on a cluster of its own. Whatever replaces the primary takes its port. */
function useSite({ withheld = [] } = {}) {
  const site = {};
  beforeAll(async () => {
    const cluster = await startCluster({ fsync: 'off' });
    const admin = connect(cluster.url);
    await admin`create role app login createrole`;
    await admin`alter database postgres owner to app`;
    for (const name of withheld) await admin.unsafe(`revoke all on function ${name} from public`);
    await admin.end();
    const proxy = await startTcpProxy(cluster.url.replace('postgres@', 'app@'));
    const database = { env: { DATABASE_URL: proxy.url } };
    const server = await startServer({ api: labApi(), env: quietly, database });
    const copy = `${cluster.data}.copy`;
    const shutDown = () => cluster.run('pg_ctl', 'stop', '-D', cluster.data, '-m', 'fast');
    function useCopy() {
      cluster.crash();
      rmSync(cluster.data, { recursive: true });
      renameSync(copy, cluster.data);
    }
    function promote() {
      writeFileSync(join(cluster.data, 'standby.signal'), '');
      cluster.start();
      cluster.run('pg_ctl', 'promote', '-w', '-D', cluster.data);
    }
    Object.assign(site, {
      cluster,
      proxy,
      server,
      /** The state that `failOver` and `putSnapshotBack` go back to. */
      takeCopy: () =>
        cluster.run('pg_basebackup', '-d', cluster.url, '-D', copy, '-c', 'fast', '-N'),
      failOver: () => [useCopy(), promote()],
      putSnapshotBack: () => [useCopy(), cluster.start()],
      switchOver: () => [shutDown(), promote()],
      restart: () => [shutDown(), cluster.start()],
    });
  });
  afterAll(async () => {
    await site.server?.stop();
    site.proxy?.close();
    site.cluster?.stop();
  });
  return site;
}

/** The first answer that is not a 503: no call of /health comes before it. */
const answered = (call) =>
  vi.waitUntil(async () => {
    const answer = await call();
    return answer.status !== 503 && answer;
  }, soon);

async function noteAndReplica({ server }) {
  const owner = await server.tenant();
  const note = await owner.create('/notes', { title: 'First' });
  const replica = owner.replica('notes');
  await replica.refresh();
  const edit = (title, version) =>
    answered(() => owner.patch(`/notes/${note.id}`, { title }, { version }));
  const refresh = (cursor) => answered(() => owner.get(`/sync/replicas/notes?cursor=${cursor}`));
  return { owner, note, replica, edit, refresh };
}

const rowVersions = async ({ cluster }) => {
  const sql = connect(cluster.url);
  return sql`select xmin::text from notes order by ordinal`.values().finally(() => sql.end());
};

describe.skipIf(!postgresPrograms()).each([
  ['with', []],
  ['without', walFunctions],
])('%s the functions of the write-ahead log', (_, withheld) => {
  const site = useSite({ withheld });
  const isExact = withheld.length === 0;

  test('after a failover a lost version matches nothing, and a cursor that saw it resets', async () => {
    const { owner, note, replica, edit, refresh } = await noteAndReplica(site);
    const early = replica.cursor;
    site.takeCopy();
    const rows = await rowVersions(site);
    const lost = (await edit('Lost', note.version)).body.version;
    await owner.create('/notes', { title: 'Phantom' });
    await replica.refresh();
    site.failOver();

    const page = (await refresh(replica.cursor)).body;
    expect([page.reset, page.rows.map(({ title }) => title)]).toEqual([true, ['First']]);
    expect(await rowVersions(site), 'no row was rewritten').toEqual(rows);
    expect((await edit('Kept', note.version)).status).toBe(200);
    expect((await edit('Stale', lost)).status).toBe(412);
    expect((await refresh(early)).body).toMatchObject({
      reset: !isExact,
      rows: [{ title: 'Kept' }],
    });
  });

  test('the very first write after a failover does not reuse a lost version', async () => {
    const { note, edit } = await noteAndReplica(site);
    site.takeCopy();
    const lost = (await edit('Lost', note.version)).body.version;
    site.failOver();
    expect((await edit('Kept', note.version)).body.version).toBeGreaterThan(lost);
  });

  test('a switchover refuses no queued edit, and resets a cursor only where it cannot know better', async () => {
    const { owner, note, replica, refresh } = await noteAndReplica(site);
    const device = await owner.device();
    const edit = (title, guard) => ({
      operationId: 'editNote',
      params: { noteId: note.id },
      body: { title },
      ...guard,
    });
    const [first] = await device.push(edit('Before', { version: note.version }));
    await replica.refresh();
    site.switchOver();
    expect((await refresh(replica.cursor)).body.reset).toBe(!isExact);
    expect(await device.push(edit('After', { after: first.id }))).toMatchObject([
      { outcome: 'applied' },
    ]);
  });

  test('a cursor gives away a snapshot that was put back, even once the database has passed it', async () => {
    const { owner, note, replica, edit, refresh } = await noteAndReplica(site);
    site.takeCopy();
    const lost = (await edit('Lost', note.version)).body.version;
    await replica.refresh();
    site.putSnapshotBack();
    await answered(() => owner.get('/me'));
    for (let n = 0; n < 5; n++) await owner.create('/notes', { title: 'New' });
    const page = (await refresh(replica.cursor)).body;
    expect([page.reset, page.rows.length]).toEqual([true, 6]);
    expect((await refresh(page.cursor)).body.reset).toBe(false);
    expect((await edit('Kept', note.version)).body.version).toBeGreaterThan(lost + 1);
  });

  if (!isExact) return;

  test('a restart resets no cursor, and versions go on by one', async () => {
    const { note, replica, edit, refresh } = await noteAndReplica(site);
    site.restart();
    expect((await edit('Next', note.version)).body.version).toBe(note.version + 1);
    expect((await refresh(replica.cursor)).body).toMatchObject({
      reset: false,
      rows: [{ title: 'Next' }],
    });
  });

  test('until the epoch can begin nothing is answered, and /health says so', async () => {
    const { owner, note, edit } = await noteAndReplica(site);
    const sql = connect(site.cluster.url);
    onTestFinished(() => sql.end());
    await sql`create function pawl.cancel() returns trigger language plpgsql
      as $$ begin raise query_canceled; end $$`;
    await sql`create trigger cancel before update of epoch on pawl.installation execute function pawl.cancel()`;
    site.switchOver();
    const health = async () => (await owner.get('/health')).body.detail;
    await expect.poll(health, soon).toMatch(/lineage is not settled/);
    const answers = [await owner.get('/notes'), await owner.post('/notes', {})];
    expect(answers.map(({ status }) => status)).toEqual([503, 503]);

    // A reader that stays open must not hold the epoch up.
    await sql`drop function pawl.cancel cascade`;
    await sql`begin`;
    await sql`select from notes`;
    expect((await edit('Next', note.version)).status).toBe(200);
    expect((await owner.get('/health')).status).toBe(200);
  });

  test('a silent LISTEN connection is replaced, and events flow again', async () => {
    const { owner, note, edit } = await noteAndReplica(site);
    const stream = await owner.events(`/notes/${note.id}/events`);
    await site.proxy.silenceAt('listen');
    await stream.ended;
    const again = await owner.events(`/notes/${note.id}/events`);
    await again.until({ version: (await edit('Heard', note.version)).body.version });
  });
});
