import { v7 } from 'uuid';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { connect } from '../support/database.js';
import { startServer, useServer } from '../support/server.js';
import { labApi, quietly } from './lab/api.js';

const server = useServer({ api: labApi(), env: quietly });
let second, owner, note, path, sql;

beforeAll(async () => {
  second = await startServer({ api: labApi(), env: quietly, database: server.database });
});
afterAll(() => second.stop());

beforeEach(async () => {
  owner = await server.tenant();
  note = await owner.create('/notes', { title: 'First' });
  path = `/notes/${note.id}`;
  sql = connect(server.database.url);
  await sql`begin`;
});
afterEach(() => sql.end());

const waiters = async () =>
  (
    await server.sql(
      `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
    )
  ).length;
const untilWaiting = (count = 1) =>
  expect.poll(waiters, { timeout: 5000, interval: 10 }).toBe(count);
const lockNote = () => sql`select from notes where id = ${note.id} for update`;
const append = (cardId, text) => ({
  operationId: 'appendToCard',
  params: { cardId },
  body: { text },
});
const newCard = async () => (await owner.create('/cards', { text: '' })).id;

describe('while a record is locked', () => {
  test('writers get 409 after the deadline, wait on one connection, and hold up nobody else', async () => {
    await lockNote();
    let answered = 0;
    const edits = Array.from({ length: 40 }, () =>
      owner.patch(path, { title: 'Late' }, { version: 1 }).finally(() => answered++),
    );
    await untilWaiting();
    const others = [
      await owner.post('/cards', { text: 'Beside' }),
      await owner.get(path),
      await (await owner.colleague()).patch(path, { title: 'Stranger' }, { version: 1 }),
      await owner.patch(path, { title: 'No tag' }),
      await owner.patch(path, { title: 'Stale' }, { version: 9 }),
      await owner.patch(path, { title: 7 }, { version: 1 }),
    ];
    expect([answered, ...others.map(({ status }) => status)]).toEqual([
      0, 201, 200, 404, 428, 412, 422,
    ]);
    for (const { body, headers } of await Promise.all(edits)) {
      expect([body.status, body.code, headers['retry-after']]).toEqual([409, 'lock_timeout', '1']);
    }
    await sql`rollback`;
    expect((await owner.get(path)).body).toEqual(note);
  });

  test('a writer that waited compares with, and builds on, what the holder committed', async () => {
    const reader = await owner.colleague();
    await sql`insert into note_readers (id, note_id, tenant_id, position) values (${reader.userId}, ${note.id}, ${owner.tenantId}, 0)`;
    const [stale, unshare] = [
      owner.patch(path, { title: 'Stale' }, { version: 1 }),
      owner.on(second).delete(`${path}/readers/${reader.userId}`),
    ];
    await untilWaiting(2);
    await sql`commit`;
    expect([(await stale).status, (await unshare).status, (await reader.get(path)).status]).toEqual(
      [412, 204, 404],
    );
  });

  test('a commit between the load of a record and its lock is not lost', async () => {
    const reader = await owner.colleague();
    // Stops the server's statement after it has taken its snapshot.
    await server.sql(
      'create policy pause on notes as restrictive using (pg_advisory_xact_lock_shared(7)::text is not null)',
    );
    await sql`select pg_advisory_xact_lock(7)`;
    const unshare = owner.delete(`${path}/readers/${reader.userId}`);
    await untilWaiting();
    await sql`insert into note_readers (id, note_id, tenant_id, position) values (${reader.userId}, ${note.id}, ${owner.tenantId}, 0)`;
    await sql`commit`;
    const statuses = [(await unshare).status, (await reader.get(path)).status];
    await server.sql('drop policy pause on notes');
    expect(statuses).toEqual([204, 404]);
  });

  test('a push answers with the settled prefix, and goes on later', async () => {
    const [device, cardId] = [await owner.device(), await newCard()];
    const edit = {
      operationId: 'editNote',
      params: { noteId: note.id },
      body: { title: 'Pushed' },
      version: 1,
    };
    const mutations = [append(cardId, 'a'), edit, append(cardId, 'b')].map(device.queue);
    await lockNote();
    expect((await device.send(mutations)).body).toMatchObject({
      lastAcknowledgedSeq: 1,
      results: [{ seq: 1 }],
      stalled: { code: 'lock_timeout' },
    });
    await sql`rollback`;
    expect((await device.send(mutations)).body.lastAcknowledgedSeq).toBe(3);
    expect((await owner.get(`/cards/${cardId}`)).body.text).toBe('ab');
  });

  test('a push that waited for its device sees the revoke', async () => {
    const [device, cardId] = [await owner.device(), await newCard()];
    await sql`update pawl.devices set revoked_at = now() where id = ${device.deviceId}`;
    const pushed = device.send([device.queue(append(cardId, 'a'))]);
    await untilWaiting();
    await sql`commit`;
    expect((await pushed).body.code).toBe('device_revoked');
    expect((await owner.get(`/cards/${cardId}`)).body.text).toBe('');
  });

  test('a create cannot revive an id that was created and deleted while it ran', async () => {
    const id = v7();
    await sql`insert into cards (id, tenant_id, text) values (${id}, ${owner.tenantId}, 'first')`;
    const create = owner.post('/cards', { id, text: 'second' });
    await untilWaiting();
    await sql`delete from cards where id = ${id}`;
    await sql`commit`;
    expect((await create).status).toBe(409);
  });
});

describe('on two servers', () => {
  test("one device's pushes at once apply once and in order", async () => {
    const [device, cardId] = [await owner.device(), await newCard()];
    const mutations = Array.from({ length: 200 }, (_, n) => device.queue(append(cardId, `${n},`)));
    const push = (on, count) =>
      device.on(on).post('/sync/push', { mutations: mutations.slice(0, count) });
    const answers = await Promise.all([
      push(server, 200),
      push(second, 200),
      push(server, 50),
      push(second, 120),
    ]);
    expect(answers.map(({ body }) => body.results.length)).toEqual([200, 200, 50, 120]);
    expect((await owner.get(`/cards/${cardId}`)).body.text).toBe(
      mutations.map(({ body }) => body.text).join(''),
    );
  });

  test('batches over the same records in opposite orders all land', async () => {
    const cards = await Promise.all(Array.from({ length: 30 }, newCard));
    const devices = [await owner.device(), await owner.on(second).device()];
    for (let round = 0; round < 10; round++) {
      const pushes = devices.map((device, n) =>
        device.push(...(n ? cards.toReversed() : cards).map((id) => append(id, `${n}`))),
      );
      expect(
        (await Promise.all(pushes)).flat().filter(({ outcome }) => outcome !== 'applied'),
      ).toEqual([]);
    }
    const texts = (await owner.get('/cards')).body.items.map(({ text }) =>
      [...text].sort().join(''),
    );
    expect(new Set(texts)).toEqual(new Set(['0'.repeat(10) + '1'.repeat(10)]));
  });

  test('an event and a revoke reach the other one', async () => {
    const device = await owner.on(second).device();
    const stream = await device.events(`${path}/events`);
    await owner.patch(path, { title: 'Here' }, { version: 1 });
    await stream.until({ version: 2 });
    await owner.post(`/devices/${device.deviceId}/revoke`);
    expect((await device.get(path)).body.code).toBe('device_revoked');
    await stream.ended;
  });
});

describe('the feed, beside open transactions', () => {
  const slowInsert = (id) =>
    sql`insert into cards (id, tenant_id, text) values (${id}, ${owner.tenantId}, 'A')`;

  test('a write that commits after a later one still arrives', async () => {
    const [replica, slow] = [owner.replica('cards'), v7()];
    await replica.refresh();
    await slowInsert(slow);
    const quick = await newCard();
    await replica.refresh();
    expect([...replica.rows.keys()]).toEqual([quick]);
    await sql`commit`;
    expect((await replica.page()).rows).toEqual([{ id: slow, text: 'A' }]);
  });

  test('a write that commits late also arrives during a paged first fill', async () => {
    const [replica, slow, first] = [owner.replica('cards', { limit: 1 }), v7(), await newCard()];
    await slowInsert(slow);
    await sql`update cards set text = 'edited' where id = ${first}`;
    const others = [await newCard(), await newCard(), await newCard()];
    for (const _ of others) expect((await replica.page()).hasMore).toBe(true);
    await sql`commit`;
    await replica.refresh();
    await replica.refresh();
    expect([...replica.rows.keys()].sort()).toEqual([slow, first, ...others].sort());
    expect(replica.rows.get(first).text).toBe('edited');
  });

  test('an unrelated transaction holds nothing back, and nothing comes twice', async () => {
    await sql`select pg_current_xact_id()`;
    const replica = owner.replica('cards');
    for (let n = 0; n < 3; n++) {
      const id = await newCard();
      expect((await replica.page()).rows).toEqual([{ id, text: '' }]);
    }
  });
});
