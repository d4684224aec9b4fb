import { getTableName } from 'drizzle-orm';
import { systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { beforeAll, describe, expect, test } from 'vitest';
import { retailModule } from '../../src/modules/retail/index.js';
import * as tables from '../../src/modules/retail/tables.js';
import { useServer } from '../support/server.js';
import { faultOf, itemsOf, openShop, verdictsOf } from './shop.js';

const server = useServer();

/** A shop with one row in every table. */
async function tradingShop(owner) {
  const shop = await openShop(owner);
  const customer = await shop.add('/customers', { name: 'Club' });
  const [sale, card] = [await shop.sell(2), await shop.issue(100, { type: 'store_credit' })];
  const refund = await owner.create(`/sales/${sale.id}/returns`, shop.returnBody(1, 600));
  return { ...shop, customer, sale, card, refund };
}

describe('two legal entities and another tenant', () => {
  let owner, ours, theirs, till;
  beforeAll(async () => {
    owner = await server.tenant();
    [ours, theirs] = [await tradingShop(owner), await tradingShop(owner)];
    await tradingShop(await server.tenant());
    till = await ours.till();
  });

  test.each(Object.values(tables).map((table) => [getTableName(table), table]))(
    'a query on %s with no filter gives no foreign row',
    async (name, table) => {
      const [{ tenantId, userId }, { legalEntityId }] = [owner, ours];
      const rowsFor = (scope) =>
        server.kernel
          .contextOf({ ...systemActor(tenantId), userId, role: 'owner', via: 'device', scope })
          .query((db) => db.select().from(table));
      const owned = {
        sale_lines: { saleId: ours.sale.id },
        return_lines: { returnId: ours.refund.id },
      };
      expect(await server.sql(`select id from ${name}`)).toHaveLength(3);
      expect(await rowsFor(null)).toMatchObject([{ tenantId }, { tenantId }]);
      expect(await rowsFor({ legalEntityId })).toMatchObject([owned[name] ?? { legalEntityId }]);
    },
  );

  test.each(retailModule.kinds.map((kind) => kind.model.name))(
    'a till lists and replicates only its own %s',
    async (name) => {
      const path = `/${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
      const all = await itemsOf(owner, path);
      const [own, foreign] = [ours, theirs].map((shop) =>
        all.find((row) => row.legalEntityId === shop.legalEntityId),
      );
      const replica = till.replica(name);
      await replica.refresh();
      expect([...replica.rows.values()]).toEqual([own]);
      expect(await itemsOf(till, path)).toEqual([own]);
      expect((await till.get(`${path}/${foreign.id}`)).status).toBe(404);
    },
  );

  test("a till cannot tell another entity's sale or card from none", async () => {
    for (const [path, id, body] of [
      ['/sales/ID/returns', theirs.sale.id, ours.returnBody(1, 600)],
      ['/cards/ID/redemptions', theirs.card.id, { amount: 1 }],
    ]) {
      const [foreign, missing] = await Promise.all(
        [id, v7()].map((id) => till.post(path.replace('ID', id), body)),
      );
      expect([foreign.status, foreign.text]).toEqual([404, missing.text]);
    }
    expect((await till.post('/sales', theirs.saleBody())).body.code).toBe('unknown_reference');
    expect((await till.post('/cards', theirs.cardBody(5))).body.code).toBe('unknown_reference');
  });

  test('no write joins two legal entities, even for an owner', async () => {
    const { legalEntityId, sale, card, product } = ours;
    const line = (fields) => ({ lines: [{ ...ours.saleBody().lines[0], ...fields }] });
    const [branchId, customerId, taxRuleId] = [
      theirs.branch.id,
      theirs.customer.id,
      theirs.rule.id,
    ];
    for (const [pointer, path, body, method = 'post'] of [
      ['/taxRuleId', '/products', { legalEntityId, taxRuleId, name: 'Bell', unitPrice: 1 }],
      ['/taxRuleId', `/products/${product.id}`, { taxRuleId }, 'patch'],
      ['/branchId', '/sales', ours.saleBody(1, { branchId })],
      ['/customerId', '/sales', ours.saleBody(1, { customerId })],
      ['/lines/0/productId', '/sales', ours.saleBody(1, line({ productId: theirs.product.id }))],
      ['/lines/0/taxRuleId', '/sales', ours.saleBody(1, line({ taxRuleId }))],
      ['/branchId', `/sales/${sale.id}/returns`, ours.returnBody(1, 600, { branchId })],
      ['/cardId', `/sales/${sale.id}/returns`, ours.returnBody(1, 600, { cardId: theirs.card.id })],
      ['/customerId', '/cards', ours.cardBody(1, { customerId })],
      ['/branchId', `/cards/${card.id}/redemptions`, { amount: 1, branchId }],
      ['/branchId', `/cards/${card.id}/top-ups`, { amount: 1, branchId }],
    ]) {
      expect(faultOf(await owner.call(method, path, body)), path).toEqual([
        422,
        'other_legal_entity',
        pointer,
      ]);
    }
  });

  test("only an admin changes the catalogue, and never by a device's token", async () => {
    const records = {
      'legal-entities': { id: ours.legalEntityId },
      branches: ours.branch,
      'tax-rules': ours.rule,
      products: ours.product,
    };
    const [member, admin] = [await owner.colleague('member'), await owner.colleague('admin')];
    for (const [path, { id }] of Object.entries(records)) {
      for (const caller of [member, till]) {
        expect((await caller.post(`/${path}`, { name: 'New' })).status).toBe(403);
        expect((await caller.patch(`/${path}/${id}`, { name: 'New' })).status).toBe(403);
      }
      expect((await admin.patch(`/${path}/${id}`, { name: 'New' })).body.name).toBe('New');
    }
  });
});

test("another entity's sale is returned by an unscoped device, in that entity's books", async () => {
  const owner = await server.tenant();
  const [ours, theirs] = [await openShop(owner), await openShop(owner)];
  const [path, body] = [`/sales/${(await theirs.sell(1)).id}/returns`, theirs.returnBody(1, 600)];
  expect((await (await ours.till()).post(path, body)).status).toBe(404);
  expect((await (await owner.device()).create(path, body)).legalEntityId).toBe(
    theirs.legalEntityId,
  );
});

test('a customer who moves leaves the old till, unseen, and reaches the new one', async () => {
  const owner = await server.tenant();
  const [from, to] = [await openShop(owner), await openShop(owner)];
  const { id } = await from.add('/customers', { name: 'Club' });
  const [oldTill, newTill] = [await from.till(), await to.till()];
  const [before, after] = [oldTill.replica('customers'), newTill.replica('customers')];
  await Promise.all([before.refresh(), after.refresh()]);
  expect([before.rows.size, after.rows.size]).toEqual([1, 0]);

  const move = { legalEntityId: to.legalEntityId, notes: 'Written after the move' };
  expect((await oldTill.patch(`/customers/${id}`, move, { version: 1 })).body.code).toBe(
    'unknown_reference',
  );
  const moved = await owner.patch(`/customers/${id}`, move, { version: 1 });
  expect(await before.refresh()).toMatchObject([{ rows: [], removed: [id], reset: false }]);
  expect(await after.refresh()).toMatchObject([{ rows: [moved.body], removed: [] }]);
  expect((await oldTill.get(`/trail/customers/${id}`)).status).toBe(404);
  const edit = {
    operationId: 'updateCustomer',
    params: { customerId: id },
    body: { name: 'Late' },
    version: 1,
  };
  expect(verdictsOf(await oldTill.push(edit))).toEqual(['not_found']);
});
