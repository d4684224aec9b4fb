import { defineKind, violation } from 'pawl/server';
import * as tables from './tables.js';

// Each operation's schema picks the fields that are served, so a record is presented as it is.

const permission = 'till:use';
const scope = ['legalEntityId'] as const;

// No operation deletes a retail record, but an admin may purge some. The books outlive a customer.
const customerId = { to: 'customers', onDelete: 'clear' } as const;

export const legalEntities = defineKind({
  name: 'legalEntities',
  table: tables.legalEntitiesTable,
  permission,
  scope,
  present: (record) => record,
});

export const branches = defineKind({
  name: 'branches',
  table: tables.branchesTable,
  permission,
  scope,
  present: (record) => record,
});

export const taxRules = defineKind({
  name: 'taxRules',
  table: tables.taxRulesTable,
  permission,
  scope,
  present: (record) => record,
});

export const products = defineKind({
  name: 'products',
  table: tables.productsTable,
  permission,
  scope,
  present: (record) => record,
});

export const customers = defineKind({
  name: 'customers',
  table: tables.customersTable,
  permission,
  personal: ['name', 'email', 'phone'],
  scope,
  present: (record) => record,
});

export const sales = defineKind({
  name: 'sales',
  table: tables.salesTable,
  permission,
  purgeable: false,
  references: { customerId },
  scope,
  present: (record) => record,
  children: { lines: { table: tables.saleLinesTable, parent: 'saleId' } },
});

export const returns = defineKind({
  name: 'returns',
  table: tables.returnsTable,
  permission,
  purgeable: false,
  references: { saleId: { to: 'sales' }, cardId: { to: 'cards' } },
  scope,
  present: (record) => record,
  children: { lines: { table: tables.returnLinesTable, parent: 'returnId' } },
});

export const cards = defineKind({
  name: 'cards',
  table: tables.cardsTable,
  permission,
  purgeable: false,
  references: { customerId },
  scope,
  present: (record) => record,
  duplicates: {
    cards_by_code: () =>
      violation('code_taken', 'Another card of this legal entity has that code.', '/code'),
  },
});

export const cardEntries = defineKind({
  name: 'cardEntries',
  table: tables.cardEntriesTable,
  permission,
  purgeable: false,
  references: { cardId: { to: 'cards' } },
  scope,
  present: (record) => record,
});
