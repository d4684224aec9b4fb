import { increment, systemActor } from 'pawl/server';
import { v4, v7 } from 'uuid';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { useServer } from '../support/server.js';
import { labApi, notes, quietly } from './lab/api.js';

const hooks = {};
const server = useServer({ api: labApi(hooks), env: quietly });
let owner, note, path;

beforeEach(async () => {
  hooks.prepare = vi.fn();
  owner = await server.tenant();
  note = await owner.create('/notes', { title: 'First' });
  path = `/notes/${note.id}`;
});

const edit = (caller, tag, body = { title: 'Second' }, at = path) =>
  caller.patch(at, body, { headers: tag === undefined ? {} : { 'if-match': tag } });

describe('G1: a guarded edit applies only to the version that its author saw', () => {
  test('one operation moves the version by one, and a stale edit changes nothing', async () => {
    const first = await edit(owner, '"1"');
    expect([first.status, first.headers.etag, first.body.version]).toEqual([200, '"2"', 2]);
    const stale = await edit(owner, '"1"', { title: 'Lost' });
    expect(stale.body).toMatchObject({ status: 412, code: 'version_mismatch', currentVersion: 2 });
    expect((await owner.get(path)).body).toEqual(first.body);
  });

  test('of many edits with one tag, one wins', async () => {
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, n) => edit(owner, '"1"', { title: `By ${n}` })),
    );
    const won = answers.filter(({ status }) => status === 200);
    expect([won.length, answers.filter(({ status }) => status === 412).length]).toEqual([1, 19]);
    expect((await owner.get(path)).body).toEqual(won[0].body);
  });

  test('of edits from different scopes that are waiting together, one wins', async () => {
    const [scoped, unscoped] = [{ areaId: v7() }, null].map((scope) => {
      const actor = { ...systemActor(owner.tenantId), scope };
      const apply = (note) => increment({ ...note, title: JSON.stringify(scope) });
      return server.kernel
        .contextOf(actor)
        .write({ name: 'edit', locks: notes.byId(note.id), version: 1, apply });
    });
    const outcomes = await Promise.allSettled([scoped, unscoped]);
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  });

  test.each([
    ['*', 200],
    ['"0", "1"', 200],
    [' , W/"1" ,"1",', 200],
    ['"0", "2"', 412],
    ['"01"', 412],
    ['"1-gzip"', 412],
    ['"a,b"', 412],
    ['W/"1"', 412],
    ['1', 400],
    ['"1', 400],
    ['"1" "2"', 400],
    ['*, "1"', 400],
    ['w/"1"', 400],
    ['', 400],
    [undefined, 428],
  ])('If-Match %j gets %i', async (tag, status) => {
    expect((await edit(owner, tag)).status).toBe(status);
    expect((await owner.get(path)).body.version).toBe(status === 200 ? 2 : 1);
  });

  test('the message names the right form, or the weak tag', async () => {
    expect((await edit(owner, '1')).body.detail).toContain('If-Match: "7"');
    expect((await edit(owner, 'W/"1"')).body.detail).toContain('weak');
  });

  test('answers come in their order', async () => {
    const reader = await owner.colleague();
    await owner.put(`${path}/readers/${reader.userId}`);
    const bad = { title: 'slow'.repeat(50) };
    const statuses = [
      await edit(server.as(), undefined, bad),
      await edit(await owner.colleague(), undefined, bad),
      await edit(reader, undefined, bad),
      await edit(owner, undefined, '{'),
      await edit(owner, '9', bad),
      await edit(owner, '"9"', bad),
      await edit(owner, '"9"', '{'),
      await edit(owner, '"9"', { title: 'slow' }),
      await edit(owner, '"1"', bad),
      await edit(owner, '"9"', { title: 'against the rules' }),
      await edit(owner, '"1"', { title: 'against the rules' }),
    ].map(({ status }) => status);
    expect(statuses).toEqual([401, 404, 403, 428, 400, 412, 412, 412, 422, 412, 422]);
    expect(hooks.prepare).not.toHaveBeenCalled();
  });

  test('an edit that lands during `prepare` is seen under the lock', async () => {
    hooks.prepare = () => edit(owner, '"1"', { title: 'In between' });
    expect((await edit(owner, '"1"', { title: 'slow' })).status).toBe(412);
    expect((await owner.get(path)).body.title).toBe('In between');
  });

  test('If-Match on an unguarded operation is never ignored', async () => {
    const card = await owner.create('/cards', { text: 'a' });
    expect((await owner.delete(path, { version: 9 })).status).toBe(412);
    expect((await owner.get(path, { version: 9 })).status).toBe(412);
    expect((await owner.delete(`/cards/${card.id}`, { version: 1 })).body.code).toBe(
      'unversioned_target',
    );
    expect((await owner.post('/notes', {}, { version: 1 })).status).toBe(400);
    expect((await owner.delete(path, { version: 1 })).status).toBe(204);
  });

  test('If-None-Match refuses a write at a version that it lists', async () => {
    const touch = (tags) =>
      owner.post(`${path}/faults/targeted`, undefined, { headers: { 'if-none-match': tags } });
    expect((await touch('"7", W/"1"')).body.code).toBe('precondition_failed');
    expect((await owner.get(path)).body.title).toBe('First');
    await touch('"7"');
    expect((await owner.get(path)).body.title).toBe('First!');
  });

  test('a version never becomes a 304, and an unversioned read does', async () => {
    const revalidate = (at, tag) =>
      owner.get(at, { headers: { 'if-none-match': tag }, unchecked: true });
    await owner.post(`${path}/faults/targeted`);
    expect((await revalidate(path, '"1"')).body).toMatchObject({ version: 1, title: 'First!' });
    const at = `/cards/${(await owner.create('/cards', { text: 'a' })).id}`;
    const { etag } = (await owner.get(at)).headers;
    expect((await revalidate(at, etag)).status).toBe(304);
    await owner.patch(at, { text: 'b' });
    expect((await revalidate(at, etag)).status).toBe(200);
  });
});

describe('G2: a handler that breaks its contract is stopped at run time', () => {
  test('a guarded edit that forgets increment() on one branch is a 500', async () => {
    const { status } = await owner.patch(
      path,
      { title: 'forgetful' },
      { version: 1, unchecked: true },
    );
    expect([status, (await owner.get(path)).body]).toEqual([500, note]);
  });

  test.each(['increment', 'crash', 'inPlace', 'badColumn', 'noValue', 'async', 'unlistedJob'])(
    '%s is a 500 that spares the writes beside it',
    async (fault) => {
      const [failed, ...others] = await Promise.all([
        owner.post(`${path}/faults/${fault}`, undefined, { unchecked: true }),
        ...Array.from({ length: 5 }, () => owner.post('/cards', { text: 'beside' })),
      ]);
      expect(failed.body).toMatchObject({ status: 500, code: 'internal_error' });
      expect(others.map(({ status }) => status)).toEqual([201, 201, 201, 201, 201]);
      expect((await owner.get(path)).body).toEqual(note);
      expect((await owner.get('/cards')).body.items).toHaveLength(5);
    },
  );
});

describe('G3: a stranger learns nothing', () => {
  test('a foreign record and a missing one give the same bytes, whatever the tag and the body', async () => {
    const seen = new Set();
    for (const stranger of [await owner.colleague('admin'), await server.tenant()]) {
      for (const at of [path, `/notes/${v7()}`, '/notes/not-an-id']) {
        const answers = [
          await stranger.get(at),
          await stranger.delete(at),
          await stranger.get(`${at}/events`),
        ];
        for (const tag of [undefined, '"1"', '"9"', '*', 'malformed']) {
          for (const body of [{ title: 'x' }, { title: 'slow' }, { unknown: 1 }, '{'])
            answers.push(await edit(stranger, tag, body, at));
        }
        for (const { status, text, headers } of answers) {
          const { date, 'x-correlation-id': id, ...rest } = headers;
          seen.add(JSON.stringify([status, text, rest]));
        }
      }
      expect((await stranger.get('/notes')).body.items).toEqual([]);
      expect((await stranger.get(`/trail/notes/${note.id}`)).status).toBe(404);
      expect((await stranger.get('/audit')).text).not.toContain(note.id);
      const [hidden, missing] = [
        await stranger.post('/cards', { text: '', noteId: note.id }),
        await stranger.post('/cards', { text: '', noteId: v7() }),
      ];
      expect([hidden.body.code, hidden.text]).toEqual(['unknown_reference', missing.text]);
    }
    expect([...seen].map((answer) => JSON.parse(answer)[0])).toEqual([404]);
    expect(hooks.prepare).not.toHaveBeenCalled();
  });

  test("a stranger who shares a transaction with the owner's writes stays a stranger", async () => {
    const stranger = await owner.colleague();
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, n) => edit(n % 2 ? stranger : owner, '*')),
    );
    expect(answers.map(({ status }) => status)).toEqual(answers.map((_, n) => (n % 2 ? 404 : 200)));
  });
});

describe('G4: a create never overwrites or duplicates', () => {
  test('a repeat is 409, in either letter case and after a delete, and only within the tenant', async () => {
    const again = () => owner.post('/notes', { id: note.id.toUpperCase(), title: 'Twin' });
    expect((await again()).body).toMatchObject({ status: 409, code: 'already_exists' });
    expect((await owner.get(`/notes/${note.id.toUpperCase()}`)).body).toEqual(note);
    await owner.delete(path);
    expect((await again()).status).toBe(409);
    expect((await (await server.tenant()).post('/notes', { id: note.id })).headers.location).toBe(
      path,
    );
  });

  test('of racing creates with one id, one wins', async () => {
    const id = v7();
    const answers = await Promise.all(
      Array.from({ length: 12 }, (_, n) => owner.post('/cards', { id, text: `${n}` })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([201, ...Array(11).fill(409)]);
  });

  test("an id that is taken outside the device's scope is 409 too", async () => {
    const { id } = await owner.create('/notes', { areaId: v7() });
    const areaId = v7();
    const device = await owner.device({ scope: { areaId } });
    expect((await device.post('/notes', { id, areaId })).status).toBe(409);
  });

  test.each([v4(), 'x', ` ${v7()}`, 7, {}, '00000000-0000-7000-0000-000000000000'])(
    'the id %j is invalid',
    async (id) => {
      expect((await owner.post('/cards', { id, text: '' })).body).toMatchObject({
        status: 422,
        code: 'invalid_id',
        errors: [{ pointer: '/id' }],
      });
    },
  );

  test.each([undefined, null, ''])('for the id %j the server mints one', async (id) => {
    expect((await owner.create('/cards', { id, text: '' })).id).toMatch(/^[0-9a-f-]{14}7/);
  });

  test('pages follow the order of creation, not of ids', async () => {
    const ids = Array.from({ length: 5 }, () => v7()).reverse();
    for (const id of ids) await owner.create('/cards', { id, text: '' });
    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const { body } = await owner.get(`/cards?limit=2&cursor=${cursor}`);
      seen.push(...body.items.map(({ id }) => id));
      cursor = body.nextCursor;
    }
    expect(seen).toEqual(ids);
  });
});

test('a page of large records ends early, in a list and in a replica, and the next one goes on', async () => {
  const device = await owner.device();
  const create = { operationId: 'createCard', body: { text: 'x'.repeat(50_000) } };
  for (const _ of [1, 2]) await device.push(...Array(60).fill(create));
  const first = (await owner.get('/cards?limit=1000')).body;
  const second = (await owner.get(`/cards?limit=1000&cursor=${first.nextCursor}`)).body;
  expect(first.items.length).toBeLessThan(100);
  expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(120);
  const replica = owner.replica('cards');
  expect([(await replica.refresh()).length, replica.rows.size]).toEqual([2, 120]);
});

test('a time needs an offset, and is kept in UTC', async () => {
  const stored = async (dueAt) => (await owner.post('/notes', { dueAt })).body;
  for (const text of [
    '2027-03-01T10:00',
    '2027-03-01T10:00:00',
    '2027-03-01',
    '03/04/2027',
    '1',
    '2027-02-30T10:00:00.000Z',
  ]) {
    expect(await stored(text)).toMatchObject({ status: 422, errors: [{ pointer: '/dueAt' }] });
  }
  for (const text of [
    '2027-03-01T11:00:00+01:00',
    '2027-03-01t10:00:00.0004z',
    '2027-03-01 11:00:00+01',
  ]) {
    expect((await stored(text)).dueAt).toBe('2027-03-01T10:00:00.000Z');
  }
});

test('the trail has who changed which fields from what to what', async () => {
  const device = await owner.device();
  const reader = await owner.colleague();
  await device.patch(
    path,
    { title: 'Second' },
    { version: 1, headers: { 'x-correlation-id': 'mine' } },
  );
  await owner.put(`${path}/readers/${reader.userId}`);
  const { items } = (await reader.get(`/trail/notes/${note.id}`)).body;
  expect(items).toMatchObject([
    {
      operation: 'shareNote',
      deviceId: null,
      changes: [{ field: `readers/${reader.userId}/position`, from: null, to: 0 }],
    },
    {
      action: 'updated',
      version: 2,
      userId: owner.userId,
      deviceId: device.deviceId,
      correlationId: 'mine',
      changes: [{ field: 'title', from: 'First', to: 'Second' }],
    },
    {
      action: 'created',
      version: 1,
      changes: expect.arrayContaining([{ field: 'title', from: null, to: 'First' }]),
    },
  ]);
  const first = (await owner.get('/audit?limit=2')).body;
  const second = (await owner.get(`/audit?limit=2&cursor=${first.nextCursor}`)).body;
  expect([...first.items, ...second.items].map(({ operation }) => operation).slice(0, 2)).toEqual([
    'shareNote',
    'editNote',
  ]);
  expect(second.items).toHaveLength(2);
});

test('the audit log tells who deleted a record', async () => {
  const [card, member] = [await owner.create('/cards', { text: '' }), await owner.colleague()];
  await member.delete(`/cards/${card.id}`);
  expect((await owner.get(`/audit?recordId=${card.id}`)).body.items).toMatchObject([
    { action: 'deleted', userId: member.userId },
    { action: 'created', userId: owner.userId },
  ]);
});
