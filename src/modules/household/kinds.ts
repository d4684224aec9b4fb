import { defineKind } from 'pawl/server';
import * as tables from './tables.js';

const permission = 'household:use';

/** A record without the kernel's order of creation, which only items show. */
const shown = <T extends { ordinal: number }>({ ordinal, ...fields }: T) => fields;

const ofUser = { to: 'users', onDelete: 'cascade' } as const;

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
  references: {
    listId: { to: 'lists', onDelete: 'cascade' },
    assigneeId: { to: 'users', onDelete: 'clear' },
    earnedBy: { to: 'users', onDelete: 'clear' },
  },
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
  references: { mealId: { to: 'meals', onDelete: 'cascade' } },
  keepsDeletedIds: false,
  present: shown,
});

export const mealOverrides = defineKind({
  name: 'mealOverrides',
  table: tables.mealOverridesTable,
  permission,
  references: { mealId: { to: 'meals', onDelete: 'cascade' } },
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
  purgeable: false,
  // A claim has its own copy of the title and the cost, and outlives its reward.
  references: { rewardId: { to: 'rewards', onDelete: 'keep' }, userId: ofUser },
  present: shown,
});

export const pointBalances = defineKind({
  name: 'pointBalances',
  table: tables.pointBalancesTable,
  permission,
  purgeable: false,
  references: { id: ofUser },
  keepsDeletedIds: false,
  present: ({ id, points }) => ({ id, points }),
});

export const pointEntries = defineKind({
  name: 'pointEntries',
  table: tables.pointEntriesTable,
  permission,
  purgeable: false,
  references: { userId: ofUser },
  keepsDeletedIds: false,
  present: shown,
});
