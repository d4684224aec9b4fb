import { createClient } from 'pawl/client';
import { expect, test } from 'vitest';
import { createTrip, household, shownTitles, unknownId } from '../offline/harness.js';
import { useServer } from '../support/server.js';

const server = useServer();

test("an invalid write gets the server's problem at once, and leaves no trace", async () => {
  const { client, owner, list, network } = await household(server);
  network.online = false;
  const body = { listId: list.id, title: 'x'.repeat(2001), points: -1, colour: 'red' };
  const { error } = await client.POST('/items', { body });
  expect(error.errors.map(({ pointer }) => pointer)).toEqual(['/colour', '/title', '/points']);
  expect(error).toEqual((await owner.post('/items', body)).body);
  expect([shownTitles(client), client.pending(), client.refused()]).toEqual([[], [], []]);

  const late = await client.POST('/lists', { body: { name: 'L' }, dependsOn: [undefined] });
  expect(late.error.errors[0].pointer).toBe('/dependsOn/0');
});

test('NaN and an invalid date are refused by both clients, and clear nothing', async () => {
  const { client, owner, add, sync } = await household(server);
  const { id } = await add(client, 'Milk', { points: 1 });
  await sync();
  const online = createClient({ baseUrl: server.url, token: owner.token });
  const body = { points: Number('1,5'), deadline: new Date('soon') };
  for (const caller of [client, client.online, online]) {
    const { error } = await caller.PATCH('/items/{itemId}', {
      params: { path: { itemId: id } },
      body,
    });
    expect(new Set(error.errors.map(({ pointer }) => pointer))).toEqual(
      new Set(['/points', '/deadline']),
    );
  }
  expect((await owner.get(`/items/${id}`)).body.points).toBe(1);
});

test('a form checks its input by itself, also while the client is locked', async () => {
  const { client, list } = await household(server);
  await client.signOut();
  const body = Object.freeze({ listId: list.id.toUpperCase(), title: 'Milk' });
  expect(client.check('createItem', { body })).toBeUndefined();
  expect(client.check('createItem', { body: { ...body, title: '' } }).errors).toEqual([
    { pointer: '/title', detail: 'must not be empty' },
  ]);
});

test('a pending write shows its ids as the server will store them', async () => {
  const { client, list, add, sync } = await household(server);
  const { id } = await add(client, 'Milk', { listId: list.id.toUpperCase() });
  const shown = () =>
    client.query('items', { where: { listId: list.id } }).rows.map((row) => row.id);
  expect(shown()).toEqual([id]);
  await sync();
  expect(shown()).toEqual([id]);
});

test('an invalid resubmit leaves the refusal in the list', async () => {
  const { client, add, sync, list } = await household(server);
  const { mutationId } = await add(client, 'Astray', { listId: unknownId });
  await sync();
  const { error } = await client.resubmit(mutationId, { body: { listId: list.id, title: '' } });
  expect(error.code).toBe('validation_failed');
  expect(client.refused()).toMatchObject([{ mutationId, body: { title: 'Astray' } }]);
});

test('an invalid sale is reported even to an app that ignores the result', async () => {
  const { client, errors } = await household(server);
  const { error } = await client.POST('/sales', { body: { total: 0.5 } });
  expect(error.code).toBe('validation_failed');
  expect(errors.splice(0).map(({ problem }) => problem)).toEqual([error]);
});

test('a download through the offline client has the bytes that the server sent', async () => {
  const { client, owner } = await household(server);
  const { id: tripId } = await createTrip(owner);
  const read = (parseAs) =>
    client.GET('/trips/{tripId}/export.gpx', { params: { path: { tripId } }, parseAs });
  const [{ data: text }, { data: blob }] = [await read('text'), await read('blob')];
  expect(text).toContain('<gpx');
  expect(await blob.bytes()).toEqual(new TextEncoder().encode(text));
});
