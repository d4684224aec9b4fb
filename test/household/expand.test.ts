import * as fc from 'fast-check';
import { addDays, dateAt } from 'pawl/protocol';
import { RRuleTemporal } from 'rrule-temporal';
import { expect, test } from 'vitest';
import { expand } from '../../src/modules/household/rules/expand.js';
import { parseRule } from '../../src/modules/household/rules/rrule.js';

const weekday = fc.constantFrom('MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU');
const fromEitherEnd = (most) => fc.integer({ min: -most, max: most }).filter(Boolean);
const listOf = (value) => fc.array(value, { minLength: 1, maxLength: 5 }).map(String);
const numberedDay = (most) => fc.tuple(fromEitherEnd(most), weekday).map((pair) => pair.join(''));

const INTERVAL = fc.integer({ min: 1, max: 4 });
const BYDAY = listOf(weekday);
const BYMONTH = listOf(fc.integer({ min: 1, max: 12 }));
const BYMONTHDAY = listOf(fromEitherEnd(31));
const BYSETPOS = listOf(fromEitherEnd(3));
const mixedDays = (most) => listOf(fc.oneof(weekday, numberedDay(most)));

/** Rules that have `required`, and any of `optional`. */
const rulesOf = (required, optional) =>
  fc
    .record({ ...required, ...optional }, { requiredKeys: Object.keys(required) })
    .map((parts) =>
      Object.entries(parts)
        .map((pair) => pair.join('='))
        .join(';'),
    )
    .filter((rule) => !rule.includes('BYSETPOS') || rule.match(/BY/g).length > 1);
const every = (frequency) => ({ FREQ: fc.constant(frequency) });

test.each([
  ['daily', rulesOf(every('DAILY'), { INTERVAL, BYDAY, BYMONTH, BYMONTHDAY, BYSETPOS })],
  ['weekly', rulesOf(every('WEEKLY'), { INTERVAL, BYDAY, BYMONTH, BYSETPOS, WKST: weekday })],
  [
    'monthly',
    rulesOf(every('MONTHLY'), { INTERVAL, BYDAY: mixedDays(5), BYMONTH, BYMONTHDAY, BYSETPOS }),
  ],
  [
    'yearly',
    rulesOf(every('YEARLY'), { INTERVAL, BYDAY: mixedDays(6), BYMONTH, BYMONTHDAY, BYSETPOS }),
  ],
  [
    'day-of-year',
    rulesOf({ ...every('YEARLY'), BYYEARDAY: listOf(fromEitherEnd(366)) }, { INTERVAL, BYDAY }),
  ],
  [
    'week-number',
    rulesOf(
      { ...every('YEARLY'), BYWEEKNO: listOf(fromEitherEnd(53)) },
      { BYDAY, BYMONTH, BYSETPOS, WKST: weekday },
    ),
  ],
])('%s rules give the dates that rrule-temporal gives', async (_, rules) => {
  let found = 0;
  // The starts lie on both sides of 1970, before which the number of a day is negative.
  const property = fc.property(rules, fc.nat(1500), fc.nat(1500), (rule, startDay, laterDays) => {
    const startDate = addDays('1968-01-01', startDay);
    const first = addDays(startDate, 7 + laterDays);
    const last = addDays(first, 400);
    const rruleString = `DTSTART:${startDate.replaceAll('-', '')}T000000Z\nRRULE:${rule}`;
    // The library skips the days of a numbered week whose year lies outside the range that it is asked for.
    const expected = new RRuleTemporal({ rruleString, strict: true })
      .between(new Date(addDays(first, -7)), new Date(addDays(last, 7)), true)
      .map(({ epochMilliseconds }) => dateAt(epochMilliseconds))
      .filter((date) => date >= first && date <= last);
    found += expected.length;
    expect([...expand(parseRule(rule).pattern, startDate, { first, last })]).toEqual(expected);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
  expect(found).toBeGreaterThan(50);
});

test('a rule that never matches is tested only on the days of the years that the range touches', () => {
  const { pattern } = parseRule('FREQ=YEARLY;BYYEARDAY=366;BYMONTHDAY=13');
  let testedDays = 0;
  const months = { has: () => ++testedDays > 0 };
  const range = { first: '2027-06-01', last: '2028-05-31' };
  expect([...expand({ ...pattern, months }, '1900-01-01', range)]).toEqual([]);
  expect(testedDays).toBe(365 + 366);
});
