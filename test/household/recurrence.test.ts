import * as fc from 'fast-check';
import { RRuleTemporal } from 'rrule-temporal';
import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  cancelOccurrence,
  checkEvent,
  occursOn,
  splitSeries,
} from '../../src/modules/household/rules/events.js';
import { occurrencesIn } from '../../src/modules/household/rules/occurrences.js';

const base = { id: 'e', title: 'E', durationMinutes: 60, durationDays: 1, cancelledDates: [] };
const years = { from: '2026-12-01T00:00:00Z', to: '2031-01-01T00:00:00Z' };

afterEach(() => vi.unstubAllEnvs());

describe.each(['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati'])('in a process in %s', (TZ) => {
  test.each([
    ['Europe/Berlin', '2027-03-27', '09:00', ['03-27T08:00', '03-28T07:00', '03-29T07:00']],
    ['America/New_York', '2027-11-06', '21:00', ['11-07T01:00', '11-08T02:00', '11-09T02:00']],
    // The clocks skip 02:30, and in October show it twice.
    ['Europe/Berlin', '2027-03-27', '02:30', ['03-27T01:30', '03-28T01:30', '03-29T00:30']],
    ['Europe/Berlin', '2027-03-28', '02:30', ['03-28T01:30', '03-29T00:30', '03-30T00:30']],
    ['Europe/Berlin', '2027-10-30', '02:30', ['10-30T00:30', '10-31T00:30', '11-01T01:30']],
    // A change of half an hour, and a day without a midnight.
    ['Australia/Lord_Howe', '2027-10-02', '12:00', ['10-02T01:30', '10-03T01:00', '10-04T01:00']],
    ['America/Santiago', '2027-09-04', null, ['09-04T04:00', '09-05T04:00', '09-06T03:00']],
  ])('three days in %s from %s at %s', (timeZone, startDate, startTime, expected) => {
    vi.stubEnv('TZ', TZ);
    expect(new Intl.DateTimeFormat().resolvedOptions().timeZone).toBe(TZ);
    const event = { ...base, timeZone, startDate, startTime, rrule: 'FREQ=DAILY;COUNT=3' };
    const starts = occurrencesIn(years)(event).map(({ startsAt }) => startsAt.slice(5, 16));
    expect(starts).toEqual(expected);
  });
});

test.each([
  ['BYWEEKNO=52;BYDAY=SU', '2028-01-02'],
  ['BYWEEKNO=1;BYDAY=MO', '2029-12-31'],
])('%s occurs on %s, across the turn of the year', (parts, date) => {
  for (const startDate of ['2020-06-01', date]) {
    const rrule = `FREQ=YEARLY;${parts}`;
    expect(occursOn({ startDate, startTime: null, timeZone: 'UTC', rrule }, date)).toBe(true);
  }
});

test('a series may have 1000 cancellations', () => {
  const event = { ...base, timeZone: 'UTC', startDate: '2027-01-01', rrule: 'FREQ=DAILY' };
  const dates = occurrencesIn(years)(event).map(({ date }) => date);
  const full = cancelOccurrence({ ...event, cancelledDates: dates.slice(1, 1000) }, dates[0]);
  expect(cancelOccurrence(full, dates[0])).toBe(full);
  expect(() => cancelOccurrence(full, dates[1000])).toThrow('1000 cancellations');
});

const events = fc
  .record({
    pattern: fc.constantFrom(
      'FREQ=DAILY;INTERVAL=9',
      'FREQ=DAILY;INTERVAL=2;BYDAY=SA,SU',
      'FREQ=WEEKLY',
      'FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU',
      'FREQ=WEEKLY;INTERVAL=3;BYDAY=MO,WE,FR;BYSETPOS=2,3',
      'FREQ=MONTHLY',
      'FREQ=MONTHLY;INTERVAL=2;BYMONTHDAY=1,-1,30',
      'FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=2,-1',
      'FREQ=MONTHLY;INTERVAL=5;BYDAY=1SU,-1FR',
      'FREQ=YEARLY;BYMONTH=1,5,10',
      'FREQ=YEARLY;INTERVAL=2;BYYEARDAY=1,100,-1',
      'FREQ=YEARLY;BYWEEKNO=1,20,52;BYDAY=MO,SU',
    ),
    end: fc.constantFrom('', ';COUNT=7', ';COUNT=20', ';UNTIL=20290315T090000Z'),
    day: fc.nat(364),
    startTime: fc.constantFrom('09:00', '23:30', null),
    timeZone: fc.constantFrom('UTC', 'Europe/Berlin', 'America/Los_Angeles', 'Pacific/Auckland'),
  })
  .map(({ pattern, end, day, ...fields }) => ({
    ...base,
    ...fields,
    rrule: pattern + end,
    startDate: new Date(Date.UTC(2027, 0, 1 + day)).toISOString().slice(0, 10),
  }));

const occurrencesOf = occurrencesIn(years);
const startsOf = (event) => occurrencesOf(event).map(({ startsAt }) => startsAt);

test('occurrences are those of the whole rule, walked from its start in its zone', async () => {
  const property = fc.property(events, (event) => {
    const start = `${event.startDate}T${event.startTime ?? '00:00'}00`.replace(/[-:]/g, '');
    const rruleString = `DTSTART;TZID=${event.timeZone}:${start}\nRRULE:${event.rrule}`;
    const walked = new RRuleTemporal({ rruleString })
      .all(({ epochMilliseconds }) => epochMilliseconds < Date.parse(years.to))
      .map(({ epochMilliseconds }) => new Date(epochMilliseconds).toISOString());
    expect(startsOf(event)).toEqual(walked);
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

test('the two halves of a split occur as the series did', async () => {
  const property = fc.property(events, fc.nat(), fc.array(fc.nat()), (whole, at, cancels) => {
    const dates = occurrencesOf(whole).map(({ date }) => date);
    const event = cancels.map((n) => dates[n % dates.length]).reduce(cancelOccurrence, whole);
    const date = dates[1 + (at % (dates.length - 1))];
    const { earlier, later } = splitSeries(event, date, false);
    expect([...startsOf(earlier), ...startsOf(later)]).toEqual(startsOf(event));
    expect(checkEvent(earlier) < date).toBe(true);
    expect(splitSeries(earlier, date, true)).toBeUndefined();
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});
