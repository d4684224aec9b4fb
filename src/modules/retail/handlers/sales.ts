import { type Handlers, list, read, type Unit, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { branches, customers, products, sales, taxRules } from '../kinds.js';
import { requireSameEntity } from '../rules/legal-entity.js';
import { priceDifference } from '../rules/pricing.js';
import { bookSale } from '../rules/sales.js';
import type { Shape } from '../rules/shapes.js';
import { withLineIds } from './lines.js';

/** The records that each line names, by the line's index. */
interface Catalogue {
  goods: readonly Shape<'Product'>[];
  rules: readonly Shape<'TaxRule'>[];
}

function checkPrices(
  sale: Shape<'NewSale'>,
  recordId: string,
  { goods, rules }: Catalogue,
  { review }: Unit,
) {
  const lines = sale.lines.flatMap((charged, line) => {
    const [product, rule] = [goods[line] as Shape<'Product'>, rules[line] as Shape<'TaxRule'>];
    requireSameEntity(sale, product, `/lines/${line}/productId`);
    requireSameEntity(sale, rule, `/lines/${line}/taxRuleId`);
    const difference = priceDifference(charged, product, rule);
    return difference ? [{ line, ...difference }] : [];
  });
  if (lines.length === 0) return;
  const detail = `A sale was booked as charged, which differs from the current price on ${lines.length} of its lines.`;
  review({
    type: 'price_difference',
    detail,
    recordId,
    data: { legalEntityId: sale.legalEntityId, lines },
  });
}

export const saleHandlers = {
  listSales: list({ of: sales, newestFirst: true }),
  getSale: read({ record: ({ params }) => sales.read(params.saleId) }),

  // Only shared locks, all known from the body: sales wait for no other sale, and share a batch.
  createSale: write({
    locks: ({ body }) => ({
      sale: sales.create(body.id),
      branch: branches.read(body.branchId),
      customer: body.customerId ? customers.read(body.customerId) : undefined,
      goods: body.lines.map(({ productId }) => products.read(productId)),
      rules: body.lines.map(({ taxRuleId }) => taxRules.read(taxRuleId)),
    }),
    apply({ body, actor }, { sale, branch, customer, ...catalogue }, unit) {
      requireSameEntity(body, branch, '/branchId');
      const booked = bookSale(body, unit.madeAt);
      checkPrices(body, sale.id, catalogue, unit);
      const { legalEntityId, customerId } = booked;
      const lost = customerId !== null && customer?.legalEntityId !== legalEntityId;
      if (!actor.deviceId) requireSameEntity(body, customer, '/customerId');
      if (lost) {
        // The customer may have moved while the till was offline, which must not cost the sale.
        const detail = 'A sale was booked without its customer, who is not in its legal entity.';
        unit.review({
          type: 'sale_customer_missing',
          detail,
          recordId: sale.id,
          data: { legalEntityId, customerId },
        });
      }
      return {
        sale: {
          ...sale,
          ...booked,
          customerId: lost ? null : customerId,
          lines: withLineIds(booked.lines),
        },
      };
    },
  }),
} satisfies Handlers<operations>;
