import { v7 } from 'uuid';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/database.js';
import { startServer, useServer } from '../support/server.js';
import { labApi, quietly } from './lab/api.js';

const server = useServer({ api: labApi(), env: quietly });

const append = (cardId, text) => ({
  operationId: 'appendToCard',
  params: { cardId },
  body: { text },
});
const createCard = (id) => ({ operationId: 'createCard', body: { id, text: '' } });
const codes = ({ results }) => results.map(({ problem, outcome }) => problem?.code ?? outcome);

/** Pushes that are started in one turn of the event loop are all waiting when the next batch starts. */
async function pushTogether(pushes) {
  const actors = await Promise.all(
    pushes.map(([{ token }]) => server.kernel.authenticate(`Bearer ${token}`)),
  );
  return Promise.all(
    pushes.map(([, mutations], n) => server.kernel.push(actors[n], { mutations })),
  );
}

// On a cold or busy machine, reading a push can take long enough to yield, and it misses the batch.
const whileWarm = { retry: 3 };

const transactionsOf = async (devices) =>
  server.sql(
    'select distinct xmin::text from pawl.outcomes where device_id = any($1::text::uuid[])',
    `{${devices.map(({ deviceId }) => deviceId)}}`,
  );

test(
  'pushes of different devices, scopes and tenants share a transaction, each in its own order',
  whileWarm,
  async () => {
    const [one, two] = [await server.tenant(), await server.tenant()];
    const devices = [
      await one.device(),
      await one.device({ scope: { areaId: v7() } }),
      await two.device(),
    ];
    const ids = devices.map(() => v7());
    const mutationsFor = (n) => [createCard(ids[n]), append(ids[n], 'a'), append(ids[n], `${n}`)];
    const answers = await pushTogether(
      devices.map((device, n) => [device, mutationsFor(n).map(device.queue)]),
    );
    expect(answers.map(({ lastAcknowledgedSeq }) => lastAcknowledgedSeq)).toEqual([3, 3, 3]);
    expect(await transactionsOf(devices)).toHaveLength(1);
    const texts = async (user) =>
      (await user.get('/cards')).body.items.map(({ text }) => text).sort();
    expect([await texts(one), await texts(two)]).toEqual([['a0', 'a1'], ['a2']]);
  },
);

test('devices of two scopes that edit one record both take effect', async () => {
  const owner = await server.tenant();
  const { id } = await owner.create('/cards', { text: '' });
  const devices = [
    await owner.device({ scope: { areaId: v7() } }),
    await owner.device({ scope: { areaId: v7() } }),
  ];
  await pushTogether(devices.map((device, n) => [device, [device.queue(append(id, `${n}`))]]));
  expect((await owner.get(`/cards/${id}`)).body.text).toMatch(/^(01|10)$/);
});

test('a push and its repeat in one transaction have one effect', async () => {
  const owner = await server.tenant();
  const [device, { id }] = [await owner.device(), await owner.create('/cards', { text: '' })];
  const push = [device, [device.queue(append(id, 'a'))]];
  expect((await pushTogether([push, push])).map(codes)).toEqual([['applied'], ['applied']]);
  expect((await owner.get(`/cards/${id}`)).body.text).toBe('a');
});

test('a push that breaks the shared transaction does not cost the others theirs', async () => {
  const [one, two] = [await server.tenant(), await server.tenant()];
  const [bad, good, note] = [
    await one.device(),
    await two.device(),
    await one.create('/notes', {}),
  ];
  const breaking = { operationId: 'misbehave', params: { noteId: note.id, fault: 'badColumn' } };
  const answers = await pushTogether([
    [bad, [createCard(v7()), breaking].map(bad.queue)],
    [good, [good.queue(createCard(v7()))]],
  ]);
  expect(answers.map((answer) => [codes(answer), answer.stalled?.code])).toEqual([
    [['applied'], 'internal_error'],
    [['applied'], undefined],
  ]);
});

test('a slow write leaves the shared transaction, and still lands', async () => {
  const [slow, quick] = [await server.tenant(), await server.tenant()];
  await server.sql(`create function slow() returns trigger language plpgsql
    as $$ begin perform pg_sleep(1); return new; end $$`);
  await server.sql(
    `create trigger slow before insert on cards for each row when (new.text = 'slow') execute function slow()`,
  );
  const devices = [await slow.device(), await quick.device()];
  const create = (device, text) => [
    device,
    [device.queue({ operationId: 'createCard', body: { text } })],
  ];
  const answers = await pushTogether([create(devices[0], 'slow'), create(devices[1], 'quick')]);
  expect(answers.map(codes)).toEqual([['applied'], ['applied']]);
  expect(await transactionsOf(devices)).toHaveLength(2);
});

test.each([
  [
    'a signed clock',
    async (device) => ({ clock: (await device.send([])).body.clock, elapsedMs: 60_000 }),
  ],
  ['no clock', async () => ({ queuedAt: new Date(Date.now() + 60_000).toISOString() })],
])(
  "after a refusal that was lost on its way, an edit with %s does not change another's record",
  async (_, timeOf) => {
    const owner = await server.tenant();
    const [device, { id }] = [
      await owner.device(),
      await owner.create('/cards', { text: 'Theirs' }),
    ];
    const time = await timeOf(device);
    const create = device.queue(createCard(id));
    await device.send([create]);
    const { body } = await device.send([create, device.queue({ ...append(id, '!'), ...time })]);
    expect(codes(body)).toEqual(['already_exists', 'blocked']);

    // Once the device has heard of the refusal, it can only mean the other's record.
    await device.push({ ...append(id, '?'), clock: body.clock });
    expect((await owner.get(`/cards/${id}`)).body.text).toBe('Theirs?');
  },
);

test('a statement past the deadline gets 503, and its connection serves the next request', async () => {
  const env = { ...quietly, PAWL_DATABASE_TIMEOUT_SECONDS: '1', PAWL_POOL_SIZE: '2' };
  const hasty = await startServer({ api: labApi(), env, database: server.database });
  onTestFinished(hasty.stop);
  const owner = await hasty.tenant();
  const sql = connect(server.database.url);
  onTestFinished(() => sql.end());
  await sql`begin`;
  await sql`lock table cards`;
  expect((await owner.get('/sync/replicas/cards')).status).toBe(503);
  await sql`rollback`;
  for (const _ of [1, 2, 3]) expect((await owner.post('/cards', { text: '' })).status).toBe(201);
});
