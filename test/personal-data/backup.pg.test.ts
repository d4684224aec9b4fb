import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { runPawl } from '../../scripts/support/process.js';
import { itemsOf, openShop } from '../retail/shop.js';
import { useServer } from '../support/server.js';
import { erase, exportOf, succeeds, tablesWith } from './support.js';

const server = useServer();
const run = (...args) => runPawl(args, server.database.env).exited;
const route = [
  { lat: 48, lon: 2 },
  { lat: 48.5, lon: 2.5 },
];
const password = 'a-long-password';

/** Those of `texts` that a backup of the whole database has. */
async function foundInBackup(texts) {
  const folder = mkdtempSync(join(tmpdir(), 'pawl-erasure-'));
  try {
    const file = join(folder, 'backup.gz');
    expect(await run('backup', file)).toMatchObject({ code: 0 });
    const all = gunzipSync(readFileSync(file)).toString().toLowerCase();
    return texts.filter((text) => all.includes(text.toLowerCase()));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test('after an erasure and a purge, a backup has nothing of the user or the customer, and replicas end right', async () => {
  const owner = await server.tenant();
  const shop = await openShop(owner);
  const { id } = await owner.create('/users', {
    email: 'zoe.old@example.com',
    name: 'Zoë Maidenname',
    password,
  });
  const signIn = (email, password) => server.as().post('/sessions', { email, password });
  await signIn('zoe.old@example.com', 'a wrong one');
  const zoe = server.as((await signIn('zoe.old@example.com', password)).body.token);
  await succeeds(zoe.put('/me/email', { currentPassword: password, email: 'Zoe.New@example.com' }));
  await succeeds(owner.patch(`/users/${id}`, { name: 'Zoë "Z" Quillfeather' }));
  const key = await zoe.create('/api-keys', { name: 'Quillfeather export' });
  await zoe.create('/api-keys', { name: 'Quillfeather sync' });
  await succeeds(zoe.delete(`/api-keys/${key.id}`));
  const phone = await zoe.device({ name: "Quillfeather's phone" });

  const trip = await zoe.create('/trips', { title: 'My private tour', route });
  await succeeds(zoe.put(`/trips/${trip.id}/members/${owner.userId}`, { role: 'viewer' }));
  const dropped = await zoe.create('/trips', { title: 'My abandoned tour', route });
  await succeeds(zoe.delete(`/trips/${dropped.id}`));
  const club = await owner.create('/trips', { title: 'The club tour', route });
  await succeeds(owner.put(`/trips/${club.id}/members/${id}`, { role: 'editor' }));
  const list = await owner.create('/lists', { name: 'Chores' });
  const chore = await owner.create('/items', {
    listId: list.id,
    title: 'Sweep',
    points: 3,
    assigneeId: id,
  });
  const call = await owner.create('/items', {
    listId: list.id,
    title: 'Call ZOË MAIDENNAME',
    notes: 'Or zoe.old@example.com.',
  });
  const pushed = await phone.push(
    { operationId: 'completeItem', params: { itemId: chore.id } },
    {
      operationId: 'createItem',
      body: { id: v7(), listId: list.id, title: 'From Zoë "Z" Quillfeather' },
    },
    {
      operationId: 'createItem',
      body: { id: v7(), listId: list.id, title: 'Bad', 'zoe.new@example.com': 1 },
    },
  );
  expect(pushed.map(({ outcome }) => outcome)).toEqual(['applied', 'applied', 'refused']);

  const customer = await shop.add('/customers', {
    name: 'Ignatius Thistlewood',
    email: 'iggy@example.org',
    phone: '+44 20 7946 0018',
  });
  const change = { email: 'thistle@example.org', notes: 'Has a bad knee' };
  await succeeds(owner.patch(`/customers/${customer.id}`, change, { version: customer.version }));
  const sale = await shop.sell(1, { customerId: customer.id });
  const card = await shop.issue(500, { customerId: customer.id });
  const till = await shop.till();
  const [refused] = await till.push({
    operationId: 'updateCustomer',
    params: { customerId: customer.id },
    version: customer.version + 1,
    body: { 'Ignatius Thistlewood': 'in the wrong place' },
  });
  expect(refused.outcome).toBe('refused');

  const names = {
    users: '/users',
    items: '/items',
    trips: '/trips',
    customers: '/customers',
    sales: '/sales',
    pointBalances: '/point-balances',
  };
  const tablet = await owner.device();
  const replicas = Object.keys(names).map((name) => tablet.replica(name));
  for (const replica of replicas) await replica.refresh();
  const texts = [
    'Maidenname',
    'Quillfeather',
    'zoe.old@',
    'zoe.new@',
    'private tour',
    'abandoned tour',
  ];
  texts.push('Thistlewood', 'iggy@', 'thistle@', '7946 0018', 'bad knee');
  expect(await foundInBackup(texts)).toEqual(texts);

  const { text, lines } = await exportOf(owner, id);
  const count = (fields) =>
    lines.filter((line) => expect.objectContaining(fields).asymmetricMatch(line)).length;
  for (const id of [trip.id, chore.id, phone.deviceId])
    expect(count({ type: 'record', id })).toBe(1);
  expect([count({ type: 'mention', id: call.id }), count({ table: 'pawl.outcomes' })]).toEqual([
    1, 3,
  ]);
  expect(count({ table: 'trip_chunks' })).toBeGreaterThan(0);
  expect(text).toContain('My abandoned tour');
  expect(text).not.toContain('Thistlewood');
  const secrets = await server.sql(
    `select password_hash as text from pawl.users where id = $1 union select token_hash from pawl.credentials where user_id = $1
      union select vault_key from pawl.devices where user_id = $1`,
    id,
  );
  expect(secrets.filter((secret) => text.includes(secret.text))).toEqual([]);
  expect(lines.at(-1)).toEqual({ type: 'end' });

  expect(await erase(owner, id)).toEqual({
    deleted: 3,
    redacted: { count: 2, records: expect.arrayContaining([{ kind: 'items', id: call.id }]) },
    remaining: { count: 0, records: [], tables: [] },
  });
  expect(await succeeds(owner.post(`/records/customers/${customer.id}/purge`))).toMatchObject({
    deleted: 1,
  });
  expect(await foundInBackup(texts)).toEqual([]);

  expect((await phone.get('/me')).body.code).toBe('device_revoked');
  expect((await owner.get(`/trips/${club.id}`)).body.members).toEqual([]);
  expect((await owner.get(`/items/${chore.id}`)).body).toMatchObject({
    title: 'Sweep',
    assigneeId: null,
  });
  expect((await owner.get(`/sales/${sale.id}`)).body).toEqual({
    ...sale,
    customerId: null,
  });
  expect(await shop.balanceOf(card)).toBe(500);
  for (const [at, path] of Object.values(names).entries()) {
    await replicas[at].refresh();
    expect(new Set(replicas[at].rows.values()), path).toEqual(new Set(await itemsOf(owner, path)));
  }
  for (const [recordId, operation] of [
    [id, 'eraseUser'],
    [customer.id, 'purgeRecord'],
  ])
    expect(await itemsOf(owner, `/audit?recordId=${recordId}`)).toMatchObject([
      { operation, userId: owner.userId, changes: [] },
    ]);
});

test('an erasure waits for a module that is off, and the operator deletes a tenant with all its modules', async () => {
  const [owner, neighbour] = [await server.tenant(), await server.tenant()];
  for (const one of [owner, neighbour]) await succeeds(one.post('/sample-data'));
  const member = await owner.colleague();
  await member.create('/trips', { title: 'A tour', route });
  const device = await member.device();
  await device.push({
    operationId: 'createList',
    body: { id: v7(), name: 'A list' },
  });
  await succeeds(owner.patch(`/users/${member.userId}`, { disabled: true }));
  await succeeds(owner.post(`/devices/${device.deviceId}/revoke`));
  const retailOnly = (...args) =>
    runPawl(args, { ...server.database.env, PAWL_MODULES: 'retail' }).exited;

  const [off, slip] = await Promise.all([
    retailOnly('erase-user', member.userId),
    retailOnly('delete-tenant', owner.tenantId, '--confirm', 'Tset'),
  ]);
  expect(off).toEqual({ code: 1, output: expect.stringContaining('trips refers to this record') });
  expect(slip).toEqual({ code: 1, output: expect.stringContaining('the tenant "Test"') });
  expect((await owner.get('/me')).status).toBe(200);

  const before = await tablesWith(server, neighbour.tenantId);
  expect(await retailOnly('delete-tenant', owner.tenantId, '--confirm', 'Test')).toMatchObject({
    code: 0,
  });
  expect(await tablesWith(server, owner.tenantId)).toEqual(['pawl.deleted_ids']);
  expect(await tablesWith(server, neighbour.tenantId)).toEqual(
    expect.arrayContaining(before.filter((name) => name !== 'pawl.jobs')),
  );
  expect([(await owner.get('/me')).status, (await neighbour.get('/me')).status]).toEqual([
    401, 200,
  ]);
});
