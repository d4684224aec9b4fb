import { violation } from 'pawl/protocol';

/** The days that a rule repeats. A part that the rule lacks is undefined. */
export interface Pattern {
  /** The rule without its COUNT or UNTIL. */
  text: string;
  frequency: 'DAILY' | 'WEEKLY' | 'MONTHLY' | 'YEARLY';
  interval: number;
  /** WKST. Weekdays are numbered from 0, which is Monday. */
  weekStart: number;
  /** BYDAY: for a weekday, which ones of a month or year. `1MO,-1MO,FR` has 1 and -1, and every Friday. */
  weekdays: ReadonlyMap<number, ReadonlySet<number> | 'every'> | undefined;
  monthDays: ReadonlySet<number> | undefined;
  yearDays: ReadonlySet<number> | undefined;
  weekNumbers: ReadonlySet<number> | undefined;
  months: ReadonlySet<number> | undefined;
  /** BYSETPOS. */
  positions: ReadonlySet<number> | undefined;
}

/** An RRULE, with its end taken apart from the pattern that it repeats. */
export interface Rule {
  pattern: Pattern;
  count: number | undefined;
  /** A date, or an instant in UTC. */
  until: string | undefined;
}

export const invalidRule = (detail: string) => violation('invalid_rrule', detail, '/rrule');

interface Part {
  accepts(value: string): boolean;
  expected: string;
}

const matching = (form: RegExp, expected: string): Part => ({
  accepts: (value) => form.test(value),
  expected,
});

const upTo = (most: number): Part => ({
  accepts: (value) => /^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= most,
  expected: `a number from 1 to ${most}`,
});

const fromEitherEnd = (most: number): Part => ({
  accepts: (value) => upTo(most).accepts(value.replace(/^[+-]/, '')),
  expected: `${upTo(most).expected} or -${most} to -1`,
});

const listOf = ({ accepts, expected }: Part): Part => ({
  accepts: (values) => values.split(',').every(accepts),
  expected: `a list, each ${expected}`,
});

const parts = new Map(
  Object.entries({
    FREQ: matching(
      /^(DAILY|WEEKLY|MONTHLY|YEARLY)$/,
      'DAILY, WEEKLY, MONTHLY or YEARLY: a series occurs at most once a day',
    ),
    INTERVAL: upTo(1000),
    COUNT: upTo(1000),
    UNTIL: matching(/^[1-9]\d{7}(T\d{6}Z)?$/, 'such as 20271231 or 20271231T225959Z'),
    BYDAY: listOf(
      matching(/^([+-]?(0?[1-9]|[1-4]\d|5[0-3]))?(MO|TU|WE|TH|FR|SA|SU)$/, 'such as MO or -1FR'),
    ),
    BYMONTHDAY: listOf(fromEitherEnd(31)),
    BYYEARDAY: listOf(fromEitherEnd(366)),
    BYWEEKNO: listOf(fromEitherEnd(53)),
    BYMONTH: listOf(upTo(12)),
    BYSETPOS: listOf(fromEitherEnd(366)),
    WKST: matching(/^(MO|TU|WE|TH|FR|SA|SU)$/, 'a weekday, such as MO'),
  }),
);

const weekdayNames = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

function parseWeekdays(list: string): Pattern['weekdays'] {
  const weekdays = new Map<number, Set<number> | 'every'>();
  for (const entry of list.split(',')) {
    const [weekday, nth] = [weekdayNames.indexOf(entry.slice(-2)), Number(entry.slice(0, -2))];
    const known = weekdays.get(weekday) ?? new Set();
    weekdays.set(weekday, nth === 0 || known === 'every' ? 'every' : known.add(nth));
  }
  return weekdays;
}

function patternOf(values: ReadonlyMap<string, string>): Pattern {
  const numbers = (name: string) =>
    values.has(name) ? new Set(values.get(name)?.split(',').map(Number)) : undefined;
  const repeated = [...values].filter(([name]) => name !== 'COUNT' && name !== 'UNTIL');
  const byDay = values.get('BYDAY');
  return {
    text: repeated.map((pair) => pair.join('=')).join(';'),
    frequency: values.get('FREQ') as Pattern['frequency'],
    interval: Number(values.get('INTERVAL') ?? 1),
    weekStart: weekdayNames.indexOf(values.get('WKST') ?? 'MO'),
    weekdays: byDay ? parseWeekdays(byDay) : undefined,
    monthDays: numbers('BYMONTHDAY'),
    yearDays: numbers('BYYEARDAY'),
    weekNumbers: numbers('BYWEEKNO'),
    months: numbers('BYMONTH'),
    positions: numbers('BYSETPOS'),
  };
}

/** Refuses the parts that may not stand together. All but the last are forbidden by RFC 5545. */
function checkCombination(values: ReadonlyMap<string, string>): void {
  const frequency = values.get('FREQ');
  if (!frequency) throw invalidRule('The rule needs a FREQ.');
  if (values.has('COUNT') && values.has('UNTIL')) {
    throw invalidRule('A rule may have COUNT or UNTIL, but not both.');
  }
  for (const name of ['BYWEEKNO', 'BYYEARDAY']) {
    if (values.has(name) && frequency !== 'YEARLY') throw invalidRule(`${name} needs FREQ=YEARLY.`);
  }
  if (values.has('BYMONTHDAY') && frequency === 'WEEKLY') {
    throw invalidRule('A rule with FREQ=WEEKLY cannot have BYMONTHDAY.');
  }
  const isByWeek = frequency === 'DAILY' || frequency === 'WEEKLY' || values.has('BYWEEKNO');
  if (isByWeek && /\d/.test(values.get('BYDAY') ?? '')) {
    throw invalidRule(
      'A numbered BYDAY, such as 2MO, needs FREQ=MONTHLY or YEARLY and no BYWEEKNO.',
    );
  }
  const byParts = [...values.keys()].filter((name) => name.startsWith('BY'));
  if (values.has('BYSETPOS') && byParts.length === 1) {
    throw invalidRule('BYSETPOS needs another part to pick from, such as BYDAY.');
  }
  // A numbered week can reach into the next year, where it is unclear which year the interval counts.
  if (values.has('BYWEEKNO') && Number(values.get('INTERVAL')) > 1) {
    throw invalidRule('A rule with BYWEEKNO must repeat every year.');
  }
}

export function parseRule(text: string): Rule {
  const values = new Map<string, string>();
  const bare = text
    .trim()
    .toUpperCase()
    .replace(/^RRULE:/, '');
  for (const pair of bare.split(';').filter(Boolean)) {
    const [name = '', ...rest] = pair.split('=');
    const [part, value] = [parts.get(name), rest.join('=')];
    if (!part) throw invalidRule(`A rule may have ${[...parts.keys()].join(', ')}, not ${name}.`);
    if (values.has(name)) throw invalidRule(`The rule has ${name} twice.`);
    if (!part.accepts(value)) throw invalidRule(`${name} must be ${part.expected}.`);
    values.set(name, value);
  }
  checkCombination(values);
  const [count, until] = [values.get('COUNT'), values.get('UNTIL')];
  return { pattern: patternOf(values), count: count ? Number(count) : undefined, until };
}

/** The text of a rule. `until` may have the separators of ISO 8601. */
export function formatRule({ pattern, count, until }: Rule): string {
  if (count) return `${pattern.text};COUNT=${count}`;
  return until ? `${pattern.text};UNTIL=${until.replace(/[-:]/g, '')}` : pattern.text;
}
