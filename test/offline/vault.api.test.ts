import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStorage, StorageError } from 'pawl/offline';
import { fileStorage } from 'pawl/offline/node';
import { expect, onTestFinished, test } from 'vitest';
import { useServer } from '../support/server.js';
import {
  cleared,
  eventually,
  holdAnswer,
  hourMs,
  household,
  installation,
  numbers,
  rawStores,
  shownTitles,
  tamper,
  unknownId,
  virtualClock,
} from './harness.js';

const server = useServer();
const lockedBy = (lockReason) => ({ state: 'locked', lockReason, identity: undefined, pending: 0 });
const revoke = (owner, client) =>
  owner.post(`/devices/${client.status().identity.deviceId}/revoke`);
const wiped = { cache: [], secrets: [] };

test('the raw stores hold nothing readable, and a key that cannot be exported', async () => {
  const { client, storage, network, owner, add, sync } = await household(server);
  await add(client, 'Replicated');
  await add(client, 'Refused', { listId: unknownId });
  await sync();
  const { id } = await add(client, 'Pending');
  const token = network.calls.at(-1).request.headers.get('authorization').slice(7);
  const stores = await rawStores(storage);
  const raw = Object.values(stores)
    .flat(2)
    .map((part) => (part instanceof Uint8Array ? Buffer.from(part).toString('latin1') : part))
    .join();
  const secrets = ['Replicated', 'Refused', 'Pending', 'Groceries', 'createItem', 'items'];
  for (const secret of [...secrets, id, token, owner.token, owner.userId, 'example.com'])
    expect(raw).not.toContain(secret);
  expect(raw.length).toBeGreaterThan(2000);
  expect(new Map(stores.secrets).get('key').extractable).toBe(false);
});

test('a password sign-in leaves no session behind, and names a wrong password', async () => {
  const account = { email: `${crypto.randomUUID()}@example.com`, password: 'a-long-password' };
  const { user } = await server.as().create('/signup', { tenantName: 'T', ...account });
  const { client, network } = installation(server);
  expect((await client.signIn({ ...account, password: 'wrong' })).error.code).toBe(
    'invalid_credentials',
  );
  expect(client.status()).toMatchObject(lockedBy('signed_out'));
  expect((await client.signIn(account)).data.user.id).toBe(user.id);
  const { headers } = network.calls.find(({ path }) => path === '/devices').request;
  expect((await server.as(headers.get('authorization').slice(7)).get('/me')).status).toBe(401);
  network.online = false;
  expect((await client.signIn(account)).error.code).toBe('offline_unavailable');
});

test('a revoke wipes every tab, unsent work included, and the next sign-in says so', async () => {
  const { client, storage, clock, owner, add, titles, tab, signIn, sync } = await household(server);
  const other = await tab();
  const unsent = await add(client, 'Unsent');
  await revoke(owner, client);
  expect(await client.sync()).toBe(false);
  expect(await rawStores(storage)).toMatchObject({ ...wiped, outbox: [] });
  expect(await unsent.verdict).toEqual({ outcome: 'interrupted' });
  // This tab has heard nothing yet.
  expect((await add(other.client, 'Too late')).error.code).toBe('locked');
  clock.advance(2000);
  for (const own of [client, other.client]) {
    expect(own.status()).toMatchObject(lockedBy('revoked'));
    expect(own.query('lists')).toMatchObject({ rows: [], asOf: null });
  }
  expect(await rawStores(storage)).toMatchObject({ ...wiped, outbox: [] });
  expect((await signIn(owner)).revoked).toBe(true);
  await sync();
  expect(await titles()).toEqual([]);
});

test('a leader that does nothing hears of its revoke through the stream', async () => {
  const { client, owner } = await household(server, { tabs: undefined });
  await revoke(owner, client);
  await eventually(() => expect(client.status()).toMatchObject(lockedBy('revoked')));
});

test('past the offline limit nothing opens until the same user signs in; then all lands once, in order', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pawl-till-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const first = await household(server, { storage: fileStorage(folder) });
  const { clock, owner, add, titles } = first;
  const { deviceId } = first.client.status().identity;
  await add(first.client, 'Astray', { listId: unknownId });
  await first.sync();
  for (const title of numbers(20)) await add(first.client, title);
  const locksInMs = Date.parse(first.client.status().locksAt) - Date.now();
  expect(locksInMs / hourMs).toBeCloseTo(24, 1);
  await first.client.close();

  clock.advance(24 * hourMs);
  const { client, storage, signIn, sync } = await first.tab({ storage: fileStorage(folder) });
  expect(client.status()).toMatchObject(lockedBy('offline_limit'));
  expect([shownTitles(client), client.refused(), client.pending()]).toEqual([[], [], []]);
  expect(await rawStores(storage)).toMatchObject(wiped);
  expect(readdirSync(folder).sort()).toEqual(['journal', 'lock', 'reserve']);
  expect(readFileSync(join(folder, 'journal'), 'utf8')).not.toMatch(/secrets|cache/);

  expect(await signIn(owner)).toMatchObject({ data: { deviceId }, revoked: false });
  expect([shownTitles(client), client.refused().length]).toEqual([numbers(20), 1]);
  await sync();
  expect(await titles()).toEqual(numbers(20));
});

test('a running client hides its data at the limit, before any timer, and a sync renews the limit', async () => {
  const { client, clock, storage, sync } = await household(server);
  clock.advance(23 * hourMs);
  await sync();
  clock.wall += 23 * hourMs;
  expect(client.query('lists').rows).toHaveLength(1);
  clock.wall += hourMs;
  expect(client.query('lists').rows).toEqual([]);
  await clock.runUntil(async () => expect(await rawStores(storage)).toMatchObject(wiped));
});

test('turning the clock back renews the limit neither in a running app nor across a restart', async () => {
  const { clock, restart, client: first } = await household(server);
  clock.advance(10 * hourMs);
  clock.wall -= 10 * hourMs;
  clock.advance(10 * hourMs);
  expect(first.status().state).toBe('online');
  await first.close();
  clock.wall -= 100 * hourMs;
  const { client } = await restart();
  clock.advance(3.9 * hourMs);
  expect(client.status().state).toBe('syncing');
  clock.advance(0.2 * hourMs);
  expect(client.status()).toMatchObject(lockedBy('offline_limit'));
});

test.each([24, -24, 8760, -8760])(
  'a clock that is %i hours off, and then jumps as far again, loses no work',
  async (hours) => {
    const clock = virtualClock();
    clock.wall += hours * hourMs;
    const { client, owner, add, titles, signIn, sync } = await household(server, { clock });
    await add(client, '0');
    await sync();
    await add(client, '1');
    clock.wall += hours * hourMs;
    expect(client.status().state).toBe(hours > 0 ? 'locked' : 'syncing');
    if (hours > 0) await signIn(owner);
    await add(client, '2');
    await sync();
    expect(await titles()).toEqual(numbers(3));
  },
);

test("another user neither sees nor sends the first one's work, which waits for them", async () => {
  const { client, owner, add, titles, signIn, sync } = await household(server);
  const unsent = add(client, "The owner's");
  await signIn(await owner.colleague());
  expect(await (await unsent).verdict).toEqual({ outcome: 'interrupted' });
  expect([client.query('lists').rows, client.pending()]).toEqual([[], []]);
  await sync();
  expect([shownTitles(client), await titles()]).toEqual([[], []]);
  await client.signOut();
  await signIn(owner);
  await sync();
  expect(await titles()).toEqual(["The owner's"]);
});

test.each([
  ['page', ({ refresh }) => !!refresh],
  ['verdict', ({ mutations }) => mutations.length > 0],
])('a %s that lands after a wipe in another tab stores nothing', async (_, matches) => {
  const { client, storage, network, add, tab } = await household(server);
  await add(client, 'Milk');
  const held = holdAnswer(network, matches);
  const late = client.sync();
  await held.reached;
  await (await tab()).client.signOut();
  const before = await rawStores(storage);
  held.release();
  expect(await late).toBe(false);
  expect(await rawStores(storage)).toEqual({ ...before, ...wiped });
  expect(client.status()).toMatchObject(lockedBy('signed_out'));
});

test('a sign-out ends the token, and discards unsent work only when told to', async () => {
  const { client, storage, network, owner, add, signIn } = await household(server);
  void add(client, 'Milk');
  await client.signOut();
  const token = network.calls.at(-1).request.headers.get('authorization').slice(7);
  expect((await server.as(token).get('/me')).status).toBe(401);
  await signIn(owner);
  expect(client.status().pending).toBe(1);
  await client.signOut({ discard: true });
  expect(await rawStores(storage)).toMatchObject({ ...wiped, outbox: [] });
});

test.each([
  ['is still locked', (client) => client.signOut()],
  ['holds an older one', () => {}],
])('a sign-out ends a sign-in that its tab has not heard of, when it %s', async (_, before) => {
  const { client, storage, network, owner, tab } = await household(server);
  await before(client);
  const other = await tab();
  await other.signIn(owner);
  await other.sync();
  const token = network.calls.at(-1).request.headers.get('authorization').slice(7);
  await client.signOut();
  expect(client.status()).toMatchObject(lockedBy('signed_out'));
  expect(await rawStores(storage)).toMatchObject(wiped);
  expect((await server.as(token).get('/me')).status).toBe(401);
});

test('a tab that slept through a discarding sign-out and a sign-in does not call its write applied', async () => {
  const { client, owner, add, titles, tab } = await household(server);
  const discarded = await add(client, 'Discarded');
  const other = await tab();
  await other.client.signOut({ discard: true });
  await other.signIn(owner);
  await client.sync();
  expect([await discarded.verdict, await titles()]).toEqual([{ outcome: 'interrupted' }, []]);

  const kept = await add(client, 'Kept');
  await other.client.signOut();
  await other.signIn(owner);
  await other.sync();
  await client.sync();
  expect(await kept.verdict).toEqual({ outcome: 'applied' });
});

test('a sign-out discards no work of a user whom its tab never showed', async () => {
  const { client, storage, owner, add, titles, tab } = await household(server);
  const [other, colleague] = [await tab(), await owner.colleague()];
  await other.signIn(colleague);
  await add(other.client, "The colleague's");
  await client.signOut({ discard: true });
  expect(await rawStores(storage)).toMatchObject(wiped);
  await other.signIn(colleague);
  await other.sync();
  expect(await titles()).toEqual(["The colleague's"]);
});

test.each([
  ['the key', [{ store: 'secrets', from: 'key', to: 'key' }], ['Milk']],
  ['the secrets', cleared('secrets'), ['Milk']],
  ['the outbox', cleared('outbox'), []],
])('without %s the client locks by name, and a sign-in mends it', async (_, loss, kept) => {
  const { client, storage, owner, add, titles, tab } = await household(server);
  await add(client, 'Milk');
  await client.close();
  await tamper(storage, loss);
  const next = await tab();
  expect(next.client.status()).toMatchObject(lockedBy('storage_lost'));
  await next.signIn(owner);
  await next.sync();
  expect([await titles(), shownTitles(next.client)]).toEqual([kept, kept]);
});

test('on a full storage a write rejects and leaves no trace, and a wipe still works', async () => {
  const memory = memoryStorage();
  let full = false;
  const commit = (head, changes) =>
    full && changes.some(({ value }) => value)
      ? Promise.reject(new StorageError('storage_full', 'Full.'))
      : memory.commit(head, changes);
  const { client, network, owner, add, sync, signIn } = await household(server, {
    storage: { ...memory, commit },
  });
  full = true;
  await expect(add(client, 'No room')).rejects.toMatchObject({ code: 'storage_full' });
  expect([shownTitles(client), client.status().storageError.code]).toEqual([[], 'storage_full']);
  full = false;
  await add(client, 'Parcel');
  full = true;
  await client.signOut();
  expect(await rawStores(memory)).toMatchObject(wiped);
  full = false;
  await signIn(owner);
  await sync();
  expect(network.pushes().flatMap(({ mutations }) => mutations)).toMatchObject([
    { seq: 1, body: { title: 'Parcel' } },
  ]);
});

test('a server that has forgotten the device still gets its open work', async () => {
  const { client, owner, add, titles, signIn, sync } = await household(server);
  await add(client, 'Milk');
  const { deviceId } = client.status().identity;
  await server.sql('delete from pawl.credentials where device_id = $1', deviceId);
  await server.sql('delete from pawl.devices where id = $1', deviceId);
  await server.sql('delete from pawl.deleted_ids where id = $1', deviceId);
  await client.sync();
  expect(client.status().state).toBe('sign_in_needed');
  await signIn(owner);
  await sync();
  expect(await titles()).toEqual(['Milk']);
});

test('a storage that the queue has filled gives up its replicas, so that the queue can drain', async () => {
  const memory = memoryStorage();
  let full = false;
  async function commit(head, changes) {
    if (full && changes.some(({ value }) => value)) throw new StorageError('storage_full', 'Full.');
    full &&= !changes.some(({ store }) => store === 'cache');
    return memory.commit(head, changes);
  }
  const { client, add, titles, sync, restart } = await household(server, {
    storage: { ...memory, commit },
  });
  await add(client, 'Milk');
  full = true;
  expect(await client.sync()).toBe(false);
  await sync();
  expect(await titles()).toEqual(['Milk']);
  const next = await restart();
  await next.sync();
  expect(next.client.query('lists').rows).toHaveLength(1);
});
