import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { beforeEach, describe, expect, test } from 'vitest';
import { prune } from '../../src/server/features/pruning/prune.js';
import { beginEpochAfterLoss } from '../support/lost-commits.js';
import { useServer } from '../support/server.js';
import { labApi, quietly } from './lab/api.js';

const server = useServer({ api: labApi(), env: quietly });
let owner;

beforeEach(async () => {
  owner = await server.tenant();
});

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const ids = (rows) => [...rows].map(({ id }) => id).sort();
const change = (id, body) => owner.patch(`/notes/${id}`, body, { headers: { 'if-match': '*' } });

describe('G7: a replica misses no change and holds nothing more', () => {
  test('rows are as REST serves them, and a refresh brings only what changed', async () => {
    const [first, second] = [await owner.create('/notes', {}), await owner.create('/notes', {})];
    const replica = owner.replica('notes');
    expect(await replica.refresh()).toMatchObject([
      { removed: [], reset: false, truncated: false },
    ]);
    expect([...replica.rows.values()]).toEqual([second, first]);
    const edited = (await change(first.id, { title: 'New' })).body;
    await owner.delete(`/notes/${second.id}`);
    const [page] = await replica.refresh();
    expect([page.rows, page.removed]).toEqual([[edited], [second.id]]);
    const [idle] = await replica.refresh();
    expect([idle.rows, idle.removed, idle.asOf >= page.asOf]).toEqual([[], [], true]);
  });

  test('an unshared row leaves without its new content, and a shared one arrives', async () => {
    const [old, next, stranger] = [
      await owner.colleague(),
      await owner.colleague(),
      await owner.colleague(),
    ];
    const { id } = await owner.create('/notes', { title: 'Shared' });
    await owner.put(`/notes/${id}/readers/${old.userId}`);
    const replicas = [old, next, stranger].map((user) => user.replica('notes'));
    for (const replica of replicas) await replica.refresh();
    await owner.delete(`/notes/${id}/readers/${old.userId}`);
    await change(id, { title: 'Secret' });
    await owner.put(`/notes/${id}/readers/${next.userId}`);
    expect(await Promise.all(replicas.map((replica) => replica.page()))).toMatchObject([
      { rows: [], removed: [id] },
      { rows: [{ title: 'Secret' }], removed: [] },
      { rows: [], removed: [] },
    ]);
  });

  test('a row that moves to another scope leaves one device and reaches the other', async () => {
    const areas = [v7(), v7(), v7()];
    const { id } = await owner.create('/notes', { areaId: areas[0] });
    const replicas = [];
    for (const areaId of areas)
      replicas.push((await owner.device({ scope: { areaId } })).replica('notes'));
    for (const replica of replicas) await replica.refresh();
    await change(id, { areaId: areas[1], title: 'Moved' });
    expect(await Promise.all(replicas.map((replica) => replica.page()))).toMatchObject([
      { rows: [], removed: [id] },
      { rows: [{ title: 'Moved' }], removed: [] },
      { rows: [], removed: [] },
    ]);
  });

  test('a first fill has no tombstones, and a cursor from before the pruning resets', async () => {
    const [kept, gone] = [
      await owner.create('/cards', { text: '' }),
      await owner.create('/cards', { text: '' }),
    ];
    const behind = owner.replica('cards');
    await behind.refresh();
    await owner.delete(`/cards/${gone.id}`);
    expect(await owner.replica('cards').page()).toMatchObject({ rows: [kept], removed: [] });
    await prune(server.kernel.store.db, { pastRowsMs: -1000, outcomesMs: 1e9 });
    expect(await behind.refresh()).toMatchObject([{ reset: true, rows: [kept], removed: [] }]);
    expect((await owner.post('/cards', { id: gone.id, text: '' })).status).toBe(409);
  });

  test('a change of scope or role resets, and a malformed cursor is refused', async () => {
    const member = await owner.colleague();
    const device = await member.device();
    const replica = device.replica('notes');
    await replica.refresh();
    await member.patch(`/devices/${device.deviceId}`, { scope: { areaId: v7() } });
    expect((await replica.page()).reset).toBe(true);
    expect((await member.patch(`/devices/${device.deviceId}`, { scope: null })).status).toBe(403);
    await owner.patch(`/users/${member.userId}`, { role: 'admin' });
    expect([(await replica.page()).reset, (await replica.page()).reset]).toEqual([true, false]);
    expect((await device.get('/sync/replicas/notes?cursor=nonsense')).status).toBe(422);
    expect((await device.get('/sync/replicas/notes?limit=5001')).status).toBe(422);
    expect((await device.get('/sync/replicas/nothing')).status).toBe(404);
  });

  test('a row ages out of the window without any write', async () => {
    const { id } = await owner.create('/notes', { dueAt: daysAgo(30 - 1.5 / 86_400) });
    const replica = owner.replica('notes');
    await replica.refresh();
    expect(replica.rows.has(id)).toBe(true);
    await expect.poll(async () => (await replica.page()).removed, { timeout: 5000 }).toEqual([id]);
  });

  test('a full replica says so, and refills from the next newest', async () => {
    const notes = [];
    for (let day = 0; day < 8; day++)
      notes.push(await owner.create('/notes', { dueAt: daysAgo(day) }));
    const replica = owner.replica('notes', { limit: 4 });
    expect((await replica.refresh()).at(-1).truncated).toBe(true);
    expect(ids(replica.rows.values())).toEqual(ids(notes.slice(0, 6)));
    await owner.delete(`/notes/${notes[0].id}`);
    expect(await replica.page()).toMatchObject({
      rows: [notes[6]],
      removed: [notes[0].id],
      truncated: true,
    });
    await owner.delete(`/notes/${notes[1].id}`);
    expect(await replica.page()).toMatchObject({ rows: [notes[7]], truncated: false });
  });

  test("plain SQL reaches replicas and makes old tags stale, a child's too", async () => {
    const [note, other] = [await owner.create('/notes', {}), await owner.create('/notes', {})];
    const reader = await owner.colleague();
    const replicas = [owner.replica('notes'), reader.replica('notes')];
    for (const replica of replicas) await replica.refresh();
    await server.sql(`update notes set title = 'By SQL' where id = $1`, note.id);
    await server.sql(
      'insert into note_readers (id, note_id, tenant_id, position) values ($1, $2, $3, 0)',
      reader.userId,
      note.id,
      owner.tenantId,
    );
    await server.sql('delete from notes where id = $1', other.id);
    expect(await replicas[0].page()).toMatchObject({
      rows: [{ title: 'By SQL', version: 3 }],
      removed: [other.id],
    });
    expect((await replicas[1].page()).rows).toHaveLength(1);
  });

  test('after lost commits cursors reset, a version that survived holds, and the next one jumps', async () => {
    const note = await owner.create('/notes', {});
    const replica = owner.replica('notes');
    await replica.refresh();
    await beginEpochAfterLoss(server);
    const page = await replica.page();
    expect(page.reset).toBe(true);
    const edit = (version) => owner.patch(`/notes/${note.id}`, { title: 'Later' }, { version });
    expect([page.rows[0].version, (await edit(1)).body.version > 1e15]).toEqual([1, true]);
    expect((await edit(2)).status).toBe(412);
    expect((await owner.create('/notes', {})).version).toBeGreaterThan(1e15);
  });

  test('whatever is written between pages, it converges on the newest visible rows', async () => {
    const [pick, age] = [fc.nat(11), fc.integer({ min: 0, max: 7 })];
    const step = fc.oneof(
      { weight: 4, arbitrary: fc.tuple(fc.constant('create'), pick, age) },
      { weight: 4, arbitrary: fc.tuple(fc.constant('page')) },
      {
        weight: 5,
        arbitrary: fc.tuple(
          fc.constantFrom('redate', 'retitle', 'move', 'unshare', 'share', 'delete'),
          pick,
          age,
        ),
      },
    );
    // Few dates, so that rows tie; the last lies outside the window.
    const dates = [0, 1, 1, 2, 3, 5, 8, 40].map(daysAgo);
    let truncations = 0;
    const property = fc.property(
      fc.array(step, { minLength: 40, maxLength: 60 }),
      fc.integer({ min: 1, max: 3 }),
      async (steps, limit) => {
        owner = await server.tenant();
        const [reader, areas, made] = [await owner.colleague(), [v7(), v7()], []];
        const device = await reader.device({ scope: { areaId: areas[0] } });
        const replica = device.replica('notes', { limit });
        for (const [name, n, age] of steps) {
          if (name === 'page') await replica.page();
          if (name === 'create')
            made.push((await owner.create('/notes', { areaId: areas[0], dueAt: dates[age] })).id);
          const id = name === 'create' ? made.at(-1) : made[n % made.length];
          if (!id) continue;
          if (name === 'create' || name === 'share')
            await owner.put(`/notes/${id}/readers/${reader.userId}`);
          if (name === 'unshare') await owner.delete(`/notes/${id}/readers/${reader.userId}`);
          if (name === 'delete') await owner.delete(`/notes/${id}`);
          const body = {
            redate: { dueAt: dates[age] },
            retitle: { title: `${age}` },
            move: { areaId: areas[age % 2] },
          }[name];
          if (body) await change(id, body);
        }
        // The first finishes the round that is under way.
        await replica.refresh();
        const { truncated } = (await replica.refresh()).at(-1);
        const visible = (await device.get('/notes')).body.items.filter(
          ({ dueAt }) => dueAt !== dates[7],
        );
        const newest = visible.reverse().sort((a, b) => b.dueAt.localeCompare(a.dueAt));
        expect(replica.rows).toEqual(new Map(newest.slice(0, 6).map((row) => [row.id, row])));
        expect(truncated).toBe(newest.length > 6);
        truncations += Number(truncated);
      },
    );
    await fc.assert(property, {
      seed: 1,
      numRuns: Number(process.env.PROPERTY_RUNS ?? 12),
      endOnFailure: true,
    });
    expect(truncations).toBeGreaterThan(0);
  }, 600_000);
});
