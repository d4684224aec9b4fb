import { createServer, jwksFromEnvironment, readSettings, systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startProvider } from '../package/provider.js';
import { useServer } from '../support/server.js';
import { createMigratedDatabase } from '../support/templates.js';
import { quietly } from './lab/api.js';
import { reportsApi, reportsContract } from './reports/api.js';

let provider;
const signedBy = (settings) =>
  jwksFromEnvironment({ ...provider.env, PAWL_JWT_TENANT_CLAIM: undefined, ...settings });

beforeAll(async () => {
  provider = await startProvider();
});
afterAll(() => provider.stop());

const server = useServer({
  env: quietly,
  api: async () => ({
    ...(await reportsApi()),
    authenticate: signedBy({
      PAWL_JWT_ROLE_NAMES: 'supervisor=Leads, guest=All staff',
      PAWL_JWT_DEFAULT_ROLE: 'guest',
    }),
  }),
});

const statusOf = async (response) => (await response).status;
const idsIn = async (response) => (await response).body.items.map(({ id }) => id);
const permissionsOf = async (caller) => (await caller.get('/me')).body.permissions;
const keyOf = async (user, permissions) =>
  server.as((await user.create('/api-keys', { name: 'Key', permissions })).token);

async function team(...roles) {
  const owner = await server.tenant();
  return [owner, ...(await Promise.all(roles.map((role) => owner.colleague(role))))];
}

describe('a role', () => {
  test('has its own permissions and those of the roles that it includes', async () => {
    const [owner, ...others] = await team('supervisor', 'inspector', 'member', 'guest');
    const [supervisor, inspector, member, guest] = await Promise.all(others.map(permissionsOf));
    expect(inspector).toEqual(['reports:read', 'reports:write']);
    expect(member).toEqual(['pawl:general', 'pawl:users', 'memos']);
    expect(guest).toEqual([]);
    expect(new Set(supervisor)).toEqual(
      new Set([...inspector, ...member, 'reports:all', 'reports:approve']),
    );
    expect(await permissionsOf(owner)).toEqual(supervisor);
  });

  test("needs an operation's scopes, or else the document's", async () => {
    const [, inspector, member, supervisor] = await team('inspector', 'member', 'supervisor');
    const { id } = await inspector.create('/reports', {});
    expect((await member.get('/reports')).body).toMatchObject({
      code: 'forbidden',
      detail: 'This needs the permission reports:read.',
    });
    expect((await inspector.put(`/reports/${id}/approval`)).body.detail).toBe(
      'This needs the permission reports:approve and reports:write, or reports:all and memos.',
    );
    expect(await statusOf(supervisor.put(`/reports/${id}/approval`))).toBe(204);
    const byAlternative = await keyOf(supervisor, ['reports:all', 'memos']);
    expect(await statusOf(byAlternative.put(`/reports/${id}/approval`))).toBe(204);
  });

  test.each(['guest', 'inspector', 'dropped', 'constructor'])(
    '%s is no admin, calls no operation without scopes, and sees no other user',
    async (role) => {
      const [owner, user] = await team(role);
      // A role that the contract has dropped is served as it is stored, outside the enum.
      const unchecked = { unchecked: true };
      expect(await statusOf(user.post('/memos', {}))).toBe(403);
      expect(await statusOf(user.get('/audit'))).toBe(403);
      expect(await statusOf(user.patch(`/users/${owner.userId}`, { name: 'x' }))).toBe(403);
      expect(await statusOf(user.get(`/users/${owner.userId}`))).toBe(404);
      expect(await idsIn(user.get('/users', unchecked))).toEqual([user.userId]);
      await owner.device();
      const { deviceId } = await user.device();
      expect(await idsIn(user.get('/devices'))).toEqual([deviceId]);
      expect((await user.get('/me', unchecked)).body.user.role).toBe(role);
      expect(await statusOf(owner.patch(`/users/${user.userId}`, { role: 'member' }))).toBe(200);
      expect(await statusOf(user.post('/memos', {}))).toBe(201);
    },
  );

  test('that the contract lacks cannot be assigned', async () => {
    const [owner, user] = await team('guest');
    for (const role of ['superviser', 'system'])
      expect(await statusOf(owner.patch(`/users/${user.userId}`, { role }))).toBe(422);
  });

  test('decides a visibility rule, and a replica follows its change', async () => {
    const [owner, inspector, user] = await team('inspector', 'supervisor');
    const { id } = await inspector.create('/reports', {});
    const replica = (await user.device()).replica('notes');
    await replica.refresh();
    expect([...replica.rows.keys()]).toEqual([id]);
    await owner.patch(`/users/${user.userId}`, { role: 'inspector' });
    await replica.refresh();
    expect(replica.rows.size).toBe(0);
    expect(await idsIn(user.get('/reports'))).toEqual([]);
  });

  test('is judged when a queued write arrives, and a repeat keeps its outcome', async () => {
    const [owner, user] = await team('inspector');
    const device = await user.device();
    const [first, second] = [v7(), v7()].map((id) =>
      device.queue({ operationId: 'createReport', body: { id } }),
    );
    await device.send([first]);
    await owner.patch(`/users/${user.userId}`, { role: 'member' });
    const memo = device.queue({ operationId: 'createMemo', body: { id: v7() } });
    expect((await device.send([first, second, memo])).body.results).toMatchObject([
      { outcome: 'applied' },
      { outcome: 'refused', problem: { code: 'forbidden' } },
      { outcome: 'applied' },
    ]);
    expect(await idsIn(owner.get('/reports'))).toEqual([first.body.id]);
  });

  test.each([
    [['inspector'], 'inspector'],
    [['member', 'Leads'], 'supervisor'],
    [['Leads', 'manager'], 'admin'],
    [['member', 'All staff'], 'guest'],
    [['admin'], 'guest'],
    [['member'], 'member'],
    [['supervisor'], 'guest'],
    [['system'], 'guest'],
  ])("comes from a provider's claim: %j gives %s", async (roles, role) => {
    const user = server.as(await provider.sign({ sub: v7(), roles }));
    expect((await user.get('/me')).body.user.role).toBe(role);
    expect(await statusOf(user.post('/memos', {}))).toBe(
      ['guest', 'inspector'].includes(role) ? 403 : 201,
    );
  });
});

test("a kind's permission hides it from lists, replicas, trails and references", async () => {
  const [owner, inspector] = await team('inspector');
  const { id } = await owner.create('/memos', {});
  expect(await idsIn(owner.get('/memos'))).toEqual([id]);
  expect(await idsIn(inspector.get('/memos'))).toEqual([]);
  expect(await statusOf(inspector.get('/sync/replicas/cards'))).toBe(403);
  expect(await statusOf(owner.get(`/trail/cards/${id}`))).toBe(200);
  expect(await statusOf(inspector.get(`/trail/cards/${id}`))).toBe(404);
  await owner.create('/reports', { memoId: id });
  expect((await inspector.post('/reports', { memoId: id })).body.code).toBe('unknown_reference');
});

test("a record that another user creates in the same batch stays hidden by its kind's permission", async () => {
  const [owner, inspector] = await team('inspector');
  const contextOf = ({ tenantId, userId }, role) =>
    server.kernel.contextOf({ ...systemActor(tenantId), userId, role, via: 'session' });
  const { kinds } = server.kernel.modules.at(-1);
  const [memos, id] = [kinds[1], v7()];
  const [, peeked] = await Promise.all([
    contextOf(owner, 'owner').write({
      name: 'create',
      locks: memos.create(id),
      apply: (blank) => ({ ...blank, text: 'secret' }),
    }),
    contextOf(inspector, 'inspector').write({
      name: 'peek',
      locks: memos.peek(id),
      apply: () => undefined,
    }),
  ]);
  expect(peeked).toBeUndefined();
});

test("without one, its trail and events need the permissions of the kind's list", async () => {
  const [owner, user] = await team('inspector');
  const { id } = await user.create('/reports', {});
  expect(await statusOf(user.get(`/trail/notes/${id}`))).toBe(200);
  await owner.patch(`/users/${user.userId}`, { role: 'member' });
  expect(await statusOf(user.get(`/trail/notes/${id}`))).toBe(404);

  const stream = await user.events('/sync/events');
  await stream.until({ type: 'refresh' });
  await owner.put(`/reports/${id}/approval`);
  await owner.patch(`/users/${user.userId}`, { name: 'Later' });
  await expect.poll(() => stream.events.length).toBeGreaterThan(1);
  stream.close();
  expect(stream.events.map(({ data }) => data)).toEqual([
    { replicas: ['users'] },
    { replicas: ['users'] },
  ]);
});

describe('a narrowed API key', () => {
  test("has none of its owner's other rights", async () => {
    const [owner, inspector] = await team('inspector');
    await inspector.create('/reports', {});
    const own = await owner.create('/reports', {});
    const { deviceId } = await owner.device();
    const other = await owner.create('/api-keys', { name: 'Other' });
    const key = await keyOf(owner, ['reports:read']);
    expect(await permissionsOf(key)).toEqual(['reports:read']);
    expect(await idsIn(key.get('/reports'))).toEqual([own.id]);
    expect((await key.get('/greeting')).body).toMatchObject({ isAdmin: false, approves: false });
    expect(await statusOf(key.get(`/devices/${deviceId}`))).toBe(404);
    expect(await statusOf(key.get(`/trail/users/${owner.userId}`))).toBe(404);
    const tries = await Promise.all([
      key.post('/reports', {}),
      key.post('/memos', {}),
      key.post('/api-keys', { name: 'Wider' }),
      key.post('/devices', { name: 'Wider' }),
      key.post(`/devices/${deviceId}/revoke`),
      key.delete(`/api-keys/${other.id}`),
      key.patch(`/users/${inspector.userId}`, { role: 'admin' }),
      key.post('/sample-data'),
      key.get('/audit'),
    ]);
    expect(tries.map(({ status }) => status)).toEqual(tries.map(() => 403));
  });

  test('never has more than its user', async () => {
    const [owner, user] = await team('inspector');
    const codeFor = async (permissions) =>
      (await user.post('/api-keys', { name: 'Key', permissions })).body.code;
    expect(await codeFor(['memos'])).toBe('permission_not_held');
    expect(await codeFor(['memo'])).toBe('validation_failed');
    const key = await keyOf(user, ['reports:write']);
    await key.create('/reports', {});
    await owner.patch(`/users/${user.userId}`, { role: 'member' });
    expect(await statusOf(key.post('/reports', {}))).toBe(403);
    expect(await permissionsOf(key)).toEqual([]);
  });
});

test("a device's scope narrows its permissions", async () => {
  const [, supervisor] = await team('supervisor');
  const device = await supervisor.device({ scope: { areaId: v7() } });
  expect(await permissionsOf(device)).toEqual(['reports:read', 'reports:write']);
  expect(await statusOf(device.post('/memos', {}))).toBe(403);
  const [result] = await device.push({ operationId: 'createReport', body: { id: v7() } });
  expect(result.outcome).toBe('applied');
});

test("a token may come in the header of an operation's apiKey scheme, and only there", async () => {
  const [, supervisor] = await team('supervisor');
  const call = (path, token) => server.as().get(path, { headers: { 'x-key': token } });
  expect((await call('/greeting', supervisor.token)).body.role).toBe('supervisor');
  expect(await statusOf(call('/greeting', 'pawl_wrong'))).toBe(401);
  expect(await statusOf(call('/me', supervisor.token))).toBe(401);
});

test('an optional token counts if it has the permissions, and a bad one is refused', async () => {
  const [owner, supervisor, member] = await team('supervisor', 'member');
  const anonymous = { role: 'anonymous', isAdmin: false, approves: false };
  expect((await server.as().get('/greeting')).body).toEqual(anonymous);
  expect((await member.get('/greeting')).body).toEqual(anonymous);
  expect((await owner.get('/welcome')).body).toEqual(anonymous);
  expect((await supervisor.get('/greeting')).body).toEqual({
    role: 'supervisor',
    isAdmin: false,
    approves: true,
  });
  expect(await statusOf(server.as('pawl_wrong').get('/greeting'))).toBe(401);
});

test.each([
  [
    () => reportsApi({ seesAll: 'reports:al' }),
    'The kind "notes" names the permission "reports:al"',
  ],
  [() => reportsApi({ memosNeed: 'memo' }), 'The kind "cards" names the permission "memo"'],
  [
    async () => ({
      ...(await reportsApi()),
      contract: await reportsContract(['  areaId:', '  area:']),
    }),
    'x-device-scopes names "area"',
  ],
  [
    async () => ({
      ...(await reportsApi()),
      authenticate: signedBy({ PAWL_JWT_DEFAULT_ROLE: 'gest' }),
    }),
    'settings name the role "gest"',
  ],
])('the server does not start with an unknown name: %#', async (api, message) => {
  const { env, drop } = await createMigratedDatabase(await reportsApi());
  onTestFinished(drop);
  await expect(createServer(await api(), readSettings({ ...env, ...quietly }))).rejects.toThrow(
    message,
  );
});
