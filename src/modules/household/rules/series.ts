import { addDays, dateAt } from 'pawl/protocol';
import { RRuleTemporal } from 'rrule-temporal';
import { Temporal } from 'temporal-polyfill';
import { invalidRule, parseRule } from './rrule.js';

/*
 * A rule gives dates, and each date is then placed in the event's zone. Expanding in the zone would
 * drop an occurrence whose time the clocks skip, and shift for good a series that starts on one.
 */

/** The fields of an event that decide when it occurs. */
export interface Series {
  startDate: string;
  /** Null for an all-day event. */
  startTime: string | null;
  timeZone: string;
  rrule: string | null;
}

/** The last year that the contract accepts. */
const lastYear = 2999;

/** Counting walks a series from its start, so it has to stop somewhere. */
const longestCountYears = 30;

/** The longest wait for 29 February. */
export const longestWaitYears = 8;

/** A skipped time moves on by the gap, and a repeated one is the first of the two. */
export const startMsOn = (
  { startTime, timeZone }: Pick<Series, 'startTime' | 'timeZone'>,
  date: string,
) =>
  Temporal.PlainDate.from(date).toZonedDateTime({ timeZone, plainTime: startTime ?? undefined })
    .epochMilliseconds;

/** The dates from `first` to `last` inclusive, whatever ends the series. */
function patternDates({ startDate, rrule }: Series, first: string, last: string): string[] {
  if (last < first || last < startDate) return [];
  if (!rrule) return startDate >= first ? [startDate] : [];
  const { pattern } = parseRule(rrule);
  // The library skips the days of a numbered week whose year lies outside the dates that it is given.
  const marginDays = pattern.includes('BYWEEKNO') ? 7 : 0;
  const start = addDays(startDate, -marginDays).replaceAll('-', '');
  // Without a COUNT it jumps to the range, however long ago the series began.
  return new RRuleTemporal({
    rruleString: `DTSTART:${start}T000000Z\nRRULE:${pattern}`,
    strict: true,
  })
    .between(new Date(addDays(first, -marginDays)), new Date(addDays(last, marginDays)), true)
    .map(({ epochMilliseconds }) => dateAt(epochMilliseconds))
    .filter((date) => date >= startDate && date >= first && date <= last);
}

/** The first `count` dates, a year at a time, as far as they come within so many years. */
function* firstDates(series: Series, count: number, years: number): Generator<string[]> {
  for (let [year, left] = [0, count]; year < years && left > 0; year++) {
    const first = addDays(series.startDate, year * 366);
    const dates = patternDates(series, first, addDays(first, 365)).slice(0, left);
    left -= dates.length;
    yield dates;
  }
}

export const firstDateOf = (series: Series) =>
  [...firstDates(series, 1, longestWaitYears)].flat()[0];

/** The dates that a COUNT takes in. Some rules need 10 ms for a year, so a server pauses after each. */
export const countedYears = (series: Series) =>
  firstDates(series, (series.rrule && parseRule(series.rrule).count) || 0, longestCountYears);

export const countedDates = (series: Series): readonly string[] => [...countedYears(series)].flat();

/** No occurrence starts after this date. It is null for a series without an end. */
export function lastDateOf(series: Series, counted = countedDates(series)): string | null {
  if (!series.rrule) return series.startDate;
  const { count, until } = parseRule(series.rrule);
  if (count) {
    const last = counted[count - 1];
    if (last) return last;
    throw invalidRule(
      `A COUNT must be reached within ${longestCountYears} years. End the rule with UNTIL.`,
    );
  }
  if (!until) return null;
  if (!until.endsWith('Z')) return Temporal.PlainDate.from(until).toString();
  const end = Temporal.Instant.from(until).toZonedDateTimeISO(series.timeZone);
  const date = end.toPlainDate().toString();
  if (end.year > lastYear) return null;
  return startMsOn(series, date) <= end.epochMilliseconds ? date : addDays(date, -1);
}

/** The dates of a series from `first` to `last` inclusive, cancelled or not. */
export const datesOf = (series: Series, first: string, last: string, end = lastDateOf(series)) =>
  patternDates(series, first, end && end < last ? end : last);
