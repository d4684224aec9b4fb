import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { openShop } from '../retail/shop.js';
import { useServer } from '../support/server.js';
import { erase, succeeds } from './support.js';

const server = useServer();
const purge = (admin, kind, { id }) => admin.post(`/records/${kind}/${id}/purge`);
const addUser = (owner, name) =>
  owner.create('/users', { email: `${v7()}@example.com`, name, password: 'a-long-password' });

async function itemsTitled(owner, ...titles) {
  const list = await owner.create('/lists', { name: 'Chores' });
  const items = [];
  for (const title of titles) items.push(await owner.create('/items', { listId: list.id, title }));
  const now = async () => (await owner.get('/items')).body.items.map(({ title }) => title);
  return { items, now };
}

test('a purge changes no code and no unrelated record, and reports where its values are', async () => {
  const owner = await server.tenant();
  const shop = await openShop(owner);
  const customer = await shop.add('/customers', { name: 'Walk In', phone: '12345678' });
  const card = await shop.issue(500, { code: '12345678', customerId: customer.id });
  const titles = [
    'a walk in the park',
    'Walk In day',
    'Order 12345678',
    'To 12345678-ab@example.com',
  ];
  const { items, now } = await itemsTitled(owner, ...titles);

  const { redacted, remaining } = await succeeds(purge(owner, 'customers', customer));
  expect(redacted).toEqual({ count: 0, records: [] });
  expect(new Set(remaining.records.map(({ id }) => id))).toEqual(
    new Set([card, ...items.slice(0, 3)].map(({ id }) => id)),
  );
  expect(await now()).toEqual(titles);
  expect((await owner.get(`/trail/items/${items[1].id}`)).text).toContain('Walk In day');
  expect((await owner.get('/cards?code=12345678')).body.items).toMatchObject([{ balance: 500 }]);
  expect((await owner.get(`/trail/cards/${card.id}`)).text).toContain('"12345678"');
});

test("an erasure keeps to a name's letter case, and makes no text longer", async () => {
  const owner = await server.tenant();
  const { id } = await addUser(owner, 'Walk In');
  const padding = 'x'.repeat(492);
  const { items, now } = await itemsTitled(owner, 'a walk in the park', `${padding} Walk In`);

  expect(await erase(owner, id)).toMatchObject({
    redacted: { count: 1, records: [{ kind: 'items', id: items[1].id }] },
    remaining: { count: 1, records: [{ kind: 'items', id: items[0].id }] },
  });
  expect(await now()).toEqual(['a walk in the park', `${padding} *******`]);
});

test("an erasure changes no code in the user's own work", async () => {
  const owner = await server.tenant();
  const member = await owner.colleague();
  for (const name of ['Paris', 'UTC'])
    await succeeds(owner.patch(`/users/${member.userId}`, { name }));
  for (const timeZone of ['Europe/Paris', 'UTC'])
    await member.create('/events', { title: 'Paris', startDate: '2027-03-04', timeZone });

  await erase(owner, member.userId);
  expect((await owner.get('/events')).body.items).toMatchObject([
    { title: '*****', timeZone: 'Europe/Paris' },
    { title: '*****', timeZone: 'UTC' },
  ]);
});

test('an erasure waits until each device has handed in all of its queue, or is revoked', async () => {
  const owner = await server.tenant();
  const member = await owner.colleague();
  const [busy, idle] = [await member.device(), await member.device()];
  const push = (fields) =>
    succeeds(
      busy.post('/sync/push', {
        mutations: [busy.queue({ operationId: 'createList', body: { id: v7(), name: 'Unsent' } })],
        ...fields,
      }),
    );
  const attempt = () => owner.post(`/users/${member.userId}/erase`);
  async function awaited() {
    const { code, detail } = (await attempt()).body;
    expect([code, detail]).toEqual(['devices_not_handed_in', expect.stringContaining('revoke it')]);
    return [busy, idle].map(({ deviceId }) => detail.includes(deviceId));
  }
  await push({ backlog: 1 });
  await succeeds(owner.patch(`/users/${member.userId}`, { disabled: true }));
  expect(await awaited()).toEqual([true, true]);
  for (const unfinished of [{}, { backlog: 2 }]) {
    await push(unfinished);
    expect(await awaited()).toEqual([true, true]);
  }
  await push({ backlog: 1 });
  expect(await awaited()).toEqual([false, true]);

  const id = idle.deviceId;
  await succeeds(owner.post(`/devices/${id}/revoke`));
  await succeeds(attempt());
  expect((await owner.get('/review-items?status=open')).body.items).toHaveLength(3);
});

test('an erased password user cannot be enabled', async () => {
  const owner = await server.tenant();
  const { id } = await addUser(owner, 'Gone For Good');
  await erase(owner, id);
  expect((await owner.patch(`/users/${id}`, { disabled: false })).body.code).toBe('user_erased');
});

test("a ledger's records cannot be purged, and a mistyped kind gets the valid ones", async () => {
  const owner = await server.tenant();
  const card = await (await openShop(owner)).issue(500);
  for (const kind of [
    'cards',
    'cardEntries',
    'sales',
    'returns',
    'claims',
    'pointBalances',
    'pointEntries',
  ])
    expect((await purge(owner, kind, card)).body.code, kind).toBe('not_purgeable');
  expect((await purge(owner, 'customer', card)).body.detail).toMatch(/There are: .*customers/);
});
