import { defineKind } from 'pawl/server';
import * as tables from './tables.js';

const permission = 'household:use';

/** A record without the kernel's order of creation, which only items show. */
const shown = <T extends { ordinal: number }>({ ordinal, ...fields }: T) => fields;

export const lists = defineKind({
  name: 'lists',
  table: tables.listsTable,
  permission,
  present: shown,
});

export const items = defineKind({
  name: 'items',
  table: tables.itemsTable,
  permission,
  present: (item) => ({ position: item.ordinal, ...item }),
});

export const events = defineKind({
  name: 'events',
  table: tables.eventsTable,
  permission,
  untrailed: ['lastDate'],
  present: ({ lastDate, ...event }) => shown(event),
});

export const meals = defineKind({
  name: 'meals',
  table: tables.mealsTable,
  permission,
  present: shown,
});

export const weeklyMeals = defineKind({
  name: 'weeklyMeals',
  table: tables.weeklyMealsTable,
  permission,
  keepsDeletedIds: false,
  present: shown,
});

export const mealOverrides = defineKind({
  name: 'mealOverrides',
  table: tables.mealOverridesTable,
  permission,
  keepsDeletedIds: false,
  present: shown,
});

export const rewards = defineKind({
  name: 'rewards',
  table: tables.rewardsTable,
  permission,
  present: shown,
});

export const claims = defineKind({
  name: 'claims',
  table: tables.claimsTable,
  permission,
  present: shown,
});

export const pointBalances = defineKind({
  name: 'pointBalances',
  table: tables.pointBalancesTable,
  permission,
  keepsDeletedIds: false,
  present: ({ id, points }) => ({ id, points }),
});

export const pointEntries = defineKind({
  name: 'pointEntries',
  table: tables.pointEntriesTable,
  permission,
  keepsDeletedIds: false,
  present: shown,
});
