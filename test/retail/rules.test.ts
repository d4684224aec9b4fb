import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import contract from '../../src/generated/openapi.json' with { type: 'json' };
import {
  bookSale,
  issue,
  priceBasket,
  priceLine,
  priceReturn,
  redeem,
  takeBack,
  topUp,
} from '../../src/modules/retail/rules/index.js';
import { mostMoney, sum } from '../../src/modules/retail/rules/money.js';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 500 });
const money = fc.oneof(fc.nat(300), fc.integer({ min: 0, max: mostMoney }));
const productAt = (unitPrice, fields) => ({
  id: 'p',
  legalEntityId: 'e',
  taxRuleId: 't',
  name: 'Tube',
  unitPrice,
  ...fields,
});
const ruleOf = (ratePpm, included) => ({ id: 't', legalEntityId: 'e', ratePpm, included });
const occasion = { madeAt: '2027-01-02T10:00:00.000Z' };

test.each([
  [999, 3, 200_000, true, { tax: 500, total: 2997 }],
  [1000, 1, 88_750, false, { tax: 89, total: 1089 }],
  [10, 1, 50_000, false, { tax: 1, total: 11 }],
  [9, 1, 50_000, false, { tax: 0, total: 9 }],
  [9, 10, 50_000, false, { tax: 5, total: 95 }],
])('%i × %i at %i ppm, included: %s', (unitPrice, quantity, ratePpm, included, expected) => {
  expect(priceLine(productAt(unitPrice), ruleOf(ratePpm, included), quantity)).toMatchObject(
    expected,
  );
});

test('tax is the nearest whole unit, a half going up, over the whole range', async () => {
  await holds(
    money,
    fc.integer({ min: 1, max: 10_000 }),
    fc.nat(1_000_000),
    fc.boolean(),
    (unitPrice, quantity, ratePpm, included) => {
      const { tax, total } = priceLine(productAt(unitPrice), ruleOf(ratePpm, included), quantity);
      const listed = BigInt(unitPrice) * BigInt(quantity);
      const base = BigInt(1_000_000 + (included ? ratePpm : 0));
      const twiceError = 2n * (BigInt(tax) * base - listed * BigInt(ratePpm));
      expect(twiceError > -base && twiceError <= base).toBe(true);
      expect(BigInt(total)).toBe(included ? listed : listed + BigInt(tax));
    },
  );
});

test('a basket is priced up to the limits of the contract, and refused past them', () => {
  const { Money, SaleQuantity, NewSale } = contract.components.schemas;
  const price = (basket) => () => priceBasket(basket, [ruleOf(0, true)]);
  const line = (unitPrice, quantity, fields) => ({
    product: productAt(unitPrice, fields),
    quantity,
  });
  const lines = (count) => Array(count).fill(line(1, 1));
  const { maxItems } = NewSale.properties.lines;
  expect(price([line(Money.maximum, 1)])().total).toBe(Money.maximum);
  expect(price([line(1, SaleQuantity.maximum)])().total).toBe(SaleQuantity.maximum);
  expect(price(lines(maxItems))().total).toBe(maxItems);
  expect(price([line(Money.maximum, 1), line(1, 1)])).toThrow('at most');
  for (const quantity of [0, 1.5, SaleQuantity.maximum + 1])
    expect(price([line(1, quantity)])).toThrow('whole number');
  for (const count of [0, maxItems + 1]) expect(price(lines(count))).toThrow('lines');
  expect(price([line(1, 1, { taxRuleId: 'other' })])).toThrow('tax rule of Tube');
  expect(price([line(1, 1), line(1, 1, { legalEntityId: 'other' })])).toThrow(
    'another legal entity',
  );
});

test('however a line comes back, its refunds and their tax add up to what was charged', async () => {
  await holds(
    money,
    money,
    fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1, maxLength: 20 }),
    (a, b, parts) => {
      const [tax, total] = [Math.min(a, b), Math.max(a, b)];
      const unseen = {
        id: 's',
        ...bookSale({ lines: [{ quantity: sum(parts), tax, total }], total }, ''),
      };
      let sale = unseen;
      const refunds = parts.map((quantity) => {
        const lines = [{ line: 0, quantity }];
        // What a till that has seen none of the other returns would pay is always accepted.
        const { amount } = priceReturn(unseen, lines);
        const next = takeBack({ sale }, { lines, amount }, { ...occasion, offline: true });
        sale = next.sale;
        return next.refund.lines[0];
      });
      expect(sum(refunds.map((line) => line.amount))).toBe(total);
      expect(sum(refunds.map((line) => line.tax))).toBe(tax);
      expect(refunds.filter((line) => line.tax < 0 || line.tax > line.amount)).toEqual([]);
      expect(() => priceReturn(sale, [{ line: 0, quantity: 1 }])).toThrow('0 of');
    },
  );
});

test("a card's balance is what went in, less what it paid, plus its shortfalls", async () => {
  await holds(
    fc.nat(500),
    fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 500 }))),
    (balance, moves) => {
      let { card } = issue('c', { code: 'abc-123', balance }, occasion);
      let expected = balance;
      for (const [spends, amount] of moves) {
        const posted = (spends ? redeem : topUp)(card, { amount }, { ...occasion, offline: true });
        expect(posted.entry.shortfall).toBe(spends ? Math.max(0, amount - card.balance) : 0);
        expected += (spends ? -amount : amount) + posted.entry.shortfall;
        card = posted.card;
      }
      expect(card.balance).toBe(expected);
    },
  );
});
