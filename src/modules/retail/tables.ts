import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  index,
  integer,
  pgTable,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import {
  childColumns,
  childKeys,
  instant,
  listIndex,
  recordColumns,
  recordKeys,
  sortKey,
  versionColumn,
} from 'pawl/server';
import { defaultCardLimit } from './rules/cards.js';

const money = (name: string) => bigint(name, { mode: 'number' }).notNull();

const ownedColumns = () => ({
  ...recordColumns(),
  legalEntityId: uuid('legal_entity_id').notNull(),
});

/** Nothing here is ever deleted, because a till that is offline may still name it. */
const catalogueColumns = () => ({
  ...ownedColumns(),
  name: text('name').notNull(),
  retired: boolean('retired').notNull(),
});

export const legalEntitiesTable = pgTable(
  'legal_entities',
  {
    ...ownedColumns(),
    name: text('name').notNull(),
    currency: text('currency').notNull(),
    cardLimit: money('card_limit').default(defaultCardLimit),
  },
  (t) => [...recordKeys(t), check('legal_entities_own_scope', sql`legal_entity_id = id`)],
);

export const branchesTable = pgTable('branches', catalogueColumns(), (t) => recordKeys(t));

export const taxRulesTable = pgTable(
  'tax_rules',
  {
    ...catalogueColumns(),
    ratePpm: integer('rate_ppm').notNull(),
    included: boolean('included').notNull(),
  },
  (t) => recordKeys(t),
);

export const productsTable = pgTable(
  'products',
  {
    ...catalogueColumns(),
    taxRuleId: uuid('tax_rule_id').notNull(),
    nameSortKey: sortKey('name'),
    sku: text('sku'),
    unitPrice: money('unit_price'),
  },
  (t) => [...recordKeys(t), listIndex(t, t.nameSortKey), listIndex(t, t.sku)],
);

export const customersTable = pgTable(
  'customers',
  {
    ...ownedColumns(),
    version: versionColumn(),
    name: text('name').notNull(),
    nameSortKey: sortKey('name'),
    email: text('email'),
    phone: text('phone'),
    notes: text('notes'),
  },
  (t) => [...recordKeys(t), listIndex(t, t.nameSortKey)],
);

export const salesTable = pgTable(
  'sales',
  {
    ...ownedColumns(),
    branchId: uuid('branch_id').notNull(),
    customerId: uuid('customer_id'),
    soldAt: instant('sold_at').notNull(),
    total: money('total'),
  },
  (t) => [
    ...recordKeys(t, t.soldAt),
    index('sales_by_customer').on(t.customerId, t.ordinal).where(sql`customer_id is not null`),
  ],
);

export const saleLinesTable = pgTable(
  'sale_lines',
  {
    ...childColumns(),
    saleId: uuid('sale_id').notNull(),
    productId: uuid('product_id').notNull(),
    taxRuleId: uuid('tax_rule_id').notNull(),
    quantity: integer('quantity').notNull(),
    unitPrice: money('unit_price'),
    tax: money('tax'),
    total: money('total'),
    returned: integer('returned').notNull(),
  },
  (t) => [
    ...childKeys(t, t.saleId, salesTable),
    check('sale_lines_returned', sql`returned between 0 and quantity`),
  ],
);

export const returnsTable = pgTable(
  'returns',
  {
    ...ownedColumns(),
    saleId: uuid('sale_id').notNull(),
    branchId: uuid('branch_id').notNull(),
    cardId: uuid('card_id'),
    returnedAt: instant('returned_at').notNull(),
    amount: money('amount'),
  },
  (t) => [...recordKeys(t, t.returnedAt), index('returns_by_sale').on(t.saleId, t.ordinal)],
);

export const returnLinesTable = pgTable(
  'return_lines',
  {
    ...childColumns(),
    returnId: uuid('return_id').notNull(),
    line: integer('line').notNull(),
    quantity: integer('quantity').notNull(),
    tax: money('tax'),
    amount: money('amount'),
  },
  (t) => childKeys(t, t.returnId, returnsTable),
);

export const cardsTable = pgTable(
  'cards',
  {
    ...ownedColumns(),
    type: text('type', { enum: ['gift', 'store_credit'] }).notNull(),
    code: text('code').notNull(),
    customerId: uuid('customer_id'),
    balance: money('balance'),
    inUseUntil: instant('in_use_until').notNull(),
  },
  (t) => [
    ...recordKeys(t, t.inUseUntil),
    uniqueIndex('cards_by_code').on(t.code, t.legalEntityId, t.tenantId),
    index('cards_by_customer').on(t.customerId, t.ordinal).where(sql`customer_id is not null`),
    check('cards_balance', sql`balance >= 0`),
  ],
);

export const cardEntriesTable = pgTable(
  'card_entries',
  {
    ...ownedColumns(),
    cardId: uuid('card_id').notNull(),
    branchId: uuid('branch_id'),
    type: text('type', { enum: ['issue', 'top_up', 'refund', 'redemption'] }).notNull(),
    amount: money('amount'),
    shortfall: money('shortfall'),
    balance: money('balance'),
    madeAt: instant('made_at').notNull(),
  },
  (t) => [...recordKeys(t, t.madeAt), index('card_entries_by_card').on(t.cardId, t.ordinal)],
);
