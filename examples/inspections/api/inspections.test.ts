import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { versionTag } from 'pawl/client';
import { startTestServer, type TestUser } from 'pawl/testing';
import { effects } from './effects.js';
import { type Api, contract } from './generated/contract.js';
import api from './index.js';

/** The webhook's receiver. It fails the first delivery of each approval. */
const deliveries = new Map<unknown, unknown[]>();
const webhook = createServer(async (request, response) => {
  const key = request.headers['idempotency-key'];
  const count = deliveries.getOrInsert(key, []).push(await json(request));
  response.writeHead(count === 1 ? 503 : 204).end();
}).listen(0, '127.0.0.1');
await once(webhook, 'listening');

const WEBHOOK_URL = `http://127.0.0.1:${(webhook.address() as AddressInfo).port}`;
const server = await startTestServer(api, contract, { env: { WEBHOOK_URL } });
after(async () => {
  await server.close();
  webhook.close();
});

function dataOf<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  assert.ok(data, error?.detail);
  return data;
}

const questions = [
  { key: 'exit', text: 'Is the exit clear?' },
  {
    key: 'alarm',
    text: 'Does the alarm work?',
    followUps: [
      { key: 'power', text: 'Has it power?', followUps: [{ key: 'fuse', text: 'Fuse intact?' }] },
    ],
  },
];

const guarded = ({ id, version }: { id: string; version: number }) => ({
  params: { path: { inspectionId: id }, header: { 'If-Match': versionTag(version) } },
});

const answer = (inspectionId: string, key: string, result: 'pass' | 'fail') =>
  [
    '/inspections/{inspectionId}/answers/{key}',
    { params: { path: { inspectionId, key } }, body: { result } },
  ] as const;

/** A tenant whose inspector and supervisor work in the north, and not in the south. */
async function setUp() {
  const tenant = await server.addTenant();
  const { owner, addUser } = tenant;
  const [inspector, supervisor] = [await addUser('inspector'), await addUser('supervisor')];
  async function addSite(name: string) {
    const region = dataOf(await owner.POST('/regions', { body: { name } }));
    return dataOf(await owner.POST('/sites', { body: { regionId: region.id, name } }));
  }
  const [north, south] = [await addSite('North'), await addSite('South')];
  for (const { id: userId } of [inspector, supervisor])
    await owner.PUT('/regions/{regionId}/members/{userId}', {
      params: { path: { regionId: north.regionId, userId } },
    });
  const body = { siteId: north.id, title: 'Fire safety', dueOn: '2030-03-01', questions };

  async function addSubmitted(user: TestUser<Api>) {
    const inspection = dataOf(await user.POST('/inspections', { body }));
    await user.PUT(...answer(inspection.id, 'exit', 'fail'));
    await user.PUT(...answer(inspection.id, 'alarm', 'pass'));
    return dataOf(await user.POST('/inspections/{inspectionId}/submit', guarded(inspection)));
  }
  return { ...tenant, inspector, supervisor, north, south, body, addSubmitted };
}

test('an inspector and their device see only their own regions', async () => {
  const { owner, inspector, north, south, body } = await setUp();
  const southern = { ...body, siteId: south.id, title: 'South' };
  await owner.POST('/inspections', { body });
  await owner.POST('/inspections', { body: southern });
  const refused = await inspector.POST('/inspections', { body: southern });
  assert.equal(refused.error?.code, 'unknown_reference');

  const phone = await inspector.addDevice();
  async function assertSees(title: string) {
    await phone.sync();
    const { items } = dataOf(await inspector.GET('/inspections'));
    assert.deepEqual(
      items.map((inspection) => inspection.title),
      [title],
    );
    assert.deepEqual(phone.query('inspections').rows, items);
  }
  await assertSees('Fire safety');

  const members = '/regions/{regionId}/members/{userId}';
  const userId = inspector.id;
  await owner.DELETE(members, { params: { path: { regionId: north.regionId, userId } } });
  await owner.PUT(members, { params: { path: { regionId: south.regionId, userId } } });
  await assertSees('South');
});

test('a list filters and sorts alike on the server and offline', async () => {
  const { inspector, body, addSubmitted } = await setUp();
  await addSubmitted(inspector);
  for (const dueOn of ['2030-01-01', '2030-02-01', '2030-06-01'])
    await inspector.POST('/inspections', { body: { ...body, dueOn } });
  const phone = await inspector.addDevice();
  phone.goOffline();

  const query = { status: 'open', 'dueOn.lt': '2030-04-01', sort: '-dueOn' } as const;
  const { items } = dataOf(await inspector.GET('/inspections', { params: { query } }));
  assert.deepEqual(
    items.map(({ dueOn }) => dueOn),
    ['2030-02-01', '2030-01-01'],
  );
  assert.deepEqual(dataOf(await phone.GET('/inspections', { params: { query } })).items, items);
});

test('an inspection is made, answered and submitted offline', async () => {
  const { inspector, supervisor, body } = await setUp();
  const phone = await inspector.addDevice({ effects });
  phone.goOffline();
  const { id } = await phone.POST('/inspections', { body });
  assert.ok(id);
  const submit = () =>
    phone.POST('/inspections/{inspectionId}/submit', {
      params: {
        path: { inspectionId: id },
        header: { 'If-Match': phone.get('inspections', id).tag ?? '' },
      },
    });

  await phone.PUT(...answer(id, 'exit', 'pass'));
  await phone.PUT(...answer(id, 'alarm', 'fail'));
  await phone.PUT(...answer(id, 'power', 'fail'));
  assert.equal((await submit()).error?.detail, 'Answer these first: fuse.');
  await phone.PUT(...answer(id, 'fuse', 'fail'));
  await submit();
  const shown = dataOf(phone.get('inspections', id));

  await phone.goOnline();
  assert.deepEqual(phone.refused(), []);
  const params = { path: { inspectionId: id } };
  const stored = dataOf(await supervisor.GET('/inspections/{inspectionId}', { params }));
  assert.equal(stored.status, 'submitted');
  assert.deepEqual(stored.questions, shown.questions);
});

test('offline edits of different fields merge, and of the same field conflict', async () => {
  const { inspector, supervisor, body } = await setUp();
  const seen = dataOf(await inspector.POST('/inspections', { body }));
  const edit = (fields: { title?: string; dueOn?: string }) =>
    [
      '/inspections/{inspectionId}',
      { params: { path: { inspectionId: seen.id } }, body: { ...fields, seen } },
    ] as const;
  const phone = await inspector.addDevice();
  phone.goOffline();
  await phone.PATCH(...edit({ dueOn: '2030-04-01' }));
  await phone.PATCH(...edit({ title: 'Exits' }));
  await supervisor.PATCH(...edit({ title: 'Alarms' }));

  await phone.goOnline();
  assert.deepEqual(
    phone.refused().map(({ problem }) => problem.conflicts),
    [[{ pointer: '/title', yours: 'Exits', theirs: 'Alarms' }]],
  );
  assert.equal(phone.get('inspections', seen.id).data?.dueOn, '2030-04-01');
});

test("a supervisor approves only another's inspection, and only as they read it", async () => {
  const { inspector, supervisor, addSubmitted } = await setUp();
  const approve = '/inspections/{inspectionId}/approve';
  const [theirs, own] = [await addSubmitted(inspector), await addSubmitted(supervisor)];
  assert.equal((await inspector.POST(approve, guarded(own))).error?.code, 'forbidden');
  assert.equal((await supervisor.POST(approve, guarded(own))).error?.code, 'own_inspection');

  const change = () => inspector.PUT(...answer(theirs.id, 'exit', 'pass'));
  assert.equal((await change()).error?.code, 'wrong_status');
  await supervisor.POST('/inspections/{inspectionId}/reopen', guarded(theirs));
  await inspector.POST('/inspections/{inspectionId}/submit', guarded(dataOf(await change())));
  assert.equal((await supervisor.POST(approve, guarded(theirs))).error?.code, 'version_mismatch');
});

test('an approval reaches the webhook, although its first delivery fails', async () => {
  const { id: tenantId, inspector, supervisor, addSubmitted, waitForJobs } = await setUp();
  const inspection = await addSubmitted(inspector);
  await supervisor.POST('/inspections/{inspectionId}/approve', guarded(inspection));
  await waitForJobs();

  const { id: inspectionId, siteId } = inspection;
  const sent = { tenantId, inspectionId, siteId, approverId: supervisor.id, failed: ['exit'] };
  assert.deepEqual(deliveries.get(`${tenantId}/${inspectionId}`), [sent, sent]);
});

test('a site is deleted only if it has no inspections', async () => {
  const { owner, north, south, body } = await setUp();
  await owner.POST('/inspections', { body });
  const remove = (siteId: string) =>
    owner.DELETE('/sites/{siteId}', { params: { path: { siteId } } });
  assert.equal((await remove(north.id)).error?.code, 'still_referenced');
  assert.equal((await remove(south.id)).response.status, 204);
});
