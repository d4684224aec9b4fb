import * as fc from 'fast-check';
import { hourMs } from '../offline/harness.js';

export const replicas = ['items', 'customers', 'sales', 'cards'];

/** Two tills of one shop, and one of another. Each has two tabs on one store. */
export const shopOfDevice = [0, 0, 1];

const oneOf = (...values) => fc.constantFrom(...values);
const weighted = (...choices) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const sometimes = (oneIn, arbitrary) =>
  weighted([oneIn - 1, fc.constant(undefined)], [1, arbitrary]);

/** Picks among whatever there is when the step runs. */
const pick = fc.nat(5);

/** Each fault strikes the first call of its kind in one sync. */
const fault = fc.record({
  on: weighted([6, oneOf('push')], [1, oneOf('contact')], [3, oneOf(...replicas)]),
  kind: oneOf(
    'loseResponse',
    'holdResponse',
    'loseRequest',
    'delayRequest',
    'duplicate',
    'portal',
    'tooLarge',
    'loseResponse',
  ),
});
const faults = fc.array(fault, { maxLength: 2 });

/** How many commits the storage takes in this step before it fails one. */
const diskFailsAfter = (most) => sometimes(10, fc.nat(most));

const step = (name, fields = {}) =>
  fc.record({ do: fc.constant(name), tab: fc.nat(1), ...fields }, { noNullPrototype: true });
const write = (name, fields) => step(name, { diskFailsAfter: diskFailsAfter(0), ...fields });

const anyStep = weighted(
  [8, write('addItem')],
  [6, write('addContestedItem', { pick: fc.nat(1) })],
  [2, write('addInvalidItem')],
  [10, write('editItem', { pick, field: oneOf('title', 'notes') })],
  [4, write('deleteItem', { pick })],
  [2, write('addCustomer')],
  [18, write('editCustomer', { pick, inOldForm: fc.boolean() })],
  [6, write('sell')],
  [16, step('redeem', { amount: oneOf(9000, 12_000, 500), faults: sometimes(2, faults) })],
  [4, step('cancel', { pick })],
  [2, step('dismiss', { pick })],
  [4, step('editOnServer', { pick })],
  [28, step('sync', { faults, diskFailsAfter: diskFailsAfter(4) })],
  [5, step('deliverLate')],
  [4, step('connect', { online: fc.boolean() })],
  [5, step('restart', { downMs: oneOf(0, 0, 0, 25 * hourMs) })],
  [5, step('wait', { ms: oneOf(3000, 40_000, 2 * hourMs, 13 * hourMs, 25 * hourMs) })],
  [4, step('setClock', { byMs: oneOf(-2 * hourMs, 2 * hourMs, -8760 * hourMs, 8760 * hourMs) })],
  [3, step('signOut', { discard: oneOf(false, false, true) })],
  [2, step('signIn', { user: fc.nat(1) })],
  [2, step('revoke')],
);

/** One device does a few things in a row, so that queues grow before another takes over. */
const turn = fc.record(
  {
    device: fc.nat(shopOfDevice.length - 1),
    steps: fc.array(anyStep, { maxLength: 10, size: 'max' }),
  },
  { noNullPrototype: true },
);

/** All that happens in one run, as plain data. */
export const scenario = fc.record(
  {
    turns: fc.array(turn, { maxLength: 50, size: 'max' }),
    /** It is rare because it takes as long as a hundred steps. */
    restartServerAt: sometimes(5, fc.nat(15)),
    /** `after` turns pass, then the standby lags for `lagTurns` turns, and then it takes over. */
    failovers: fc.array(
      fc.record(
        { after: fc.nat(5), lagTurns: fc.integer({ min: 1, max: 8 }) },
        { noNullPrototype: true },
      ),
      { maxLength: 3 },
    ),
  },
  { noNullPrototype: true },
);
