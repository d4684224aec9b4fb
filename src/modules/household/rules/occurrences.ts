import { addDays, dateAt, dayMs } from 'pawl/protocol';
import type { CalendarEvent } from './events.js';
import type { Range } from './range.js';
import { datesOf, lastDateOf, startMsOn } from './series.js';

export interface Occurrence {
  eventId: string;
  /** Its slot: the date on which it starts, in the event's zone. */
  date: string;
  title: string;
  allDay: boolean;
  startsAt: string;
  endsAt: string;
}

/** The dates on which an occurrence of that length can start and touch the range, in any zone. */
export const startDatesFor = ({ from, to }: Range, lengthDays: number) => ({
  first: dateAt(Date.parse(from) - (lengthDays + 1) * dayMs),
  last: dateAt(Date.parse(to) + dayMs),
});

/** `startMsOn`, but a zone is asked once for each day: on one of 24 hours, the rest is a sum. */
function rememberingMidnights(): typeof startMsOn {
  const known = new Map<string, number>();
  function midnightMs(timeZone: string, date: string): number {
    const found = known.get(date + timeZone) ?? startMsOn({ startTime: null, timeZone }, date);
    known.set(date + timeZone, found);
    return found;
  }
  return (event, date) => {
    const dayStartMs = midnightMs(event.timeZone, date);
    if (!event.startTime) return dayStartMs;
    const isPlainDay = midnightMs(event.timeZone, addDays(date, 1)) - dayStartMs === dayMs;
    return isPlainDay
      ? dayStartMs + Date.parse(`1970-01-01T${event.startTime}Z`)
      : startMsOn(event, date);
  };
}

/**
 * Like `occurrencesIn`, but one occurrence at a time, so that a server can pause between them.
 * Asking a time zone is slow, and a year of one daily series can take 50 ms.
 */
export function eachOccurrenceIn(range: Range) {
  const [fromMs, toMs] = [Date.parse(range.from), Date.parse(range.to)];
  const startMs = rememberingMidnights();
  return function* (event: CalendarEvent, lastDate = lastDateOf(event)): Generator<Occurrence> {
    const { id: eventId, title, durationDays } = event;
    const [allDay, lengthMs] = [!event.startTime, event.durationMinutes * 60_000];
    const { first, last } = startDatesFor(range, allDay ? durationDays : lengthMs / dayMs);
    const cancelled = new Set(event.cancelledDates);
    for (const date of datesOf(event, first, last, lastDate)) {
      if (cancelled.has(date)) continue;
      const start = startMs(event, date);
      const end = allDay ? startMs(event, addDays(date, durationDays)) : start + lengthMs;
      // One without a length belongs to the range in which it starts.
      if (start >= toMs || (end <= fromMs && start < fromMs)) continue;
      const [startsAt, endsAt] = [new Date(start).toISOString(), new Date(end).toISOString()];
      yield { eventId, date, title, allDay, startsAt, endsAt };
    }
  };
}

/** Gives an event's occurrences that overlap a range of instants. Pass `lastDate` where it is known. */
export function occurrencesIn(range: Range) {
  const each = eachOccurrenceIn(range);
  return (event: CalendarEvent, lastDate = lastDateOf(event)) => [...each(event, lastDate)];
}

export const byStart = (a: Occurrence, b: Occurrence) =>
  Number(a.startsAt > b.startsAt) - Number(a.startsAt < b.startsAt);
