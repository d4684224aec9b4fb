import { v7 } from 'uuid';
import { describe, expect, test } from 'vitest';
import { mostHandInBytes } from '../../src/server/features/push/hand-in.js';
import { allOf, deviceOf, hourMs, loseAnswers, rawStores } from '../offline/harness.js';
import { openShop, verdictsOf } from '../retail/shop.js';
import { laggingStandby } from '../support/lost-commits.js';
import { signInAgain, useServer } from '../support/server.js';

const server = useServer();

async function shopWithCashier() {
  const owner = await server.tenant();
  const [shop, cashier] = [await openShop(owner), await owner.colleague()];
  const setDisabled = async (disabled) =>
    expect((await owner.patch(`/users/${cashier.userId}`, { disabled })).status).toBe(200);
  const reviewed = async (type) =>
    (await allOf(owner, '/review-items'))
      .filter((item) => item.type === type)
      .map(({ data }) => data.body);
  return { ...shop, cashier, setDisabled, reviewed, sales: () => allOf(owner, '/sales') };
}

/** A cashier's till with `count` unsent sales. */
async function tillWithSales(count) {
  const shop = await shopWithCashier();
  const device = { scope: { legalEntityId: shop.legalEntityId } };
  const till = await deviceOf(server, shop.cashier, { replicas: ['sales', 'customers'], device });
  const bodies = Array.from({ length: count }, () => shop.saleBody());
  await Promise.all(bodies.map((body) => till.client.POST('/sales', { body })));
  const { deviceId } = till.client.status().identity;
  async function expectHandedIn() {
    expect(await shop.reviewed('handed_in')).toEqual(bodies);
    expect(await shop.sales()).toEqual([]);
    const { outbox } = await rawStores(till.storage);
    expect(outbox.filter(([key]) => key.includes(deviceId))).toEqual([]);
  }
  return { ...shop, ...till, bodies, deviceId, expectHandedIn };
}

describe("a disabled user's device", () => {
  test('hands in a queue longer than one push, through a lost answer, and wipes in every tab', async () => {
    const till = await tillWithSales(1005);
    const other = await till.tab();
    await till.setDisabled(true);
    till.network.fault = loseAnswers;
    await till.client.sync();
    till.network.fault = undefined;
    await till.client.sync();
    await other.client.sync();
    for (const { client } of [till, other])
      expect(client.status()).toMatchObject({ state: 'locked', lockReason: 'user_disabled' });
    await till.expectHandedIn();
    expect(await rawStores(till.storage)).toMatchObject({ secrets: [], cache: [] });
  });

  test('hands in a sale that is made while the server says that it is done', async () => {
    const till = await tillWithSales(0);
    await till.setDisabled(true);
    till.network.fault = async () => {
      till.network.fault = undefined;
      till.bodies.push(till.saleBody());
      await till.client.POST('/sales', { body: till.bodies[0] });
    };
    await till.client.sync();
    expect(till.bodies).toHaveLength(1);
    await till.expectHandedIn();
  });

  test('can do nothing else with its token, and can make the server store only so much', async () => {
    const shop = await shopWithCashier();
    const device = await shop.cashier.device();
    const sale = () => ({ operationId: 'createSale', body: shop.saleBody() });
    const before = device.queue(sale());
    await device.send([before]);
    await shop.setDisabled(true);
    for (const path of ['/me', '/sales', '/sync/replicas/sales', '/sync/events'])
      expect((await device.get(path)).body.code, path).toBe('user_disabled');
    expect((await device.post('/sales', shop.saleBody())).body.code).toBe('user_disabled');
    const list = device.queue({ operationId: 'createList', body: { name: 'No money' } });
    expect(verdictsOf((await device.send([before, list])).body.results)).toEqual([
      'applied',
      'handed_in',
    ]);
    await server.sql(
      'update pawl.devices set handed_in_bytes = $2::int where id = $1::uuid',
      device.deviceId,
      mostHandInBytes - 2000,
    );
    const full = await device.send([sale(), sale()].map(device.queue));
    expect(full.body).toMatchObject({ status: 401, code: 'device_revoked', handIn: true });
    expect(await shop.reviewed('handed_in')).toHaveLength(2);
    expect(await shop.sales()).toHaveLength(1);
  });

  test('is told to wipe, as a client of 0.1.0 understands it, only once its queue is empty', async () => {
    const shop = await shopWithCashier();
    const device = await shop.cashier.device();
    await shop.setDisabled(true);
    expect((await device.send([], { backlog: 3 })).status).toBe(200);
    expect((await device.send([], { backlog: 0 })).body.code).toBe('device_revoked');
  });

  test.each([
    ['open', () => {}],
    ['locked', (client) => client.signOut()],
  ])('hands in nothing once it is revoked too, when it is %s', async (_, prepare) => {
    const till = await tillWithSales(2);
    await prepare(till.client);
    await till.setDisabled(true);
    await till.owner.post(`/devices/${till.deviceId}/revoke`);
    await till.client.sync();
    expect(till.client.status().state).toBe('locked');
    expect(await till.reviews()).toEqual([]);
  });
});

describe('a parcel', () => {
  test('is handed in once its user is disabled, and not before, through a lost answer', async () => {
    const till = await tillWithSales(1001);
    await till.client.signOut();
    await till.client.sync();
    expect(await till.reviews()).toEqual([]);
    await till.setDisabled(true);
    till.network.fault = async ({ text }, pass) => {
      if (text.length < 10_000) return undefined;
      await (await pass()).text();
      throw new TypeError('fetch failed');
    };
    await till.client.sync();
    till.network.fault = undefined;
    await till.client.sync();
    await till.expectHandedIn();
  });

  test('is handed in by the leader without a call, after the offline limit', async () => {
    const till = await tillWithSales(2);
    await till.setDisabled(true);
    till.clock.advance(25 * hourMs);
    await till.restart({ tabs: undefined });
    await till.clock.runUntil(till.expectHandedIn);
  });

  test('is handed in while the next user works on the device', async () => {
    const till = await tillWithSales(2);
    await till.signIn(till.owner);
    await till.setDisabled(true);
    await till.sync();
    await till.expectHandedIn();
    expect(till.client.status().state).toBe('online');
  });

  test("is not taken with another seal than the device's", async () => {
    const till = await tillWithSales(0);
    await till.setDisabled(true);
    for (const sealed of ['', 'not base64 !', 'A'.repeat(100)]) {
      const { body } = await server.as().post('/sync/parcels', { deviceId: till.deviceId, sealed });
      expect(body).toEqual({ accepted: false });
    }
  });

  test('is applied as usual if its user is enabled and signs in first', async () => {
    const till = await tillWithSales(2);
    await till.client.signOut();
    await till.setDisabled(true);
    await till.setDisabled(false);
    await till.signIn(await signInAgain(server, till.cashier));
    await till.sync();
    expect([(await till.sales()).length, await till.reviews()]).toEqual([2, []]);
  });
});

describe('a till', () => {
  test('whose scope is moved loses no queued sale, also if the database then loses the items', async () => {
    const till = await tillWithSales(25);
    const { legalEntityId } = await openShop(till.owner);
    await till.owner.patch(`/devices/${till.deviceId}`, { scope: { legalEntityId } });
    const failOver = await laggingStandby(server, till.owner.tenantId);
    await till.sync();
    expect(await till.reviewed('offline_action_refused')).toEqual(till.bodies);
    await failOver();
    expect(await till.reviews()).toEqual([]);
    await till.sync();
    expect(await till.reviewed('offline_action_refused')).toEqual(till.bodies);
  });

  test.each(['refused', 'cancelled'])('books a sale whose new customer is %s', async (fate) => {
    const { client, sync, saleBody, legalEntityId, owner, sales, reviews } = await tillWithSales(0);
    const body = { id: v7(), legalEntityId, name: 'New' };
    const customer = await client.POST('/customers', { body });
    const sale = await client.POST('/sales', { body: saleBody(1, { customerId: body.id }) });
    if (fate === 'refused') await owner.create('/customers', { ...body, name: 'Another' });
    else expect(await client.cancel(customer.mutationId)).toBe(true);
    await sync();
    expect(await sales()).toMatchObject([{ id: sale.id, customerId: null }]);
    expect(await reviews()).toMatchObject([{ type: 'sale_customer_missing', recordId: sale.id }]);
  });

  test('cannot cancel a write that a paid sale depends on', async () => {
    const { client, saleBody, legalEntityId } = await tillWithSales(0);
    const { mutationId } = await client.POST('/customers', {
      body: { legalEntityId, name: 'New' },
    });
    await client.POST('/sales', { body: saleBody(), dependsOn: [mutationId] });
    expect(await client.cancel(mutationId)).toBe(false);
    expect(client.status().pending).toBe(2);
  });
});
