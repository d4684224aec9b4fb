import { v4, v7 } from 'uuid';
import { beforeEach, describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { labApi, quietly } from './lab/api.js';

const server = useServer({ api: labApi(), env: quietly });
let owner, device, cardId, noteId;

beforeEach(async () => {
  owner = await server.tenant();
  device = await owner.device();
  cardId = (await owner.create('/cards', { text: '' })).id;
  noteId = (await owner.create('/notes', { title: 'First' })).id;
});

const append = (text) => ({ operationId: 'appendToCard', params: { cardId }, body: { text } });
const edit = (title, guard, id = noteId) => ({
  operationId: 'editNote',
  params: { noteId: id },
  body: { title },
  ...guard,
});
const misbehave = (fault) => ({ operationId: 'misbehave', params: { noteId, fault } });
const cardText = async () => (await owner.get(`/cards/${cardId}`)).body.text;
const codes = (results) => results.map(({ outcome, problem }) => problem?.code ?? outcome);
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

describe('G5: once each, in order', () => {
  test('a repeat of each kind of write gets its first outcome', async () => {
    const id = v7();
    const mutations = [
      { operationId: 'createCard', body: { id, text: 'new' } },
      append('a'),
      edit('Second', { version: 1 }),
      edit('Stale', { version: 1 }),
      { operationId: 'deleteCard', params: { cardId: id } },
    ].map(device.queue);
    const first = (await device.send(mutations)).body;
    expect(codes(first.results)).toEqual([
      'applied',
      'applied',
      'applied',
      'version_mismatch',
      'applied',
    ]);
    const overlapping = (await device.send([...mutations, device.queue(append('b'))])).body;
    expect(overlapping.results.slice(0, 5)).toEqual(first.results);
    expect([overlapping.lastAcknowledgedSeq, await cardText()]).toEqual([6, 'ab']);
    expect((await owner.post('/cards', { id, text: 'again' })).status).toBe(409);
  });

  test.each([
    ['starts past the next number', [3], 'sequence_gap'],
    ['has a gap inside', [2, 4], 'sequence_gap'],
    ['reuses a number', [1, 2], 'sequence_reused'],
    ['repeats a number inside', [2, 2], 'sequence_reused'],
  ])('a push that %s applies nothing', async (_, seqs, code) => {
    await device.push(append('a'));
    const { body } = await device.send(seqs.map((seq) => ({ seq, id: v4(), ...append('x') })));
    expect(body).toMatchObject({ status: 409, code, lastAcknowledgedSeq: 1 });
    expect(await cardText()).toBe('a');
  });

  test('a push that is not sorted is told so, and applies nothing', async () => {
    const { body } = await device.send([1, 3, 2].map((seq) => ({ seq, id: v4(), ...append('x') })));
    expect(body).toMatchObject({ status: 422, errors: [{ pointer: '/mutations/2/seq' }] });
    expect(await cardText()).toBe('');
  });

  test('a known id under a new number uses the number up', async () => {
    const mutation = device.queue(append('a'));
    await device.send([mutation]);
    const renumbered = [
      { ...mutation, seq: 2 },
      { ...mutation, seq: 3, id: mutation.id.toUpperCase() },
    ];
    for (const _ of [1, 2]) {
      expect((await device.send(renumbered)).body).toMatchObject({
        lastAcknowledgedSeq: 3,
        results: [{ seq: 2, outcome: 'applied' }, { seq: 3 }],
      });
    }
    expect(await cardText()).toBe('a');
  });

  test('order holds across batches that a `prepare` or a share ends', async () => {
    const { userId } = await owner.colleague();
    const mutations = Array.from({ length: 60 }, (_, n) => [
      append(`${n},`),
      ...(n % 20
        ? []
        : [
            edit(`slow ${n}`, { version: n / 20 + 1 }),
            { operationId: n % 40 ? 'unshareNote' : 'shareNote', params: { noteId, userId } },
          ]),
    ]).flat();
    expect(new Set(codes(await device.push(...mutations)))).toEqual(new Set(['applied']));
    expect(await cardText()).toBe(Array.from({ length: 60 }, (_, n) => `${n},`).join(''));
  });

  test('a push reports the backlog, and needs a device', async () => {
    await device.send([device.queue(append('a'))], { backlog: 5 });
    expect((await owner.get(`/devices/${device.deviceId}`)).body).toMatchObject({
      lastAcknowledgedSeq: 1,
      lastBacklog: 4,
      lastSyncAt: expect.any(String),
    });
    expect((await device.send([], { backlog: 0 })).body).toMatchObject({
      lastAcknowledgedSeq: 1,
      offlineLimitHours: 24,
    });
    expect((await owner.get('/devices')).body.items[0].lastBacklog).toBe(0);
    expect((await owner.post('/sync/push', { mutations: [] })).status).toBe(403);
  });

  test('a batch past its limits is refused whole', async () => {
    const many = await device.send(Array.from({ length: 1001 }, () => device.queue(append('x'))));
    expect(many.body.errors).toEqual([
      { pointer: '/mutations', detail: 'must NOT have more than 1000 items' },
    ]);
    expect(await cardText()).toBe('');
  });
});

describe('each mutation stands alone', () => {
  test('an invalid mutation is refused, and those before and after it are applied', async () => {
    const invalid = [
      [append(7), 'validation_failed'],
      [append('a\0'), 'validation_failed'],
      [{ ...append('x'), body: { text: 'x', 'un\0known': 1 } }, 'validation_failed'],
      [{ ...append('x'), body: undefined }, 'validation_failed'],
      [{ ...append('x'), version: 'seven' }, 'validation_failed'],
      [{ ...append('x'), params: [] }, 'validation_failed'],
      [{ ...append('x'), params: {} }, 'validation_failed'],
      [{ operationId: 'deleteCard', params: { id: cardId } }, 'validation_failed'],
      [{ ...append('x'), version: 1 }, 'unversioned_target'],
      [{ operationId: 'nothing' }, 'unknown_operation'],
      [{ operationId: 'createDevice', body: { name: 'Online only' } }, 'unknown_operation'],
      [{ operationId: 'createCard', body: { id: v4(), text: '' } }, 'invalid_id'],
      [edit('No tag'), 'precondition_required'],
      [edit('against the rules', { version: 1 }), 'bad_title'],
    ];
    const mutations = [append('a'), ...invalid.map(([mutation]) => mutation), append('b')].map(
      device.queue,
    );
    const { results } = (await device.send(mutations)).body;
    expect(codes(results)).toEqual(['applied', ...invalid.map(([, code]) => code), 'applied']);
    expect((await device.send(mutations)).body.results).toEqual(results);
    expect(await cardText()).toBe('ab');
  });

  test.each(['crash', 'badColumn'])(
    'a handler with a %s stalls twice and is refused the third time',
    async (fault) => {
      const mutations = [append('a'), misbehave(fault), append('b')].map(device.queue);
      for (const _ of [1, 2]) {
        expect((await device.send(mutations)).body).toMatchObject({
          lastAcknowledgedSeq: 1,
          stalled: { code: 'internal_error' },
        });
      }
      expect(codes((await device.send(mutations)).body.results)).toEqual([
        'applied',
        'handler_failed',
        'applied',
      ]);
      expect(await cardText()).toBe('ab');
    },
  );

  test('an outage never counts as a crash', async () => {
    const mutations = [misbehave('outage'), append('a')].map(device.queue);
    for (const _ of [1, 2, 3, 4]) {
      expect((await device.send(mutations)).body).toMatchObject({
        results: [],
        stalled: { code: 'service_unavailable' },
      });
    }
  });

  test("a push has its user's rights and no more", async () => {
    const [reader, stranger] = [await owner.colleague(), await owner.colleague()];
    await owner.put(`/notes/${noteId}/readers/${reader.userId}`);
    const attempt = async (user) =>
      codes(await (await user.device()).push(edit('Mine', { version: 1 })));
    expect([await attempt(reader), await attempt(stranger)]).toEqual([
      ['forbidden'],
      ['not_found'],
    ]);
    const scoped = await owner.device({ scope: { areaId: v7() } });
    expect(codes(await scoped.push({ operationId: 'createNote', body: { areaId: v7() } }))).toEqual(
      ['out_of_scope'],
    );
  });

  test('an identical create by the same device, and a delete of what is gone, count as applied', async () => {
    const id = v7();
    const create = { operationId: 'createNote', body: { id, title: 'Twin' } };
    const reordered = { ...create, body: { title: 'Twin', id } };
    expect(await device.push(create, reordered)).toMatchObject([
      { version: 1 },
      { outcome: 'applied', version: 1 },
    ]);
    const other = { ...create, body: { id, title: 'Other' } };
    const gone = { operationId: 'deleteCard', params: { cardId: v7() } };
    expect(
      codes(await device.push(reordered, other, edit('Still mine', { version: 1 }, id), gone)),
    ).toEqual(['applied', 'already_exists', 'applied', 'applied']);
    expect(codes(await (await owner.device()).push(create))).toEqual(['already_exists']);
  });

  test('an older version is upgraded, or refused by name', async () => {
    const id = v7();
    const create = (operationVersion) => ({
      operationId: 'createCard',
      operationVersion,
      body: { id, label: 'Old' },
    });
    const results = await device.push(create(1), create(4), create(2));
    expect(codes(results)).toEqual([
      'unsupported_operation_version',
      'unsupported_operation_version',
      'applied',
    ]);
    expect(results[0].problem.detail).toContain('createCard');
    expect((await owner.get(`/cards/${id}`)).body.text).toBe('Old');
  });

  test("retention goes by the server's signed time where there is one", async () => {
    const create = (fields) => ({ operationId: 'createCard', body: { text: '' }, ...fields });
    const { clock } = (await device.send([])).body;
    const old = server.kernel.signer.sign(
      `clock ${owner.tenantId} ${device.deviceId}`,
      String(Date.parse(daysAgo(3))),
    );
    const results = await device.push(
      create({ queuedAt: daysAgo(3) }),
      create({ clock: old, queuedAt: daysAgo(0) }),
      create({ clock: old, elapsedMs: 2 * 86_400_000 }),
      create({ queuedAt: daysAgo(-365) }),
      create({ clock, queuedAt: daysAgo(365) }),
      create({ clock, elapsedMs: 365 * 86_400_000 }),
    );
    expect(codes(results)).toEqual([
      'mutation_expired',
      'mutation_expired',
      'applied',
      'applied',
      'applied',
      'applied',
    ]);
    const [entry] = (await owner.get(`/trail/cards/${results[5].recordId}`)).body.items;
    expect(entry.madeAt <= entry.at).toBe(true);
    const [backdated] = await device.push(create({ queuedAt: daysAgo(1) }));
    const { createdAt } = (await owner.get(`/devices/${device.deviceId}`)).body;
    expect((await owner.get(`/trail/cards/${backdated.recordId}`)).body.items[0].madeAt).toBe(
      createdAt,
    );
  });
});

describe('chains', () => {
  const chain = (...mutations) => {
    const ids = mutations.map(() => v7());
    return mutations.map((mutation, n) =>
      device.queue({ id: ids[n], after: ids[n - 1], ...mutation }),
    );
  };

  test("one device's create, two edits and delete give no 412", async () => {
    const id = v7();
    const remove = { operationId: 'deleteNote', params: { noteId: id } };
    const { body } = await device.send(
      chain(
        { operationId: 'createNote', body: { id } },
        edit('a', {}, id),
        edit('b', {}, id),
        remove,
      ),
    );
    expect(body.results.map(({ outcome, version }) => version ?? outcome)).toEqual([
      1,
      2,
      3,
      'applied',
    ]);
    expect((await owner.get(`/notes/${id}`)).status).toBe(404);
  });

  test("another's edit in between gives a 412, and blocks what builds on it", async () => {
    const [first, ...rest] = chain(edit('a', { version: 1 }), edit('b'), edit('c'));
    await device.send([first]);
    await owner.patch(`/notes/${noteId}`, { title: 'Theirs' }, { version: 2 });
    const more = [
      { ...append('x'), dependsOn: [rest[1].id] },
      { ...append('y'), dependsOn: [first.id] },
    ].map(device.queue);
    expect(codes((await device.send([...rest, ...more])).body.results)).toEqual([
      'version_mismatch',
      'blocked',
      'blocked',
      'applied',
    ]);
    expect([(await owner.get(`/notes/${noteId}`)).body.title, await cardText()]).toEqual([
      'Theirs',
      'y',
    ]);
  });

  test('`after` must be known, on the same record, and vouch for a version', async () => {
    const other = (await owner.create('/notes', {})).id;
    const [onOther, unguarded] = await device.push(
      edit('a', { version: 1 }, other),
      misbehave('targeted'),
    );
    const results = await device.push(
      ...[v7(), onOther.id, unguarded.id].map((after) => edit('b', { after })),
    );
    expect(codes(results)).toEqual(['blocked', 'blocked', 'blocked']);
  });

  test('what refers to a refused create is blocked, until the record is created after all', async () => {
    const id = v7();
    const refer = { operationId: 'createCard', body: { text: '', noteId: id } };
    const remove = { operationId: 'deleteNote', params: { noteId: id } };
    expect(
      codes(await device.push({ operationId: 'createNote', body: { id, title: 7 } }, refer)),
    ).toEqual(['validation_failed', 'blocked']);
    expect(codes(await device.push(refer, remove, append('a')))).toEqual([
      'blocked',
      'blocked',
      'applied',
    ]);
    expect(codes(await device.push({ operationId: 'createNote', body: { id } }, refer))).toEqual([
      'applied',
      'applied',
    ]);
    expect(codes(await device.push({ ...refer, queuedAt: daysAgo(1) }))).toEqual(['applied']);
  });

  test("an edit of one's own refused create never reaches another's record with that id", async () => {
    const queuedAt = daysAgo(0.1);
    expect(
      codes(
        await device.push({
          operationId: 'createCard',
          body: { id: cardId, text: 'mine' },
          queuedAt,
        }),
      ),
    ).toEqual(['already_exists']);
    expect(codes(await device.push({ ...append('x'), queuedAt }))).toEqual(['blocked']);
    expect(await cardText()).toBe('');
  });
});
