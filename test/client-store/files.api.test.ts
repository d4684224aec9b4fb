import { expect, test } from 'vitest';
import { installation, virtualClock } from '../offline/harness.js';
import { useServer } from '../support/server.js';
import { fixtureOf, versions } from './fixtures.js';

const server = useServer();

/** The tenant, user and device that the store knows, on today's server. */
async function userOf({ identity, vaultKey }) {
  const user = await server.tenant({ tenantId: identity.tenant.id, userId: identity.user.id });
  await user.post('/sample-data');
  await user.device({ id: identity.deviceId });
  const text = 'update pawl.devices set vault_key = $1 where id = $2::uuid';
  await server.sql(text, vaultKey, identity.deviceId);
  return user;
}

test.each(versions)('the store of %s opens whole, and drains', async (version) => {
  const { storage, wallMs, keptTitle, open, parcel } = fixtureOf(version);
  const clock = Object.assign(virtualClock(), { wall: wallMs });
  const device = installation(server, { storage, clock, replicas: Object.keys(open.reads) });
  const { client } = device;

  // A later version may add fields.
  await client.open();
  expect(client.status()).toMatchObject({ identity: open.identity, unfilled: 0 });
  for (const [name, read] of Object.entries(open.reads))
    expect(client.query(name)).toMatchObject(read);
  expect(client.pending()).toMatchObject(open.pending);
  expect(client.allowance('redeemCard')).toEqual(open.allowance);

  for (const session of [open, parcel]) {
    const user = await userOf(session);
    await device.signIn(user);
    expect(client.pending().filter(({ resent }) => !resent)).toMatchObject(session.pending);
    const before = (await user.get('/cards')).body.items[0].balance;
    await device.sync();
    expect(client.status()).toMatchObject({ pending: 0, refused: 1 });
    expect(client.refused()).toMatchObject(session.refused);
    expect((await user.get('/customers')).body.items[0].name).toBe('Second edit');
    expect((await user.get('/cards')).body.items[0].balance).toBe(before - 100);
    const { items } = (await user.get('/items')).body;
    // This server never had the settled write, so the device sends it again.
    if (keptTitle) expect(items.at(-2).title).toBe(keptTitle);
    expect(items.at(-1)).toMatchObject({
      title: 'Crêpes 🚲',
      notes: 'Two\nlines',
    });
  }
});
