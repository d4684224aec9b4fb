import { addDays, Refusal, violation } from 'pawl/protocol';
import { Temporal } from 'temporal-polyfill';
import { derivedId } from './derived-ids.js';
import { formatRule, invalidRule, parseRule } from './rrule.js';
import {
  countedDates,
  datesOf,
  firstDateOf,
  lastDateOf,
  longestWaitYears,
  type Series,
  startMsOn,
} from './series.js';

export interface CalendarEvent extends Series {
  id: string;
  title: string;
  durationMinutes: number;
  durationDays: number;
  cancelledDates: readonly string[];
}

const mostCancellations = 1000;

/** Refuses an event that cannot be expanded, or that never occurs. Gives the last date that it found. */
export function checkEvent(event: Series): string | null {
  try {
    new Temporal.ZonedDateTime(0n, event.timeZone);
  } catch {
    const detail = `${event.timeZone} is no IANA time zone, such as Europe/Paris.`;
    throw violation('unknown_time_zone', detail, '/timeZone');
  }
  const first = firstDateOf(event);
  if (!first)
    throw invalidRule(`The rule gives no date within ${longestWaitYears} years of startDate.`);
  const last = asRuleFault(() => lastDateOf(event));
  if (last && last < first) throw invalidRule('The rule ends before its first occurrence.');
  return last;
}

/** Temporal throws a plain error for an UNTIL that does not exist, such as 31 April. */
function asRuleFault<T>(expand: () => T): T {
  try {
    return expand();
  } catch (error) {
    throw error instanceof Refusal ? error : invalidRule((error as Error).message);
  }
}

/** Whether a patch can move an event's occurrences, so that it must be checked anew. */
export const changesSeries = (patch: Partial<Series>) =>
  ['startDate', 'startTime', 'timeZone', 'rrule'].some((field) => field in patch);

/** A stored event knows its `lastDate`, which spares the count. */
export const occursOn = (event: Series & { lastDate?: string | null }, date: string) =>
  datesOf(event, date, date, event.lastDate).length > 0;

function checkOccurs(event: Series, date: string): void {
  if (occursOn(event, date)) return;
  throw violation('not_an_occurrence', `The event does not occur on ${date}.`, '/date');
}

export function cancelOccurrence<T extends CalendarEvent>(event: T, date: string): T {
  if (event.cancelledDates.includes(date)) return event;
  checkOccurs(event, date);
  if (event.cancelledDates.length >= mostCancellations) {
    const detail = `A series may have ${mostCancellations} cancellations. Split it to cancel more.`;
    throw violation('too_many_cancellations', detail, '/date');
  }
  return { ...event, cancelledDates: [...event.cancelledDates, date].sort() };
}

export const restoreOccurrence = <T extends CalendarEvent>(event: T, date: string): T => ({
  ...event,
  cancelledDates: event.cancelledDates.filter((cancelled) => cancelled !== date),
});

export const laterSeriesId = (eventId: string, date: string) => derivedId('series', eventId, date);

/** The UNTIL for the day before `date`. RFC 5545 wants a date for an all-day event, and else UTC. */
function untilBefore({ startTime, timeZone }: Series, date: string): string {
  if (!startTime) return addDays(date, -1);
  const midnightMs = startMsOn({ startTime: null, timeZone }, date);
  return Temporal.Instant.fromEpochMilliseconds(midnightMs - 1000).toString();
}

/**
 * Ends a series before `date`, and starts a later one there. Together they occur as it did.
 * `alreadySplit` says that the later one's id is or was taken; a repeat then gives undefined.
 */
export function splitSeries<T extends CalendarEvent>(
  event: T,
  date: string,
  alreadySplit: boolean,
): { earlier: T; later: T } | undefined {
  if (alreadySplit) {
    if (!occursOn(event, date)) return undefined;
    const detail = `The series was split on ${date} before, and has been extended since.`;
    throw violation('already_split', detail, '/date');
  }
  checkOccurs(event, date);
  if (!event.rrule || firstDateOf(event) === date) {
    const detail = 'Nothing comes before this occurrence. Change the event itself.';
    throw violation('first_occurrence', detail, '/date');
  }
  const { pattern, count, until } = parseRule(event.rrule);
  // Cancelled occurrences use up a COUNT too.
  const used = count && countedDates(event, count).indexOf(date);
  return {
    earlier: {
      ...event,
      rrule: formatRule({ pattern, count: used, until: untilBefore(event, date) }),
      cancelledDates: event.cancelledDates.filter((cancelled) => cancelled < date),
    },
    later: {
      ...event,
      id: laterSeriesId(event.id, date),
      startDate: date,
      rrule: formatRule({ pattern, count: count && count - (used ?? 0), until }),
      cancelledDates: event.cancelledDates.filter((cancelled) => cancelled >= date),
    },
  };
}
