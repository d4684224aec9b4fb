import { type Handlers, list, mergePatch, read, violation, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { branches, legalEntities, products, taxRules } from '../kinds.js';
import { defaultCardLimit } from '../rules/cards.js';
import { requireSameEntity } from '../rules/legal-entity.js';

export const catalogueHandlers = {
  listLegalEntities: list({ of: legalEntities }),
  getLegalEntity: read({ record: ({ params }) => legalEntities.read(params.legalEntityId) }),
  createLegalEntity: write({
    locks: ({ body }) => legalEntities.create(body.id),
    apply({ body }, blank) {
      // It can never be changed, so a slip of the finger must not get in.
      if (!Intl.supportedValuesOf('currency').includes(body.currency)) {
        throw violation(
          'unknown_currency',
          `${body.currency} is not an ISO 4217 currency.`,
          '/currency',
        );
      }
      return { cardLimit: defaultCardLimit, ...body, ...blank, legalEntityId: blank.id };
    },
  }),
  updateLegalEntity: write({
    locks: ({ params }) => legalEntities.byId(params.legalEntityId),
    apply: ({ body }, entity) => mergePatch(entity, body),
  }),

  listBranches: list({ of: branches }),
  getBranch: read({ record: ({ params }) => branches.read(params.branchId) }),
  createBranch: write({
    locks: ({ body }) => branches.create(body.id),
    apply: ({ body }, blank) => ({ ...body, ...blank, retired: false }),
  }),
  updateBranch: write({
    locks: ({ params }) => branches.byId(params.branchId),
    apply: ({ body }, branch) => mergePatch(branch, body),
  }),

  listTaxRules: list({ of: taxRules }),
  getTaxRule: read({ record: ({ params }) => taxRules.read(params.taxRuleId) }),
  createTaxRule: write({
    locks: ({ body }) => taxRules.create(body.id),
    apply: ({ body }, blank) => ({ ...body, ...blank, retired: false }),
  }),
  updateTaxRule: write({
    locks: ({ params }) => taxRules.byId(params.taxRuleId),
    apply: ({ body }, rule) => mergePatch(rule, body),
  }),

  listProducts: list({ of: products }),
  getProduct: read({ record: ({ params }) => products.read(params.productId) }),
  createProduct: write({
    locks: ({ body }) => ({
      product: products.create(body.id),
      rule: taxRules.read(body.taxRuleId),
    }),
    apply({ body }, { product, rule }) {
      requireSameEntity(body, rule, '/taxRuleId');
      return { product: { sku: null, ...body, ...product, retired: false } };
    },
  }),
  updateProduct: write({
    locks: ({ params, body }) => ({
      product: products.byId(params.productId),
      rule: body.taxRuleId ? taxRules.read(body.taxRuleId) : undefined,
    }),
    apply({ body }, { product, rule }) {
      requireSameEntity(product, rule, '/taxRuleId');
      return { product: mergePatch(product, body) };
    },
  }),
} satisfies Handlers<operations>;
