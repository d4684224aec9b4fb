import { dateAt, dayMs } from 'pawl/protocol';
import type { Pattern } from './rrule.js';

/*
 * Gives the dates of a pattern by testing each day against its parts, as RFC 5545 defines them.
 * So the cost depends on the number of days that are asked for, and not on the rule. A general
 * library has no such bound: rrule-temporal searches 400 years for a rule that seldom matches.
 *
 * A day is a number here: the days since 1970-01-01.
 */

const dayOf = (date: string) => Date.parse(date) / dayMs;

/** January is month 0, and month 12 is the next year's January. */
const firstOfMonth = (year: number, month: number) => Date.UTC(year, month, 1) / dayMs;

function calendarOf(day: number) {
  const date = new Date(day * dayMs);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth(), monthDay: date.getUTCDate() };
}

/** 0 is Monday. Day 0 was a Thursday, and earlier days are negative. */
const weekdayOf = (day: number) => ((day % 7) + 10) % 7;

const firstOfWeek = (day: number, { weekStart }: Pattern) => day - weekdayOf(day - weekStart);

/** Week 1 is the week of 4 January, so it may begin in December. */
const firstOfWeekOne = (year: number, pattern: Pattern) =>
  firstOfWeek(firstOfMonth(year, 0) + 3, pattern);

/** From `first` up to `end`, which is not included. */
interface Span {
  first: number;
  end: number;
}

/** The days, weeks, months or years by which a pattern repeats, numbered in order. */
interface Periods {
  numberOf(day: number): number;
  firstDayOf(number: number): number;
}

function periodsOf(pattern: Pattern): Periods {
  const yearOf = (day: number) => calendarOf(day).year;
  if (pattern.weekNumbers) {
    const firstDayOf = (year: number) => firstOfWeekOne(year, pattern);
    // A week belongs to the year of its fourth day.
    return { numberOf: (day) => yearOf(firstOfWeek(day, pattern) + 3), firstDayOf };
  }
  switch (pattern.frequency) {
    case 'DAILY':
      return { numberOf: (day) => day, firstDayOf: (day) => day };
    case 'WEEKLY': {
      const origin = firstOfWeek(0, pattern);
      return {
        numberOf: (day) => Math.floor((day - origin) / 7),
        firstDayOf: (week) => origin + week * 7,
      };
    }
    case 'MONTHLY':
      return {
        numberOf: (day) => (yearOf(day) - 1970) * 12 + calendarOf(day).month,
        firstDayOf: (month) => firstOfMonth(1970, month),
      };
    case 'YEARLY':
      return { numberOf: yearOf, firstDayOf: (year) => firstOfMonth(year, 0) };
  }
}

/** A pattern that names no days takes them from the start: `FREQ=WEEKLY` keeps its weekday. */
function withDaysOfStart(pattern: Pattern, start: number): Pattern {
  const { frequency, weekdays, monthDays, yearDays, weekNumbers } = pattern;
  if (frequency === 'DAILY' || weekdays || monthDays || yearDays) return pattern;
  if (frequency === 'WEEKLY' || weekNumbers) {
    return { ...pattern, weekdays: new Map([[weekdayOf(start), 'every']]) };
  }
  const { month, monthDay } = calendarOf(start);
  const months = pattern.months ?? (frequency === 'YEARLY' ? new Set([month + 1]) : undefined);
  return { ...pattern, months, monthDays: new Set([monthDay]) };
}

/**
 * Whether `places` has the place of `index` in the span, counted in steps from either end: 1 is the
 * first and -1 the last. A part that the rule lacks allows every place.
 */
const isAt = (places: ReadonlySet<number> | undefined, index: number, span: Span, step = 1) =>
  !places ||
  places.has(Math.floor((index - span.first) / step) + 1) ||
  places.has(-Math.ceil((span.end - index) / step));

function matches(pattern: Pattern, day: number, period: Span): boolean {
  const weeks = pattern.weekdays ? pattern.weekdays.get(weekdayOf(day)) : 'every';
  if (!weeks || !isAt(pattern.weekNumbers, day, period, 7)) return false;
  const { year, month, monthDay } = calendarOf(day);
  if (pattern.months && !pattern.months.has(month + 1)) return false;
  const itsMonth = { first: day - monthDay + 1, end: firstOfMonth(year, month + 1) };
  return (
    isAt(pattern.monthDays, day, itsMonth) &&
    isAt(pattern.yearDays, day, { first: firstOfMonth(year, 0), end: firstOfMonth(year, 12) }) &&
    // `2MO` is a year's second Monday in a yearly rule, but a month's if the rule has BYMONTH.
    (weeks === 'every' || isAt(weeks, day, pattern.months ? itsMonth : period, 7))
  );
}

function daysIn(pattern: Pattern, period: Span): number[] {
  const days: number[] = [];
  for (let day = period.first; day < period.end; day++) {
    if (matches(pattern, day, period)) days.push(day);
  }
  return days.filter((_, index) => isAt(pattern.positions, index, { first: 0, end: days.length }));
}

/** The dates from `first` to `last` inclusive, in order, of a pattern that starts on `startDate`. */
export function* expand(
  pattern: Pattern,
  startDate: string,
  { first, last }: { first: string; last: string },
): Generator<string, void> {
  const start = dayOf(startDate);
  const [firstDay, lastDay] = [Math.max(start, dayOf(first)), dayOf(last)];
  const complete = withDaysOfStart(pattern, start);
  const { numberOf, firstDayOf } = periodsOf(pattern);
  const [origin, { interval }] = [numberOf(start), pattern];
  // It jumps to the range, however long ago the series began.
  const skipped = Math.ceil((numberOf(firstDay) - origin) / interval) * interval;
  for (let number = origin + skipped; firstDayOf(number) <= lastDay; number += interval) {
    for (const day of daysIn(complete, {
      first: firstDayOf(number),
      end: firstDayOf(number + 1),
    })) {
      if (day >= firstDay && day <= lastDay) yield dateAt(day * dayMs);
    }
  }
}
