import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { deviceOf, eventually, faultyNetwork, numbers } from '../offline/harness.js';
import { startServer } from '../support/server.js';
import { createMigratedDatabase } from '../support/templates.js';
import { banned, migratedWeight, releases, tables, upgrades } from './depot/api.js';

let database;
let server;
let deployed;

async function deploy(name) {
  if (deployed === name) return;
  await server?.stop();
  server = await startServer({ api: () => releases[name], database });
  deployed = name;
}

beforeAll(async () => {
  database = await createMigratedDatabase(releases.first);
});
afterAll(async () => {
  await server?.stop();
  await database.drop();
});

/** Reaches whichever server runs now. */
function followingNetwork() {
  const network = faultyNetwork();
  network.fault = ({ request, path, text }) =>
    fetch(server.url + path, {
      method: request.method,
      headers: request.headers,
      body: text || undefined,
      signal: request.signal,
    });
  return network;
}

const app = (name, more) => ({
  contract: tables[name],
  upgrades: undefined,
  ...more,
});
const upgraded = app('renamed', { upgrades });
const shown = ({ client }) => client.query('crates').rows.map(({ id, ...fields }) => fields);
const add = ({ client }, body) => client.POST('/crates', { body });
const stateOf = ({ client }) => client.status().state;

/** A device that holds one crate, of an app and a server of the same release. */
async function depot(name = 'first', body = { label: 'Tea' }) {
  await deploy(name);
  const { token } = await server.tenant();
  const owner = () => server.as(token);
  await owner().post('/crates', body);
  const options = { ...app(name), effects: {}, replicas: undefined, network: followingNetwork() };
  const device = await deviceOf(server, { token }, options);
  const names = async () =>
    (await owner().get('/crates')).body.items.map(({ name, label }) => name ?? label);
  return { ...device, owner, names };
}

test('a new app shows its old rows and its queued create in the new shape, while offline', async () => {
  const old = await depot();
  old.network.online = false;
  await add(old, { label: 'Rice' });
  const next = await old.restart(upgraded);
  const rice = { name: 'Rice', weight: 1 };
  expect(shown(next)).toEqual([{ name: 'Tea', weight: 1 }, rice]);
  expect(next.client.pending().map(({ body }) => body)).toEqual([
    { id: expect.any(String), ...rice },
  ]);

  await deploy('renamed');
  old.network.online = true;
  await next.sync();
  expect(shown(next)).toEqual([{ name: 'Tea', weight: migratedWeight }, rice]);
  expect(stateOf(next)).toBe('online');
});

test('without upgrades it shows neither, and both come back with the next sync', async () => {
  const old = await depot();
  old.network.online = false;
  await add(old, { label: 'Rice' });
  const next = await old.restart(app('renamed'));
  await next.client.sync();
  expect(next.client.query('crates')).toMatchObject({ rows: [], asOf: null });
  expect(next.client.status()).toMatchObject({ state: 'offline', unfilled: 1, pending: 1 });

  await deploy('renamed');
  old.network.online = true;
  const states = new Set();
  next.client.subscribe(() => states.add(stateOf(next)));
  await next.sync();
  expect(shown(next).map(({ name }) => name)).toEqual(['Tea', 'Rice']);
  expect([...states]).not.toContain('update_required');
});

test('an upgrade that throws or gives the wrong shape shows nothing, and harms nothing stored', async () => {
  const old = await depot();
  await add(old, { label: 'Rice' });
  const spoil = (value) => {
    delete (value.body ?? value).label;
    throw new Error('On purpose');
  };
  const errors = [];
  const throwing = await old.tab(
    app('renamed', {
      upgrades: { rows: { crates: { 1: spoil } }, writes: { createCrate: { 1: spoil } } },
      onError: (error) => errors.push(error.message),
    }),
  );
  expect([shown(throwing), errors[0]]).toEqual([[], 'On purpose']);
  expect(throwing.client.pending()[0].body.label).toBe('Rice');
  const rows = { crates: { 1: ({ id, label }) => ({ id, name: label, weight: 'light' }) } };
  expect(shown(await old.tab(app('renamed', { upgrades: { rows } })))).toEqual([]);
  await throwing.sync();
  expect(await old.names()).toEqual(['Tea', 'Rice']);
});

test.each([
  ['the app', upgraded],
  ['the server alone', app('renamed')],
])('an old refusal is submitted again through the upgrades of %s', async (_, build) => {
  const old = await depot();
  banned.add('Rum');
  onTestFinished(() => banned.clear());
  const { mutationId, id } = await add(old, { label: 'Rum' });
  await old.sync();
  banned.clear();
  await deploy('renamed');
  const next = await old.restart(build);
  expect(next.client.refused()[0].body).toMatchObject(
    build.upgrades ? { name: 'Rum' } : { label: 'Rum' },
  );
  expect(await next.client.resubmit(mutationId)).toMatchObject({ id });
  await next.sync();
  expect(next.client.refused()).toEqual([]);
  expect(next.client.get('crates', id).data).toEqual({ id, name: 'Rum', weight: 1 });
});

test('an app that is too old keeps its rows, says so, and still sends its writes', async () => {
  const old = await depot();
  await deploy('renamed');
  await old.owner().post('/crates', { name: 'Salt', weight: 3 });
  await old.owner().post('/docks', {});
  await old.sync();
  expect([stateOf(old), shown(old)]).toEqual(['update_required', [{ label: 'Tea' }]]);
  expect(old.client.query('docks').rows).toHaveLength(1);

  const { verdict } = await add(old, { label: 'Rice' });
  await old.sync();
  expect(await verdict).toMatchObject({ outcome: 'applied' });
  const again = await old.restart();
  await again.sync();
  expect([stateOf(again), shown(again)]).toEqual([
    'update_required',
    [{ label: 'Tea' }, { label: 'Rice' }],
  ]);

  const next = await again.restart(upgraded);
  await next.sync();
  expect(shown(next).map(({ name }) => name)).toEqual(['Tea', 'Salt', 'Rice']);
  expect(next.client.status()).toMatchObject({ state: 'online', drained: 0 });
});

test('it goes on by itself once the server is rolled back', async () => {
  const old = await depot();
  await deploy('renamed');
  await add(old, { label: 'Rice' });
  await old.sync();
  expect(stateOf(old)).toBe('update_required');
  await deploy('first');
  await old.sync();
  expect([stateOf(old), shown(old)]).toEqual(['online', [{ label: 'Tea' }, { label: 'Rice' }]]);
});

test('more fields stop no old app, and a new app that needs them waits for them', async () => {
  const old = await depot();
  expect(shown(await old.tab(app('wider')))).toEqual([]);
  await deploy('wider');
  await old.sync();
  expect([stateOf(old), shown(old)]).toEqual([
    'online',
    [{ label: 'Tea', weight: migratedWeight }],
  ]);
  expect(shown(await old.tab(app('wider')))).toEqual(shown(old));
});

test('a new app upgrades the rows of a server that was rolled back, and keeps what that refuses', async () => {
  const device = await depot('renamed', { name: 'Tea', weight: 3 });
  const next = await device.restart(upgraded);
  await deploy('first');
  const { mutationId } = await add(next, { name: 'Rice', weight: 2 });
  await next.sync();
  expect([stateOf(next), shown(next)]).toEqual(['online', [{ name: 'Tea', weight: 1 }]]);
  expect(next.client.refused()[0].problem.code).toBe('unsupported_operation_version');

  await deploy('renamed');
  await next.client.resubmit(mutationId);
  await next.sync();
  expect(shown(next)).toEqual([
    { name: 'Tea', weight: 3 },
    { name: 'Rice', weight: 2 },
  ]);
});

test('beside an old leader, a new tab fetches its rows itself, and each tab shows only its own shape', async () => {
  const first = await depot();
  // More than one chunk, of which a change rewrites only one.
  for (const label of numbers(260)) void add(first, { label });
  await first.sync();
  await deploy('renamed');
  const old = await first.restart({ tabs: undefined });
  const next = await old.tab({ ...upgraded, tabs: () => ({ announce() {}, leave() {} }) });
  const seen = [];
  old.client.watch('crates', {}, ({ rows }) => seen.push(...rows));
  await old.clock.runUntil(() =>
    expect(shown(next)[0]).toEqual({ name: 'Tea', weight: migratedWeight }),
  );
  await old.clock.runUntil(() =>
    expect([stateOf(old), shown(old)]).toEqual(['update_required', []]),
  );

  // The old leader now stores what it cannot show.
  await first.owner().post('/crates', { name: 'Salt', weight: 3 });
  await old.sync();
  await old.clock.runUntil(() => expect(shown(next)).toHaveLength(262));
  expect([stateOf(old), stateOf(next)]).toEqual(['update_required', 'online']);
  expect(seen.length).toBeGreaterThan(0);
  expect(seen.filter((row) => 'name' in row)).toEqual([]);

  await deploy('first');
  await old.sync();
  await eventually(() => expect([stateOf(old), shown(old).length]).toEqual(['online', 262]));
});

test('an old tab that does not lead says so too', async () => {
  const leader = await depot();
  const other = await leader.tab();
  await deploy('renamed');
  await leader.sync();
  await leader.clock.runUntil(() => expect(stateOf(other)).toBe('update_required'));
  expect(shown(other)).toEqual([{ label: 'Tea' }]);
});
