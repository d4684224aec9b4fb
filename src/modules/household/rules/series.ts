import { addDays } from 'pawl/protocol';
import { Temporal } from 'temporal-polyfill';
import { expand } from './expand.js';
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
function patternDates({ startDate, rrule }: Series, first: string, last: string): Iterable<string> {
  if (last < first || last < startDate) return [];
  if (!rrule) return startDate >= first ? [startDate] : [];
  return expand(parseRule(rrule).pattern, startDate, { first, last });
}

/** The first `count` dates, as far as they come within so many years. */
function firstDates(series: Series, count: number, years: number): string[] {
  const { startDate } = series;
  const dates: string[] = [];
  for (const date of patternDates(series, startDate, addDays(startDate, years * 366 - 1))) {
    if (dates.push(date) === count) break;
  }
  return dates;
}

export const firstDateOf = (series: Series) => firstDates(series, 1, longestWaitYears)[0];

/** The dates that a COUNT takes in. */
export const countedDates = (series: Series, count: number) =>
  firstDates(series, count, longestCountYears);

/** No occurrence starts after this date. It is null for a series without an end. */
export function lastDateOf(series: Series): string | null {
  if (!series.rrule) return series.startDate;
  const { count, until } = parseRule(series.rrule);
  if (count) {
    const last = countedDates(series, count)[count - 1];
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
export const datesOf = (series: Series, first: string, last: string, end = lastDateOf(series)) => [
  ...patternDates(series, first, end && end < last ? end : last),
];
