import { describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { itemsAt } from './household.js';

const server = useServer();

const choir = { title: 'Choir', startDate: '2027-03-04', timeZone: 'Europe/Paris' };

async function calendar(fields) {
  const owner = await server.tenant();
  const event = await owner.create('/events', { ...choir, ...fields });
  const between = (from, to) => itemsAt(owner, `/occurrences?from=${from}&to=${to}`);
  const year = () => between('2027-01-01T00:00:00Z', '2028-01-01T00:00:00Z');
  const slot = (date, what) => `/events/${event.id}/occurrences/${date}/${what}`;
  const dates = async () => (await year()).map(({ date }) => date.slice(5));
  return { owner, event, between, year, slot, dates };
}

describe('occurrences', () => {
  test('of all events come in order, and keep their local time', async () => {
    const rrule = 'FREQ=WEEKLY;INTERVAL=4;COUNT=2';
    const { owner, year } = await calendar({ startTime: '19:30', rrule });
    await owner.create('/events', { ...choir, title: 'Fair', startDate: '2027-03-28' });
    expect(await year()).toMatchObject([
      { title: 'Choir', startsAt: '2027-03-04T18:30:00.000Z', endsAt: '2027-03-04T19:30:00.000Z' },
      { allDay: true, startsAt: '2027-03-27T23:00:00.000Z', endsAt: '2027-03-28T22:00:00.000Z' },
      { title: 'Choir', startsAt: '2027-04-01T17:30:00.000Z' },
    ]);
  });

  test.each([
    [{ durationDays: 21 }, '2027-03-24T22:59:59Z', '2027-03-24T23:00:00Z'],
    [{ startTime: '23:00', durationMinutes: 5000 }, '2027-03-08T09:19:00Z', '2027-03-08T09:20:00Z'],
    [{ startTime: '09:00', durationMinutes: 0 }, '2027-03-04T08:00:00Z', '2027-03-04T08:00:01Z'],
  ])('of %j are in a range until they end', async (fields, inside, past) => {
    const { between } = await calendar(fields);
    expect(await between(inside, '2027-06-01T00:00:00Z')).toHaveLength(1);
    expect(await between(past, '2027-06-01T00:00:00Z')).toEqual([]);
  });

  test('of a series begun long ago are found', async () => {
    const { owner, dates } = await calendar({ startDate: '1931-07-09', rrule: 'FREQ=YEARLY' });
    const rrule = 'FREQ=DAILY;INTERVAL=200';
    await owner.create('/events', { ...choir, startDate: '1900-01-01', rrule });
    expect(await dates()).toEqual(['01-15', '07-09', '08-03']);
  });

  test('follow a patch of the rule', async () => {
    const { owner, event, dates } = await calendar({ rrule: 'FREQ=DAILY;COUNT=1' });
    await owner.patch(`/events/${event.id}`, { rrule: 'RRULE:FREQ=MONTHLY;UNTIL=20270504' });
    expect(await dates()).toEqual(['03-04', '04-04', '05-04']);
    await owner.patch(`/events/${event.id}`, { rrule: null });
    expect(await dates()).toEqual(['03-04']);
  });

  test('are refused past the limits of a range', async () => {
    const { owner } = await calendar();
    const daily = { ...choir, startDate: '2020-01-01', rrule: 'FREQ=DAILY' };
    const creates = Array(28).fill({ operationId: 'createEvent', body: daily });
    await (await owner.device()).push(...creates);
    const upTo = async (to) =>
      (await owner.get(`/occurrences?from=2027-01-01T00:00:00Z&to=${to}T00:00:00Z`)).body;
    expect((await upTo('2028-01-01')).code).toBe('too_many_occurrences');
    expect((await upTo('2028-02-01')).code).toBe('range_too_long');
    expect((await upTo('2026-12-01')).code).toBe('invalid_range');
    expect((await upTo('2027-01-10')).items).toHaveLength(280);
  });
});

test.each([
  ['FREQ=SECONDLY', 'at most once a day'],
  ['FREQ=DAILY;BYHOUR=1,2', 'not BYHOUR'],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30', 'no date within 8 years'],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=29;COUNT=1000', 'within 30 years'],
  ['FREQ=DAILY;COUNT=999999999', 'COUNT must be'],
  ['FREQ=DAILY;INTERVAL=0', 'INTERVAL must be'],
  ['FREQ=YEARLY;BYMONTH=13', 'BYMONTH must be'],
  ['FREQ=WEEKLY;BYDAY=2MO', 'BYDAY'],
  ['FREQ=YEARLY;BYWEEKNO=2;BYDAY=2MO', 'numbered BYDAY'],
  ['FREQ=MONTHLY;BYWEEKNO=2', 'BYWEEKNO needs FREQ=YEARLY'],
  ['FREQ=DAILY;BYYEARDAY=2', 'BYYEARDAY needs FREQ=YEARLY'],
  ['FREQ=WEEKLY;BYMONTHDAY=2', 'cannot have BYMONTHDAY'],
  ['FREQ=MONTHLY;BYSETPOS=2', 'BYSETPOS needs another part'],
  ['FREQ=YEARLY;BYYEARDAY=366;BYMONTHDAY=13;BYWEEKNO=1,52,53', 'no date within 8 years'],
  ['FREQ=DAILY;UNTIL=20270101', 'ends before'],
  ['FREQ=DAILY;UNTIL=20270431', 'day'],
  ['FREQ=DAILY;COUNT=2;UNTIL=20280101', 'not both'],
  ['FREQ=DAILY\nRDATE:20270101', 'FREQ must be'],
  ['COUNT=2', 'needs a FREQ'],
])('the rule %j is refused', async (rrule, cause) => {
  const { body } = await (await server.tenant()).post('/events', { ...choir, rrule });
  expect(body).toMatchObject({ code: 'invalid_rrule', detail: expect.stringContaining(cause) });
});

test('an unknown time zone is refused', async () => {
  const { owner, event } = await calendar();
  const { body } = await owner.patch(`/events/${event.id}`, { timeZone: 'Mars/Olympus' });
  expect(body).toMatchObject({ code: 'unknown_time_zone', errors: [{ pointer: '/timeZone' }] });
});

describe('a slot', () => {
  const weekly = { startTime: '19:30', rrule: 'FREQ=WEEKLY;COUNT=5' };

  test('stays cancelled when the time moves, until it is restored', async () => {
    const { owner, event, slot, dates } = await calendar(weekly);
    await owner.put(slot('2027-03-11', 'cancellation'));
    await owner.patch(`/events/${event.id}`, { startTime: '20:00' });
    expect(await dates()).toEqual(['03-04', '03-18', '03-25', '04-01']);
    await owner.delete(slot('2027-03-11', 'cancellation'));
    expect(await dates()).toHaveLength(5);
  });

  test('splits a series, with its count and cancellations', async () => {
    const cancelledDates = ['2027-03-11', '2027-03-25'];
    const { owner, slot, year } = await calendar({ ...weekly, cancelledDates });
    const { earlier, laterId } = (await owner.put(slot('2027-03-18', 'split'))).body;
    expect(earlier).toMatchObject({ rrule: 'FREQ=WEEKLY;COUNT=2', cancelledDates: ['2027-03-11'] });
    expect((await owner.patch(`/events/${laterId}`, { title: 'Band' })).body).toMatchObject({
      startDate: '2027-03-18',
      rrule: 'FREQ=WEEKLY;COUNT=3',
      cancelledDates: ['2027-03-25'],
    });
    expect((await year()).map(({ title, date }) => `${title} ${date}`)).toEqual([
      'Choir 2027-03-04',
      'Band 2027-03-18',
      'Band 2027-04-01',
    ]);
  });

  test('is split once, even if the later series is deleted or the earlier one extended', async () => {
    const { owner, event, slot, dates } = await calendar({ ...weekly, rrule: 'FREQ=WEEKLY' });
    const split = async () => (await owner.put(slot('2027-03-18', 'split'))).body;
    const first = await split();
    expect(first.earlier.rrule).toBe('FREQ=WEEKLY;UNTIL=20270317T225959Z');
    await owner.delete(`/events/${first.laterId}`);
    expect(await split()).toEqual(first);
    expect(await dates()).toEqual(['03-04', '03-11']);
    await owner.patch(`/events/${event.id}`, { rrule: 'FREQ=WEEKLY' });
    expect((await split()).code).toBe('already_split');
  });

  test.each([
    ['2027-03-05', 'cancellation', 'not_an_occurrence'],
    ['2027-04-08', 'cancellation', 'not_an_occurrence'],
    ['2027-02-25', 'split', 'not_an_occurrence'],
    ['2027-03-04', 'split', 'first_occurrence'],
  ])('on %s refuses a %s', async (date, what, code) => {
    const { owner, slot } = await calendar(weekly);
    expect((await owner.put(slot(date, what))).body.code).toBe(code);
  });
});
