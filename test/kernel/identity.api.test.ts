import { v7 } from 'uuid';
import { describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';

const server = useServer();
const password = 'a long enough password';

async function signUp() {
  const email = `${v7()}@example.com`;
  const { token } = await server.as().create('/signup', { tenantName: 'Club', email, password });
  return { email, owner: server.as(token) };
}

const signIn = (email, given = password) =>
  server.as().post('/sessions', { email, password: given });

describe('sessions', () => {
  test('sign up, sign in whatever the case of the email, and sign out', async () => {
    const { email, owner } = await signUp();
    expect((await owner.get('/me')).body).toMatchObject({
      user: { email, role: 'owner' },
      via: 'session',
    });
    const second = server.as((await signIn(email.toUpperCase())).body.token);
    expect((await second.delete('/sessions/current')).status).toBe(204);
    expect((await second.get('/me')).status).toBe(401);
    expect((await owner.get('/me')).status).toBe(200);
  });

  test('a taken email creates no tenant', async () => {
    const { email } = await signUp();
    const count = () => server.sql('select count(*) from pawl.tenants');
    const before = await count();
    const again = await server.as().post('/signup', { tenantName: 'Twin', email, password });
    expect(again.body).toMatchObject({ status: 409, detail: 'This email already has an account.' });
    expect(await count()).toEqual(before);
  });

  test('a wrong password and an unknown email get the same answer', async () => {
    const { email } = await signUp();
    const [wrong, unknown] = [await signIn(email, 'wrong'), await signIn('nobody@example.com')];
    expect([wrong.status, wrong.text]).toEqual([401, unknown.text]);
  });

  test('parallel guesses are throttled, and then the right password waits too', async () => {
    const { email } = await signUp();
    const guesses = await Promise.all(Array.from({ length: 14 }, () => signIn(email, 'guess')));
    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
    const right = await signIn(email);
    expect(right.status).toBe(429);
    expect(Number(right.headers['retry-after'])).toBeGreaterThan(0);
    await server.sql(`update pawl.attempts set ends_at = now() - interval '1 s'`);
    expect((await signIn(email)).status).toBe(201);
  });

  test('no table holds a token or a password', async () => {
    const { owner } = await signUp();
    const [key, device] = [await owner.create('/api-keys', { name: 'Key' }), await owner.device()];
    const tables = ['users', 'credentials', 'devices', 'trail'];
    const stored = JSON.stringify(
      await Promise.all(tables.map((name) => server.sql(`select * from pawl.${name}`))),
    );
    for (const secret of [owner.token, key.token, device.token, password])
      expect(stored).not.toContain(secret);
    expect((await owner.get('/audit')).text).not.toMatch(/passwordHash|tokenHash|vaultKey/);
  });

  test('a new password ends the other sessions', async () => {
    const { email, owner } = await signUp();
    const other = server.as((await signIn(email)).body.token);
    const change = (currentPassword) =>
      owner.put('/me/password', { currentPassword, password: 'another long one' });
    expect((await change('wrong')).status).toBe(403);
    expect((await change(password)).status).toBe(204);
    expect([(await owner.get('/me')).status, (await other.get('/me')).status]).toEqual([200, 401]);
    expect([
      (await signIn(email)).status,
      (await signIn(email, 'another long one')).status,
    ]).toEqual([401, 201]);
  });
});

describe('roles', () => {
  test('a member administers nothing, and an admin no owner', async () => {
    const owner = await server.tenant();
    const [admin, member] = [await owner.colleague('admin'), await owner.colleague()];
    const user = (role) => ({ email: `${v7()}@example.com`, password, role });
    expect((await member.post('/users', user('member'))).status).toBe(403);
    expect((await member.patch(`/users/${member.userId}`, { role: 'admin' })).status).toBe(403);
    expect((await admin.post('/users', user('owner'))).status).toBe(403);
    expect((await admin.patch(`/users/${owner.userId}`, { disabled: true })).status).toBe(403);
    expect((await admin.patch(`/users/${member.userId}`, { role: 'admin' })).body.role).toBe(
      'admin',
    );
    expect((await member.post('/users', user('member'))).status).toBe(201);
  });

  test('a tenant keeps an owner, even when two demote each other at once', async () => {
    const first = await server.tenant();
    const second = await first.colleague('owner');
    expect((await first.patch(`/users/${first.userId}`, { role: 'member' })).body.code).toBe(
      'own_account',
    );
    const demote = (by, whom) => by.patch(`/users/${whom.userId}`, { role: 'member' });
    const answers = await Promise.all([demote(first, second), demote(second, first)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 403]);
  });

  test("another tenant's user does not exist", async () => {
    const [one, other] = [await server.tenant(), await server.tenant()];
    expect((await other.patch(`/users/${one.userId}`, { disabled: true })).status).toBe(404);
    expect((await other.get('/users')).body.items.map(({ id }) => id)).toEqual([other.userId]);
  });
});

describe('API keys', () => {
  test('a key acts as its user until it is deleted, and mints nothing', async () => {
    const owner = await server.tenant();
    const { id, token } = await owner.create('/api-keys', { name: 'Export' });
    const key = server.as(token);
    expect((await key.patch('/tenant', { name: 'Renamed' })).status).toBe(200);
    expect((await key.post('/api-keys', { name: 'Second' })).status).toBe(403);
    expect((await key.post('/devices', { name: 'Tablet' })).status).toBe(403);
    expect((await owner.get('/api-keys')).body.items).toEqual([
      expect.objectContaining({ id, name: 'Export' }),
    ]);
    await owner.delete(`/api-keys/${id}`);
    expect((await key.get('/me')).status).toBe(401);
  });

  test('a read-only key writes nothing', async () => {
    const owner = await server.tenant();
    const key = server.as(
      (await owner.create('/api-keys', { name: 'Feed', readOnly: true })).token,
    );
    expect((await key.get('/sync/replicas/users')).body.rows).toHaveLength(1);
    expect((await key.patch('/tenant', { name: 'Renamed' })).status).toBe(403);
  });
});

describe('devices', () => {
  test("a device's token administers nothing and fetches no key, even an owner's", async () => {
    const device = await (await server.tenant()).device();
    const path = `/devices/${device.deviceId}`;
    const answers = await Promise.all([
      device.post('/devices', { name: 'Second' }),
      device.post('/api-keys', { name: 'Key' }),
      device.post(`${path}/resume`),
      device.patch(path, { scope: null }),
      device.patch('/tenant', { offlineLimitHours: 1000 }),
      device.get('/audit'),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403, 403]);
    expect((await device.get(path)).text).not.toContain('vaultKey');
  });

  test('its user takes it up again with the same key, and nobody else does', async () => {
    const owner = await server.tenant();
    const member = await owner.colleague();
    const first = await member.create('/devices', { name: 'Phone' });
    expect((await owner.post(`/devices/${first.id}/resume`)).status).toBe(403);
    expect((await server.as(first.token).get('/me')).status).toBe(200);
    const { body: second } = await member.post(`/devices/${first.id}/resume`);
    expect(second.vaultKey).toBe(first.vaultKey);
    expect((await server.as(first.token).get('/me')).body.code).toBe('token_expired');
    expect((await server.as(second.token).get('/me')).body.deviceId).toBe(first.id);
  });

  test('a revoke outranks expiry, ends open streams and destroys the key', async () => {
    const owner = await server.tenant();
    const [device, signedOut] = [await owner.device(), await owner.device()];
    const stream = await device.events('/sync/events');
    await signedOut.delete('/sessions/current');
    for (const { deviceId, get } of [device, signedOut]) {
      await owner.post(`/devices/${deviceId}/revoke`);
      expect((await get('/me')).body).toMatchObject({ status: 401, code: 'device_revoked' });
      expect((await owner.post(`/devices/${deviceId}/resume`)).body.code).toBe('device_revoked');
    }
    await stream.ended;
    expect(
      await server.sql('select vault_key from pawl.devices where id = $1', device.deviceId),
    ).toEqual([{ vault_key: null }]);
  });

  test('disabling a user ends all their tokens, and enabling them does not undo that', async () => {
    const owner = await server.tenant();
    const member = await owner.colleague();
    const device = await member.device();
    const key = server.as((await member.create('/api-keys', { name: 'Key' })).token);
    await owner.patch(`/users/${member.userId}`, { disabled: true });
    expect((await member.get('/me')).status).toBe(401);
    await owner.patch(`/users/${member.userId}`, { disabled: false });
    for (const caller of [member, key]) expect((await caller.get('/me')).status).toBe(401);
    expect((await device.get('/me')).body.code).toBe('user_disabled');
  });

  test("a member sees and revokes no colleague's device", async () => {
    const owner = await server.tenant();
    const [member, device] = [await owner.colleague(), await owner.device()];
    expect((await member.get('/devices')).body.items).toEqual([]);
    expect((await member.post(`/devices/${device.deviceId}/revoke`)).status).toBe(404);
  });
});
