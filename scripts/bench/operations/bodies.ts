import { addDays, mintId } from '../../../src/protocol/index.js';
import { propertiesOf } from '../../../src/server/contract/document.js';
import type { Operation } from '../../../src/server/contract/operations.js';
import { gpxOf, ride } from '../corners/ride.js';
import { times } from '../http.js';
import type { Values } from './rest.js';
import { named } from './spec.js';

type Changes = Record<string, (example: Values) => Values>;

const [shortRide, longRide] = [ride(200).slice(0, 9), ride(20_000)];
const [shortGpx, longGpx] = [gpxOf(shortRide), gpxOf(longRide)];
const newEmail = () => ({ email: `${mintId()}@example.com` });

/** What an example lacks to be sent many times, or to suit the other examples. */
const repeatable: Changes = {
  signUp: newEmail,
  createUser: newEmail,
  createCard: () => ({ code: mintId().slice(-12) }),
  createTrip: () => ({ route: shortRide }),
  createEvent: () => ({ startDate: '2027-01-05', rrule: 'FREQ=WEEKLY;BYDAY=TU' }),
};

const enlarged: Changes = {
  createTrip: () => ({ route: longRide, startDate: '2030-04-01', endDate: '2030-07-09' }),
  createEvent: () => ({
    startDate: '2027-01-05',
    rrule: 'FREQ=WEEKLY;BYDAY=TU;COUNT=1000',
    cancelledDates: times(900, (n) => addDays('2028-01-04', 7 * n)),
  }),
  createMeal: () => ({ ingredients: times(100, (n) => ({ name: `Spice ${n}`, quantity: '1 g' })) }),
  createSale: ({ lines, total }) => ({
    lines: times(200, () => (lines as Values[])[0]),
    total: 200 * Number(total),
  }),
  createReturn: ({ amount }) => ({
    lines: times(200, (line) => ({ line, quantity: 1 })),
    amount: 200 * Number(amount),
  }),
};

function longestNotes({ body }: Operation): Values {
  const length = propertiesOf(body?.json).notes?.maxLength;
  return length ? { notes: ''.padEnd(Number(length), `${mintId()} `) } : {};
}

/** The operation's example, with a new id if it takes one. A large one is near the spec's limits. */
export function bodyOf(operation: Operation, large: boolean): Values | Buffer | undefined {
  const { id, body, newIdField } = operation;
  if (id === 'importTrip') return large ? longGpx : shortGpx;
  const example = body?.example as Values | undefined;
  return (
    example && {
      ...example,
      ...(newIdField && { [newIdField]: mintId() }),
      ...repeatable[id]?.(example),
      ...(large && { ...longestNotes(operation), ...enlarged[id]?.(example) }),
    }
  );
}

/** It raises a review item. */
export function underpricedSale(): Values {
  const sale = bodyOf(named('createSale'), false) as Values & { lines: Values[] };
  const line = { ...sale.lines[0], unitPrice: 300, tax: 100, total: 600 };
  return { ...sale, lines: [line], total: line.total };
}
