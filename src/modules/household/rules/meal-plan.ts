import { addDays } from 'pawl/protocol';
import { weekdayOf } from './dates.js';
import { derivedId } from './derived-ids.js';
import { checkRange, type Range } from './range.js';

export const weeklyMealId = (weekday: number) => derivedId('weeklyMeal', weekday);

export const overrideId = (date: string) => derivedId('mealOverride', date);

export const weeklyMeal = (weekday: number, mealId: string) => ({
  id: weeklyMealId(weekday),
  weekday,
  mealId,
});

export const mealOverride = (
  date: string,
  { mealId, note = null }: { mealId: string | null; note?: string | null },
) => ({ id: overrideId(date), date, mealId, note });

export interface Plan {
  meals: readonly { id: string; name: string }[];
  weeklyMeals: readonly { weekday: number; mealId: string }[];
  overrides: readonly { date: string; mealId: string | null; note: string | null }[];
}

export interface PlannedDay {
  date: string;
  source: 'override' | 'weekly' | 'none';
  mealId: string | null;
  mealName: string | null;
  note: string | null;
}

/** What is eaten on each day of a range. */
export function resolvePlan(plan: Plan, range: Range): PlannedDay[] {
  checkRange(range);
  const names = new Map(plan.meals.map(({ id, name }) => [id, name]));
  // On a device, a meal whose delete is still queued is gone before its entries are.
  const stands = ({ mealId }: { mealId: string | null }) => mealId === null || names.has(mealId);
  const weekly = new Map(plan.weeklyMeals.filter(stands).map((entry) => [entry.weekday, entry]));
  const overrides = new Map(plan.overrides.filter(stands).map((entry) => [entry.date, entry]));
  const days: PlannedDay[] = [];
  for (let date = range.from; date < range.to; date = addDays(date, 1)) {
    const [override, usual] = [overrides.get(date), weekly.get(weekdayOf(date))];
    const mealId = (override ?? usual)?.mealId ?? null;
    days.push({
      date,
      source: override ? 'override' : usual ? 'weekly' : 'none',
      mealId,
      mealName: (mealId && names.get(mealId)) ?? null,
      note: override?.note ?? null,
    });
  }
  return days;
}
