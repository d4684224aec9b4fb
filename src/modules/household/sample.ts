import { type Context, users } from 'pawl/server';
import * as kinds from './kinds.js';
import { newItem } from './rules/items.js';
import { mealOverride, overrideId, weeklyMeal, weeklyMealId } from './rules/meal-plan.js';
import { balanceAfter, claimReward, complete } from './rules/points.js';

const sampleId = (number: number) =>
  `01900000-0000-7000-8000-00000000c${String(number).padStart(3, '0')}`;

const [listId, itemId, memberId, eventId] = [sampleId(1), sampleId(2), sampleId(3), sampleId(4)];
const [mealId, rewardId, claimId, entryId] = [sampleId(5), sampleId(6), sampleId(7), sampleId(8)];

const storeCalendar = ({ write }: Context) =>
  write({
    name: 'storeSample',
    locks: kinds.events.createOnce(eventId),
    apply: (blank) =>
      blank && {
        ...blank,
        title: 'Swimming',
        notes: null,
        startDate: '2026-01-06',
        startTime: '17:00',
        timeZone: 'Europe/Paris',
        durationMinutes: 60,
        durationDays: 1,
        rrule: 'FREQ=WEEKLY;BYDAY=TU',
        cancelledDates: [],
        lastDate: null,
      },
  });

const storeMeals = ({ write }: Context) =>
  write({
    name: 'storeSample',
    locks: {
      meal: kinds.meals.createOnce(mealId),
      monday: kinds.weeklyMeals.createOnce(weeklyMealId(1)),
      override: kinds.mealOverrides.createOnce(overrideId('2027-03-05')),
    },
    apply({ meal, monday, override }) {
      if (!meal) return {};
      const ingredients = [
        { name: 'Flour', quantity: '250 g' },
        { name: 'Milk', quantity: '500 ml' },
        { name: 'Eggs', quantity: '3' },
      ];
      return {
        meal: { ...meal, name: 'Pancakes', notes: null, ingredients },
        monday: monday && { ...monday, ...weeklyMeal(1, mealId) },
        override: override && { ...override, ...mealOverride('2027-03-05', { mealId }) },
      };
    },
  });

/** The caller has points to spend, and another member, who cannot sign in, has claimed a reward. */
const storeChores = ({ write, actor }: Context) =>
  write({
    name: 'storeSample',
    locks: {
      list: kinds.lists.createOnce(listId),
      member: users.createOnce(memberId),
      open: kinds.items.createOnce(itemId),
      reward: kinds.rewards.createOnce(rewardId),
      claim: kinds.claims.createOnce(claimId),
      ownItem: kinds.items.create(),
      ownEntry: kinds.pointEntries.create(),
      ownBalance: kinds.pointBalances.upsert(actor.userId),
      theirItem: kinds.items.create(),
      theirEntry: kinds.pointEntries.create(),
      theirBalance: kinds.pointBalances.upsert(memberId),
      spent: kinds.pointEntries.createOnce(entryId),
    },
    apply({ list, member, open, reward, claim, spent, ...blanks }, { now: at }) {
      if (!list || !member || !open || !reward || !claim || !spent) return {};
      const done = (blank: typeof open, title: string, userId: string) =>
        complete({ ...blank, ...newItem({ listId, title, points: 30 }) }, { userId, at });
      const own = done(blanks.ownItem, 'Clean the windows', actor.userId);
      const their = done(blanks.theirItem, 'Mow the lawn', memberId);
      if (!own.change || !their.change) throw new Error('A sample chore earns no points.');
      const film = { ...reward, title: 'Choose the film', cost: 10 };
      const earned = balanceAfter(undefined, their.change);
      const claimed = claimReward(film, earned, { id: claimId, userId: memberId });
      const { ownBalance, theirBalance } = blanks;
      return {
        list: { ...list, name: 'Chores' },
        member: {
          ...member,
          email: `member+${actor.tenantId}@example.com`,
          name: 'Sample member',
          role: 'member' as const,
          passwordHash: null,
          roleIssuedAt: null,
          disabled: true,
          erasedAt: null,
        },
        open: { ...open, ...newItem({ listId, title: 'Water the plants', points: 5 }) },
        reward: film,
        claim: { ...claim, ...claimed.claim },
        spent: { ...spent, ...claimed.change },
        ownItem: own.item,
        ownEntry: { ...blanks.ownEntry, ...own.change },
        ownBalance: { ...ownBalance.blank, ...balanceAfter(ownBalance.existing, own.change) },
        theirItem: their.item,
        theirEntry: { ...blanks.theirEntry, ...their.change },
        theirBalance: { ...theirBalance.blank, ...balanceAfter(earned, claimed.change) },
      };
    },
  });

export async function storeSample(context: Context): Promise<void> {
  for (const store of [storeChores, storeCalendar, storeMeals]) await store(context);
}
