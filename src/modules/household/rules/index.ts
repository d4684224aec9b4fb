export {
  cancelOccurrence,
  checkEvent,
  laterSeriesId,
  restoreOccurrence,
  splitSeries,
} from './events.js';
export { newItem, withAssignee, withDeadline } from './items.js';
export { mealOverride, overrideId, resolvePlan, weeklyMeal, weeklyMealId } from './meal-plan.js';
export { byStart, occurrencesIn } from './occurrences.js';
export { balanceAfter, checkOwnCompletion, claimReward, complete, uncomplete } from './points.js';
export { shoppingLines } from './shopping.js';
