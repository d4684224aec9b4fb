import { bigint, date, index, integer, json, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { instant, listIndex, recordColumns, recordKeys, sortKey } from 'pawl/server';

export const listsTable = pgTable(
  'lists',
  { ...recordColumns(), name: text('name').notNull() },
  (t) => recordKeys(t),
);

export const itemsTable = pgTable(
  'items',
  {
    ...recordColumns(),
    // No foreign key, which would check each row of a batch: `x-ref` holds the list until the commit.
    listId: uuid('list_id').notNull(),
    title: text('title').notNull(),
    titleSortKey: sortKey('title'),
    notes: text('notes'),
    points: integer('points').notNull(),
    assigneeId: uuid('assignee_id'),
    deadline: instant('deadline'),
    completedAt: instant('completed_at'),
    earnedBy: uuid('earned_by'),
    earnedPoints: integer('earned_points'),
  },
  (t) => [
    ...recordKeys(t),
    index('items_by_list').on(t.listId, t.ordinal),
    listIndex(t, t.titleSortKey),
    listIndex(t, t.points),
    listIndex(t, t.assigneeId),
    listIndex(t, t.deadline),
    listIndex(t, t.completedAt),
  ],
);

export const eventsTable = pgTable(
  'events',
  {
    ...recordColumns(),
    title: text('title').notNull(),
    notes: text('notes'),
    startDate: date('start_date').notNull(),
    startTime: text('start_time'),
    timeZone: text('time_zone').notNull(),
    durationMinutes: integer('duration_minutes').notNull(),
    durationDays: integer('duration_days').notNull(),
    rrule: text('rrule'),
    cancelledDates: json('cancelled_dates').$type<readonly string[]>().notNull(),
    /** No occurrence starts after it. Kept so that a range query skips finished series and counts none. */
    lastDate: date('last_date'),
  },
  (t) => recordKeys(t),
);

export const mealsTable = pgTable(
  'meals',
  {
    ...recordColumns(),
    name: text('name').notNull(),
    notes: text('notes'),
    ingredients: json('ingredients')
      .$type<readonly { name: string; quantity?: string }[]>()
      .notNull(),
  },
  (t) => recordKeys(t),
);

export const weeklyMealsTable = pgTable(
  'weekly_meals',
  {
    ...recordColumns(),
    weekday: integer('weekday').notNull(),
    mealId: uuid('meal_id').notNull(),
  },
  (t) => [...recordKeys(t), index('weekly_meals_by_meal').on(t.mealId)],
);

export const mealOverridesTable = pgTable(
  'meal_overrides',
  {
    ...recordColumns(),
    date: date('date').notNull(),
    mealId: uuid('meal_id'),
    note: text('note'),
  },
  (t) => [...recordKeys(t, t.date), index('meal_overrides_by_meal').on(t.mealId)],
);

export const rewardsTable = pgTable(
  'rewards',
  { ...recordColumns(), title: text('title').notNull(), cost: integer('cost').notNull() },
  (t) => recordKeys(t),
);

export const claimsTable = pgTable(
  'claims',
  {
    ...recordColumns(),
    rewardId: uuid('reward_id').notNull(),
    userId: uuid('user_id').notNull(),
    title: text('title').notNull(),
    cost: integer('cost').notNull(),
  },
  (t) => recordKeys(t, t.createdAt),
);

/** A balance's id is its user's. */
export const pointBalancesTable = pgTable(
  'point_balances',
  { ...recordColumns(), points: bigint('points', { mode: 'number' }).notNull() },
  (t) => recordKeys(t),
);

export const pointEntriesTable = pgTable(
  'point_entries',
  {
    ...recordColumns(),
    userId: uuid('user_id').notNull(),
    points: integer('points').notNull(),
    reason: text('reason', { enum: ['completed', 'uncompleted', 'claimed'] }).notNull(),
    sourceId: uuid('source_id').notNull(),
    title: text('title').notNull(),
  },
  (t) => [...recordKeys(t, t.createdAt), index('point_entries_by_user').on(t.userId, t.ordinal)],
);
