import type { Context } from 'pawl/server';
import { withLineIds } from './handlers/lines.js';
import {
  branches,
  cardEntries,
  cards,
  customers,
  legalEntities,
  products,
  returns,
  sales,
  taxRules,
} from './kinds.js';
import { defaultCardLimit } from './rules/cards.js';
import { bookSale, issue, priceBasket, takeBack } from './rules/index.js';

const sampleId = (n: number) => `01900000-0000-7000-8000-00000000d00${n}`;

const legalEntityId = sampleId(1);
const owned = (n: number, name: string) => ({
  id: sampleId(n),
  legalEntityId,
  name,
  retired: false,
});
const branch = owned(2, 'Harbour');
const rule = { ...owned(3, 'VAT'), ratePpm: 200_000, included: true };
const product = { ...owned(4, 'Inner tube'), taxRuleId: rule.id, sku: null, unitPrice: 600 };
const [customerId, saleId, returnId, cardId] = [sampleId(5), sampleId(6), sampleId(7), sampleId(8)];

/** Three inner tubes were sold and one came back, and a gift card was issued. */
function trade(madeAt: string) {
  const charged = {
    legalEntityId,
    branchId: branch.id,
    customerId,
    ...priceBasket([{ product, quantity: 3 }], [rule]),
  };
  const sale = { id: saleId, ...bookSale(charged, madeAt) };
  const back = {
    branchId: branch.id,
    lines: [{ line: 0, quantity: 1 }],
    amount: product.unitPrice,
  };
  return {
    ...takeBack({ sale }, back, { madeAt }),
    ...issue(
      cardId,
      { legalEntityId, type: 'gift', code: 'SAMPLE-CARD', balance: 5000 },
      { madeAt },
    ),
  };
}

export async function storeSample({ write }: Context): Promise<void> {
  await write({
    name: 'createSampleData',
    locks: {
      entity: legalEntities.createOnce(legalEntityId),
      branch: branches.createOnce(branch.id),
      rule: taxRules.createOnce(rule.id),
      product: products.createOnce(product.id),
      customer: customers.createOnce(customerId),
      sale: sales.createOnce(saleId),
      refund: returns.createOnce(returnId),
      card: cards.createOnce(cardId),
      entry: cardEntries.createOnce(cardId),
    },
    apply(blank, { now }) {
      const { sale, refund, card, entry } = trade(now);
      const contact = {
        name: 'Sample customer',
        email: 'customer@example.com',
        phone: null,
        notes: null,
      };
      return {
        entity: blank.entity && {
          ...blank.entity,
          legalEntityId,
          name: 'Sample Cycles',
          currency: 'EUR',
          cardLimit: defaultCardLimit,
        },
        branch: blank.branch && { ...blank.branch, ...branch },
        rule: blank.rule && { ...blank.rule, ...rule },
        product: blank.product && { ...blank.product, ...product },
        customer: blank.customer && { ...blank.customer, legalEntityId, ...contact },
        sale: blank.sale && { ...blank.sale, ...sale, lines: withLineIds(sale.lines) },
        refund: blank.refund && { ...blank.refund, ...refund, lines: withLineIds(refund.lines) },
        card: blank.card && { ...blank.card, ...card },
        entry: blank.entry && { ...blank.entry, ...entry },
      };
    },
  });
}
