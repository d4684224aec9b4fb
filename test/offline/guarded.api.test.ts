import { versionTag } from 'pawl/offline';
import { expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { createTrip, deviceOf, onTrip, retitle } from './harness.js';

const server = useServer();
const codes = (client) => client.refused().map(({ problem }) => problem.code);

async function rider() {
  const owner = await server.tenant();
  const { id } = await createTrip(owner);
  const stored = async () => (await owner.get(`/trips/${id}`)).body;
  const interfere = async () =>
    owner.patch(`/trips/${id}`, { title: 'Theirs' }, { version: (await stored()).version });
  return { ...(await deviceOf(server, owner)), owner, id, stored, interfere };
}

test.each([(tag) => `W/${tag}`, (tag) => tag.replace(/"$/, '-gzip"'), () => ''])(
  'edits work behind a proxy that rewrites ETags, and a stale one is refused (%#)',
  async (rewrite) => {
    const { client, network, id, sync, interfere } = await rider();
    network.fault = async (_, pass) => {
      const response = await pass();
      const copy = new Response(response.body, response);
      copy.headers.set('etag', rewrite(response.headers.get('etag') ?? '"0"'));
      return copy;
    };
    await retitle(client, id, 'Mine');
    await sync();
    const { tag } = client.get('trips', id);
    await interfere();
    const direct = await client.online.POST('/trips/{tripId}/recompute', onTrip(id, tag));
    expect(direct).toMatchObject({ error: { status: 412 }, current: { title: 'Theirs' } });
    await retitle(client, id, 'Stale', tag);
    await sync();
    expect(codes(client)).toEqual(['version_mismatch']);
  },
);

test("one device's create and edits never conflict with each other", async () => {
  const owner = await server.tenant();
  const entity = await owner.create('/legal-entities', { name: 'Cycles', currency: 'EUR' });
  const { client, sync } = await deviceOf(server, owner, { replicas: ['customers'] });
  const { id } = await client.POST('/customers', { body: { legalEntityId: entity.id, name: 'A' } });
  for (const name of ['B', 'C']) {
    const header = { 'If-Match': client.tagOf(client.query('customers').rows[0]) };
    void client.PATCH('/customers/{customerId}', {
      params: { path: { customerId: id }, header },
      body: { name },
    });
  }
  await sync();
  expect(codes(client)).toEqual([]);
  expect(client.get('customers', id)).toMatchObject({
    data: { name: 'C', version: 3 },
    tag: '"3"',
  });
});

test("another's edit in between refuses the next edit, and blocks those built on it", async () => {
  const { client, id, sync, stored, interfere } = await rider();
  await retitle(client, id, 'One');
  const { tag } = client.get('trips', id);
  await sync();
  await interfere();
  const second = await retitle(client, id, 'Two', tag);
  const stageId = client.get('trips', id).data.stages[0].id;
  const third = await client.DELETE(
    '/trips/{tripId}/stages/{stageId}',
    onTrip(id, client.get('trips', id).tag, { stageId }),
  );
  await sync();
  expect(codes(client)).toEqual(['version_mismatch', 'blocked']);
  const [refusal] = client.refused();
  expect(refusal).toMatchObject({
    body: { title: 'Two' },
    current: { title: 'Theirs' },
    dependents: [third.mutationId],
  });

  expect((await client.resubmit(second.mutationId)).error.code).toBe('precondition_required');
  await client.resubmit(second.mutationId, { ifMatch: refusal.tag });
  await sync();
  expect([(await stored()).title, codes(client)]).toEqual(['Two', ['blocked']]);
});

test.each([false, true])(
  'a form opened on a pending edit still builds on it after the drain and a restart (that edit refused: %s)',
  async (refused) => {
    const { client, id, sync, stored, interfere, restart } = await rider();
    await retitle(client, id, 'Pending');
    const form = client.get('trips', id);
    if (refused) await interfere();
    await sync();
    const next = await restart();
    await retitle(next.client, id, 'From the form', form.tag);
    await next.sync();
    expect(codes(next.client)).toEqual(refused ? ['version_mismatch', 'blocked'] : []);
    expect((await stored()).title).toBe(refused ? 'Theirs' : 'From the form');
  },
);

test('a tag that no read gave is refused before anything is queued', async () => {
  const { client, id } = await rider();
  for (const tag of ['*', 'W/"1"', '1'])
    expect((await retitle(client, id, 'X', tag)).error.code).toBe('invalid_if_match');
  expect((await retitle(client, id, 'X', versionTag(1))).error).toBeUndefined();
  expect(client.pending()).toMatchObject([{ operationId: 'updateTrip', sent: false }]);
});

test('an online-only write fails cleanly offline, and otherwise goes after the queue', async () => {
  const { client, network, id } = await rider();
  await retitle(client, id, 'Queued first');
  const { tag } = client.get('trips', id);
  const recompute = () => client.online.POST('/trips/{tripId}/recompute', onTrip(id, tag));
  network.fault = ({ path }) =>
    path === '/sync/push' ? new Response('', { status: 502 }) : undefined;
  expect((await recompute()).error.code).toBe('offline_unavailable');
  expect(network.calls.some(({ path }) => path.endsWith('/recompute'))).toBe(false);

  network.fault = undefined;
  expect((await recompute()).response.status).toBe(202);
  network.online = false;
  const gone = await client.online.DELETE('/trips/{tripId}', { params: { path: { tripId: id } } });
  expect(gone.error.code).toBe('offline_unavailable');
  await expect(client.POST('/trips', { body: {} })).rejects.toThrow(/client\.online/);
});

test('a file goes up and comes down through the direct calls', async () => {
  const { client, id } = await rider();
  const params = { path: { tripId: id } };
  const { data: gpx } = await client.GET('/trips/{tripId}/export.gpx', { params, parseAs: 'text' });
  const { data } = await client.online.POST('/trips/import', {
    params: { query: { title: 'Rock & roll?' } },
    body: gpx,
    contentType: 'application/gpx+xml',
  });
  expect(data.title).toBe('Rock & roll?');
});
