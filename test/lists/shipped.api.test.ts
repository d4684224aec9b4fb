import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { contract } from '../../src/generated/contract.js';
import { operations } from '../support/examples.js';
import { useServer } from '../support/server.js';
import {
  deviceOf,
  expectAgreement,
  fromDevice,
  fromRest,
  orNull,
  pagesOf,
  queries,
  texts,
} from './support.js';

const server = useServer();

const create = async (user, path, body) => {
  const answer = await user.post(path, body);
  expect(answer.status, JSON.stringify(answer.body)).toBe(201);
  return answer.body;
};

const titlesOf = ({ items }) => items.map(({ title }) => title);

test('REST and an offline device give the same pages of items', async () => {
  const user = await server.tenant();
  const lists = [
    await create(user, '/lists', { name: 'A' }),
    await create(user, '/lists', { name: 'B' }),
  ];
  const instants = fc.constantFrom(
    '2027-03-01T10:00:00Z',
    '2027-03-01T11:00:00+01:00',
    '2027-03-01T10:30:00+01:00',
    '2099-01-01T00:00:00.5Z',
  );
  const ids = (...ids) => fc.constantFrom(...ids, ...ids.map((id) => id.toUpperCase()));
  const listId = ids(...lists.map(({ id }) => id));
  const assigneeId = ids(user.userId, (await user.colleague()).userId);
  const points = fc.integer({ min: 0, max: 3 });
  const item = fc.record({
    listId,
    title: texts.map((text) => `${[...text].slice(0, 199).join('')}.`),
    notes: orNull(texts),
    points,
    assigneeId: orNull(assigneeId),
    deadline: orNull(instants),
  });
  // One push makes them all, with ids in another order than theirs.
  const bodies = (await fc.sample(item, { seed: 1, numRuns: 80 }))
    .map((body) => ({ ...body, id: v7() }))
    .reverse();
  const pusher = await user.device();
  await pusher.push(...bodies.map((body) => ({ operationId: 'createItem', body })));
  const device = await deviceOf(server, user, contract, { replicas: ['items'] });
  for (const { id } of bodies.slice(0, 10)) await user.put(`/items/${id}/completion`, {});
  await device.sync();
  expect(device.query('items').rows.map(({ id }) => id)).toEqual(bodies.map(({ id }) => id));

  const asked = queries(contract.replicas.items, {
    listId: { any: listId },
    assigneeId: { any: assigneeId, nullable: true },
    deadline: { any: instants, nullable: true },
    completedAt: { any: instants, nullable: true },
    points: { any: points },
  });
  await expectAgreement({ user, device, path: '/items', queries: asked, numRuns: 80 });
});

test('every shipped list answers each of its sorts, and its replica answers alike', async () => {
  const user = await server.tenant();
  expect((await user.post('/sample-data')).status).toBe(204);
  const device = await deviceOf(server, user, contract);
  device.goOffline();
  for (const { path, list, replica } of operations.filter(({ list }) => list)) {
    for (const sort of ['', ...list.sorts.map((field) => `-${field}`)]) {
      const query = { sort, limit: replica ? 2 : 20 };
      const pages = await pagesOf(fromRest(user, path), query);
      expect(pages.flatMap(({ items }) => items)).toHaveLength(pages[0].total);
      if (replica)
        expect([path, await pagesOf(fromDevice(device, path), query)]).toEqual([path, pages]);
    }
  }
});

test('a device finds a card by its code as it is printed, and lists entries newest first', async () => {
  const user = await server.tenant();
  const { id: legalEntityId } = await create(user, '/legal-entities', {
    name: 'A',
    currency: 'EUR',
  });
  const card = await create(user, '/cards', {
    legalEntityId,
    type: 'gift',
    code: 'ABC123',
    balance: 5,
  });
  await create(user, `/cards/${card.id}/top-ups`, { amount: 7 });
  const device = await deviceOf(server, user, contract);
  device.goOffline();
  for (const from of [fromRest.bind(null, user), fromDevice.bind(null, device)]) {
    expect((await from('/cards')({ code: 'abc-123' })).items).toMatchObject([{ id: card.id }]);
    const { items } = await from('/card-entries')({ cardId: card.id.toUpperCase() });
    expect(items.map(({ type }) => type)).toEqual(['top_up', 'issue']);
  }
});

test('queued writes take their places in a device’s lists, and keep them once they are applied', async () => {
  const user = await server.tenant();
  const { id: listId } = await create(user, '/lists', { name: 'A' });
  await create(user, '/items', { listId, title: 'stored', deadline: '2027-03-01T10:00:00Z' });
  const device = await deviceOf(server, user, contract, { replicas: ['items'] });
  device.goOffline();
  const deadlines = {
    early: '2027-03-01T10:30:00+01:00',
    tied: '2027-03-01T11:00:00+01:00',
    none: null,
  };
  for (const [title, deadline] of Object.entries(deadlines))
    await device.POST('/items', { body: { listId: listId.toUpperCase(), title, deadline } });
  const query = { listId, sort: 'deadline', limit: 1 };
  const order = async (read) => (await pagesOf(read, query)).flatMap(titlesOf);
  expect(await order(fromDevice(device, '/items'))).toEqual(['early', 'stored', 'tied', 'none']);
  await device.goOnline();
  expect(await order(fromRest(user, '/items'))).toEqual(['early', 'stored', 'tied', 'none']);
});

test('a device refuses a bad value as the server does', async () => {
  const user = await server.tenant();
  const device = await deviceOf(server, user, contract, { replicas: ['items'] });
  const { status, code, errors } = (await user.get('/items?points.gt=x&sort=notes')).body;
  const query = { 'points.gt': 'x', sort: 'notes' };
  expect((await device.GET('/items', { params: { query } })).error).toMatchObject({
    status,
    code,
    errors,
  });
  expect(errors).toHaveLength(2);
});

test('a device asks the server for a page of a list that it holds only within a window', async () => {
  const user = await server.tenant();
  await user.post('/sample-data');
  await server.sql(
    `update claims set created_at = '2001-01-01' where tenant_id = $1`,
    user.tenantId,
  );
  const device = await deviceOf(server, user, contract, { replicas: ['claims'] });
  const total = async () =>
    (await device.GET('/claims', { params: { query: { total: true } } })).data.total;
  expect(await total()).toBe(1);
  device.goOffline();
  expect(await total()).toBe(0);
});

test('the items of one missing list are a 404, and a missing list among several adds nothing', async () => {
  const user = await server.tenant();
  const { id: listId } = await create(user, '/lists', { name: 'A' });
  await create(user, '/items', { listId, title: 'Milk' });
  expect((await user.get(`/items?listId=${v7()}&total=true`)).status).toBe(404);
  expect(titlesOf(await fromRest(user, '/items')({ listId: [v7(), listId] }))).toEqual(['Milk']);
});

test('the audit log filters by user, device, kind and time, and counts no private record of others', async () => {
  const admin = await server.tenant();
  const member = await admin.colleague();
  const device = await member.device();
  const { id: listId, createdAt } = await create(admin, '/lists', { name: 'A' });
  await device.push({ operationId: 'createItem', body: { id: v7(), listId, title: 'Milk' } });
  const route = [
    { lat: 47, lon: 0 },
    { lat: 48, lon: 0 },
  ];
  await create(member, '/trips', { title: 'Private', route });
  const audit = async (query) => {
    const pages = await pagesOf(fromRest(admin, '/audit'), { ...query, limit: 1 });
    const kinds = pages.flatMap(({ items }) => items.map(({ kind }) => kind));
    expect(kinds).toHaveLength(pages[0].total);
    return kinds;
  };
  const kind = ['lists', 'items', 'trips'];
  expect(await audit({ kind })).toEqual(['items', 'lists']);
  expect(await audit({ kind, sort: 'at' })).toEqual(['lists', 'items']);
  expect(await audit({ kind, userId: member.userId })).toEqual(['items']);
  expect(await audit({ kind, 'deviceId.null': false })).toEqual(['items']);
  expect(await audit({ kind, 'at.lt': createdAt })).toEqual([]);
  expect(await audit({ kind: 'trips' })).toEqual([]);
});
