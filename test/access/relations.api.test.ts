import { count, eq, sql } from 'drizzle-orm';
import { systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { beforeEach, describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { fieldApi } from './field/api.js';
import { addBranch, rowsIn } from './field/rows.js';
import * as t from './field/tables.js';

const api = await fieldApi();
const server = useServer({ api: () => api });
let [owner, ann, bob, rows, north, south, annInNorth] = [];

beforeEach(async () => {
  owner = await server.tenant();
  [ann, bob] = [await owner.colleague(), await owner.colleague()];
  rows = rowsIn(server.sql, owner.tenantId);
  [north, south] = [await addBranch(rows), await addBranch(rows)];
  annInNorth = await rows.add('members', { regionId: north.regionId, userId: ann.userId });
  await rows.add('members', { regionId: north.regionId, userId: bob.userId });
});

async function filled(user, name, options) {
  const replica = user.replica(name, options);
  await replica.refresh();
  return replica;
}

const news = async (replica) => {
  const pages = await replica.refresh();
  expect(pages[0].reset).toBe(false);
  return {
    rows: pages.flatMap((page) => page.rows.map(({ id }) => id)),
    removed: pages.flatMap((page) => page.removed),
  };
};

const nothing = { rows: [], removed: [] };

describe('visibility follows relations', () => {
  test('a photo is seen by the members of its region, by REST and in the replica', async () => {
    expect((await ann.get('/photos')).body.items).toMatchObject([{ id: north.photoId }]);
    expect([...(await filled(ann, 'photos')).rows.keys()]).toEqual([north.photoId]);
    expect((await owner.get('/photos')).body.items).toHaveLength(2);
  });

  test('a change of membership reaches that member, and nobody else', async () => {
    const [hers, his] = [await filled(ann, 'photos'), await filled(bob, 'photos')];
    await rows.set('members', annInNorth, 'regionId', south.regionId);
    expect(await news(hers)).toEqual({ rows: [south.photoId], removed: [north.photoId] });
    expect(await news(his)).toEqual(nothing);
    expect(await news(hers)).toEqual(nothing);
  });

  test('a site takes its photos along when it moves', async () => {
    const replica = await filled(ann, 'photos');
    await rows.set('sites', south.siteId, 'regionId', north.regionId);
    await rows.set('sites', north.siteId, 'regionId', null);
    expect(await news(replica)).toEqual({ rows: [south.photoId], removed: [north.photoId] });
  });

  test('a removed member hears of no record that they never saw', async () => {
    const replica = await filled(ann, 'photos');
    await rows.remove('members', annInNorth);
    await rows.add('photos', { inspectionId: north.inspectionId });
    await rows.remove('photos', south.photoId);
    expect(await news(replica)).toEqual({ rows: [], removed: [north.photoId] });
  });

  test('a parent that is made again brings back the records that name it', async () => {
    await rows.remove('sites', north.siteId);
    const replica = await filled(ann, 'photos');
    await rows.add('sites', { id: north.siteId, regionId: north.regionId });
    expect(await news(replica)).toEqual({ rows: [north.photoId], removed: [] });
  });

  test("a parent's scope holds for the records under it", async () => {
    const companyId = v7();
    await rows.set('sites', north.siteId, 'companyId', companyId);
    const replica = await filled(await ann.device({ scope: { companyId } }), 'photos');
    await rows.set('sites', north.siteId, 'companyId', v7());
    expect(await news(replica)).toEqual({ rows: [], removed: [north.photoId] });
  });

  test('a grant that comes and goes during a paged fill leaves nothing behind', async () => {
    for (const n of [1, 2])
      await rows.add('photos', { inspectionId: north.inspectionId, title: n });
    const replica = ann.replica('photos', { limit: 1 });
    await replica.page();
    await rows.set('members', annInNorth, 'regionId', south.regionId);
    await replica.refresh();
    await rows.set('members', annInNorth, 'regionId', north.regionId);
    await replica.refresh();
    expect(replica.rows.size).toBe(3);
    expect(replica.rows.has(south.photoId)).toBe(false);
  });

  test('a record that is deleted while the loss of its region is paged is removed too', async () => {
    const add = () => rows.add('photos', { inspectionId: north.inspectionId });
    const [, last] = [await add(), await add()];
    const replica = await filled(ann, 'photos', { limit: 1 });
    await rows.remove('members', annInNorth);
    await replica.page();
    await rows.remove('photos', last);
    for (const _ of [1, 2]) await replica.refresh();
    expect(replica.rows.size).toBe(0);
  });

  test('a record that comes and goes during a paged fill is not kept', async () => {
    const report = (days) =>
      rows.add('reports', {
        regionId: north.regionId,
        authorId: ann.userId,
        dueAt: new Date(Date.now() - days * 86_400_000).toISOString(),
      });
    const kept = [await report(1), await report(2)];
    const replica = ann.replica('reports', { limit: 1 });
    await replica.page();
    const fleeting = await report(3);
    await replica.refresh();
    await rows.remove('reports', fleeting);
    await replica.refresh();
    expect([...replica.rows.keys()]).toEqual(kept);
  });

  test('an assignee from outside may repeat the site of their inspection, but name no other', async () => {
    await rows.set('inspections', south.inspectionId, 'assigneeId', ann.userId);
    const place = async (siteId) =>
      (await ann.put(`/inspections/${south.inspectionId}/place`, { siteId, title: 'Done' })).status;
    expect([await place(south.siteId), await place(await rows.add('sites'))]).toEqual([204, 422]);
  });

  test('emptying a joined table resets the cursors', async () => {
    const replica = await filled(ann, 'photos');
    await server.sql('truncate members');
    expect(await replica.refresh()).toMatchObject([{ reset: true, rows: [] }]);
  });
});

describe('events', () => {
  /** The replicas that the stream's next `refresh` names. */
  async function refreshed(stream) {
    const { data } = await stream.until({ type: 'refresh' });
    stream.events.length = 0;
    return data.replicas;
  }

  test('a change of membership signals the replicas under it to that member alone', async () => {
    const [hers, his] = [await ann.events('/sync/events'), await bob.events('/sync/events')];
    for (const stream of [hers, his]) await refreshed(stream);
    await rows.add('members', { regionId: south.regionId, userId: ann.userId });
    expect(await refreshed(hers)).toEqual(expect.arrayContaining(['sites', 'photos']));
    await rows.set('sites', north.siteId, 'title', 'Renamed');
    expect(await refreshed(his)).toEqual(['sites']);
  });

  test("a record's stream ends when its reader leaves the region", async () => {
    const stream = await ann.events(`/inspections/${north.inspectionId}/events`);
    await expect.poll(() => stream.events).not.toEqual([]);
    await rows.remove('members', annInNorth);
    expect((await stream.until({ type: 'gone' })).data.id).toBe(north.inspectionId);
  });
});

describe("a list's own narrowing holds for its replica", () => {
  test("it holds the rows of the list, and hears nothing of the others'", async () => {
    const report = (user) =>
      rows.add('reports', { regionId: north.regionId, authorId: user.userId });
    const [hers, his, other] = [await report(ann), await report(bob), await report(bob)];
    const replica = await filled(ann, 'reports');
    expect([...replica.rows.keys()]).toEqual([hers]);
    await rows.set('reports', other, 'title', 'Changed');
    await rows.remove('reports', other);
    await rows.set('reports', his, 'authorId', ann.userId);
    await rows.set('reports', hers, 'authorId', bob.userId);
    expect(await news(replica)).toEqual({ rows: [his], removed: [hers] });
  });
});

describe("a reading handler's own queries", () => {
  const contextOf = ({ tenantId, userId }) =>
    server.kernel.contextOf({ ...systemActor(tenantId), userId, role: 'member' });

  test('count only what the caller sees', async () => {
    const peers = async (user) => (await user.get(`/inspections/${north.inspectionId}/peers`)).body;
    expect([await peers(ann), await peers(owner)]).toEqual([1, 2]);
  });

  test('are filtered in joins, subqueries, child tables and plain SQL', async () => {
    for (const { inspectionId } of [north, south]) {
      await rows.add('guests', { inspectionId, position: 0 });
      await server.sql('insert into readings values ($1, $2)', ann.tenantId, inspectionId);
    }
    const { query } = contextOf(ann);
    const bySite = await query((db) =>
      db
        .select({ siteId: t.inspections.siteId, photos: count() })
        .from(t.photos)
        .innerJoin(t.inspections, eq(t.inspections.id, t.photos.inspectionId))
        .where(eq(t.photos.title, ''))
        .groupBy(t.inspections.siteId),
    );
    expect(bySite).toEqual([{ siteId: north.siteId, photos: 1 }]);
    const counts = await query((db) =>
      db.execute(sql`with own as (select from PUBLIC.Photos) select (select count(*)::int from own) as photos,
        (select count(*)::int from guests) as guests, (select count(*)::int from readings) as readings,
        (select count(*)::int from members, regions) as members, 'public.photos $1' as text; `),
    );
    expect(counts).toEqual([
      { photos: 1, guests: 1, readings: 1, members: 2, text: 'public.photos $1' },
    ]);
  });

  test('read past the rule only as the system', async () => {
    const context = contextOf(ann).as(systemActor(ann.tenantId));
    expect(await context.query((db) => db.$count(t.photos))).toBe(2);
  });
});
