import { expect, test } from 'vitest';
import { runPawl } from '../../scripts/support/process.js';
import { firstTenantId } from '../../src/server/app/first-owner.js';
import { useServer } from '../support/server.js';

const server = useServer();
const run = (...args) => runPawl(args, server.database.env).exited;
const field = ({ output }, name) => new RegExp(`${name}: +(\\S+)`, 'i').exec(output)[1];
const rowsOf = ({ output }) =>
  output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const signIn = (email, password) => server.as().post('/sessions', { email, password });

test('an operator administers tenants and users beside a running server', async () => {
  const club = await run('create-tenant', 'Club', 'Owner@example.com');
  expect((await signIn('owner@example.com', field(club, 'password'))).body.tenantId).toBe(
    firstTenantId,
  );
  const made = await run('create-user', 'member@example.com');
  const member = server.as(
    (await signIn('member@example.com', field(made, 'password'))).body.token,
  );
  const device = await member.device();

  const [shop] = await Promise.all([
    run('create-tenant', 'Shop', 'shop@example.com'),
    run('set-role', field(made, 'id'), 'admin'),
  ]);
  const [tenants, users] = await Promise.all([
    run('list-tenants'),
    run('list-users', '--tenant', 'Club'),
  ]);
  expect(rowsOf(tenants)).toEqual([
    { id: firstTenantId, name: 'Club' },
    { id: field(shop, 'id'), name: 'Shop' },
  ]);
  expect(rowsOf(users).map(({ role }) => role)).toEqual(['owner', 'admin']);

  await run('disable-user', 'member@example.com');
  expect((await member.get('/me')).status).toBe(401);
  await run('enable-user', 'member@example.com');
  expect((await member.get('/me')).status).toBe(401);
  expect((await signIn('member@example.com', field(made, 'password'))).status).toBe(201);
  expect((await device.get('/me')).body.code).toBe('user_disabled');
});

test("a password reset ends all of a user's tokens, and their device resumes with its key", async () => {
  const [email, password] = ['taken-over@example.com', 'a-long-password'];
  const owner = await server.tenant();
  await owner.create('/users', { email, password, role: 'admin' });
  const admin = server.as((await signIn(email, password)).body.token);
  const key = await admin.create('/api-keys', { name: 'Key' });
  const device = await admin.create('/devices', { name: 'Tablet' });
  const stream = await server.as(key.token).events('/sync/events');

  const reset = await run('reset-password', email);
  const codeFor = async ({ token }) => (await server.as(token).get('/me')).body.code;
  expect(await Promise.all([admin, key, device, owner].map(codeFor))).toEqual([
    'unauthenticated',
    'unauthenticated',
    'token_expired',
    undefined,
  ]);
  await stream.ended;
  const again = server.as((await signIn(email, field(reset, 'password'))).body.token);
  expect((await again.post(`/devices/${device.id}/resume`)).body.vaultKey).toBe(device.vaultKey);
});

test.each([
  [['set-role', 'shop@example.com', 'casheer'], 'There are: owner, admin, child, cashier, member.'],
  [['create-user', 'new@example.com'], 'Several tenants fit'],
  [['create-user', 'shop@example.com', '--tenant', 'Club'], 'This email already has an account.'],
  [['create-user', 'nobody'], 'It is not an email address.'],
  [['generate'], 'Start a project with: pawl init'],
])('pawl %j is refused with its cause', async (args, cause) => {
  expect(await run(...args)).toEqual({ code: 1, output: expect.stringContaining(cause) });
});
