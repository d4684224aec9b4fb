import type { Effects, LocalRecords } from 'pawl/offline';
import { mergePatch } from 'pawl/protocol';
import type { Api } from '../../generated/contract.js';
import {
  cancelOccurrence,
  changesSeries,
  checkEvent,
  laterSeriesId,
  restoreOccurrence,
  splitSeries,
} from './rules/events.js';
import { newItem, withAssignee, withDeadline } from './rules/items.js';
import { mealOverride, overrideId, weeklyMeal, weeklyMealId } from './rules/meal-plan.js';
import {
  balanceAfter,
  type Completion,
  checkOwnCompletion,
  claimReward,
  complete,
  type PointChange,
  uncomplete,
} from './rules/points.js';
import { shoppingLines } from './rules/shopping.js';

type Rows = Api['replicas'];
type Local = LocalRecords<Rows>;

const stamps = (now: string) => ({ createdAt: now, updatedAt: now });

/** Only the server knows a new item's position. Until then it sorts last. */
const lastItem = (now: string) => ({ position: Number.MAX_SAFE_INTEGER, ...stamps(now) });

function edit<Name extends keyof Rows>(
  local: Local,
  name: Name,
  id: string,
  change: (row: Rows[Name]) => Rows[Name],
): void {
  const row = local.get(name, id);
  if (row) local.put(name, change(row));
}

/** The ledger's row has an id of the server's, so only the balance shows at once. */
function book(local: Local, change: PointChange | undefined): void {
  if (change)
    local.put('pointBalances', balanceAfter(local.get('pointBalances', change.userId), change));
}

function booked(local: Local, { item, change }: Completion<Rows['items']>) {
  book(local, change);
  return item;
}

export const householdEffects: Effects<Api> = {
  deleteList({ params: { listId } }, local) {
    local.remove('lists', listId);
    for (const item of local.all('items'))
      if (item.listId === listId) local.remove('items', item.id);
  },

  createItem({ newId: id, body, now }, local) {
    if (!local.get('items', id)) local.put('items', { id, ...newItem(body), ...lastItem(now) });
  },
  setItemDeadline: ({ params, body }, local) =>
    edit(local, 'items', params.itemId, (item) => withDeadline(item, body.deadline)),
  clearItemDeadline: ({ params }, local) =>
    edit(local, 'items', params.itemId, (item) => withDeadline(item, null)),
  assignItem: ({ params, body }, local) =>
    edit(local, 'items', params.itemId, (item) => withAssignee(item, body.assigneeId)),
  unassignItem: ({ params }, local) =>
    edit(local, 'items', params.itemId, (item) => withAssignee(item, null)),
  completeItem: ({ params, userId, now }, local) =>
    edit(local, 'items', params.itemId, (item) =>
      booked(local, complete(item, { userId, at: now })),
    ),
  uncompleteItem: ({ params, userId, can }, local) =>
    edit(local, 'items', params.itemId, (item) => {
      if (!can('points:set')) checkOwnCompletion(item, userId);
      return booked(local, uncomplete(item));
    }),

  claimReward({ newId: id, body, userId, now }, local) {
    const reward = local.get('rewards', body.rewardId);
    if (!reward) return;
    const balance = local.get('pointBalances', userId);
    const { claim, change } = claimReward(reward, balance, { id, userId, maxCost: body.maxCost });
    local.put('claims', { ...claim, ...stamps(now) });
    book(local, change);
  },

  updateEvent: ({ params, body }, local) =>
    edit(local, 'events', params.eventId, (event) => {
      const patched = mergePatch(event, body);
      if (changesSeries(body)) checkEvent(patched);
      return patched;
    }),
  cancelOccurrence: ({ params }, local) =>
    edit(local, 'events', params.eventId, (event) => cancelOccurrence(event, params.date)),
  restoreOccurrence: ({ params }, local) =>
    edit(local, 'events', params.eventId, (event) => restoreOccurrence(event, params.date)),
  splitSeries: ({ params: { eventId, date } }, local) =>
    edit(local, 'events', eventId, (event) => {
      const split = splitSeries(event, date, !!local.get('events', laterSeriesId(event.id, date)));
      if (split) local.put('events', split.later);
      return split?.earlier ?? event;
    }),

  deleteMeal({ params: { mealId } }, local) {
    local.remove('meals', mealId);
    for (const name of ['weeklyMeals', 'mealOverrides'] as const)
      for (const row of local.all(name)) if (row.mealId === mealId) local.remove(name, row.id);
  },
  shopForMeal({ params, body, now }, local) {
    const meal = local.get('meals', params.mealId);
    for (const line of meal ? shoppingLines(meal, body) : [])
      if (!local.get('items', line.id)) local.put('items', { ...line, ...lastItem(now) });
  },
  setWeeklyMeal: ({ params, body, now }, local) =>
    local.put('weeklyMeals', { ...weeklyMeal(params.weekday, body.mealId), ...stamps(now) }),
  clearWeeklyMeal: ({ params }, local) => local.remove('weeklyMeals', weeklyMealId(params.weekday)),
  setMealOverride: ({ params, body, now }, local) =>
    local.put('mealOverrides', { ...mealOverride(params.date, body), ...stamps(now) }),
  clearMealOverride: ({ params }, local) => local.remove('mealOverrides', overrideId(params.date)),
};
