import { and, getTableColumns, lte, sql } from 'drizzle-orm';
import { action, type Db, type Handlers, inTenant, timeBudget, violation } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { byStart, eachOccurrenceIn, type Occurrence, startDatesFor } from '../rules/occurrences.js';
import { checkRange, type Range } from '../rules/range.js';
import { eventsTable as table } from '../tables.js';

const mostOccurrences = 10_000;
const mostSeries = 1000;

const tooMany = (what: string) =>
  violation(
    'too_many_occurrences',
    `The range has more than ${what}. Ask for a shorter one.`,
    '/to',
  );

const { notes, createdAt, updatedAt, ...columns } = getTableColumns(table);

function eventsNear(range: Range, db: Db) {
  const { first, last } = startDatesFor(range, 0);
  const { startDate, startTime, lastDate, durationMinutes, durationDays } = table;
  const lengthDays = sql`case when ${startTime} is null then ${durationDays} else ${durationMinutes} / 1440 + 1 end`;
  const reaches = sql`(${lastDate} is null or ${lastDate} >= ${first}::date - ${lengthDays})`;
  return db
    .select(columns)
    .from(table)
    .where(and(inTenant(table), lte(startDate, last), reaches))
    .orderBy(table.ordinal)
    .limit(mostOccurrences + 1);
}

export const occurrenceHandlers = {
  listOccurrences: action(async ({ query: range }, { query }) => {
    checkRange(range);
    const events = await query((db) => eventsNear(range, db));
    if (events.length > mostOccurrences) throw tooMany(`${mostOccurrences} events`);
    if (events.filter(({ rrule }) => rrule).length > mostSeries) {
      throw tooMany(`${mostSeries} series`);
    }
    const occurrencesOf = eachOccurrenceIn(range);
    const items: Occurrence[] = [];
    // A full calendar must not hold up other requests.
    const pause = timeBudget();
    for (const event of events) {
      for (const occurrence of occurrencesOf(event, event.lastDate)) {
        if (items.push(occurrence) > mostOccurrences)
          throw tooMany(`${mostOccurrences} occurrences`);
        await pause();
      }
      await pause();
    }
    return { items: items.sort(byStart) };
  }),
} satisfies Handlers<operations>;
