import { expect } from 'vitest';
import { byId, cap, sum } from './invariants.js';
import { openingBalance } from './world.js';

const created = (table) => (state, write) => {
  expect(state.creators.has(write.id), 'G4: a create took an id that was taken').toBe(false);
  state.creators.set(write.id, write.deviceId);
  state[table][write.id] = { ...write.body };
};

/** What each write does to the tenant, and for what it may be refused. */
const model = {
  addItem: { apply: created('items'), refusals: [] },
  addContestedItem: { apply: created('items'), refusals: ['already_exists'] },
  addInvalidItem: {
    apply: () => expect.fail('An invalid write was applied.'),
    refusals: ['unknown_reference'],
  },
  editItem: {
    apply: ({ items }, { id, body }) => Object.assign(items[id], body),
    refusals: ['not_found', 'blocked'],
  },
  deleteItem: {
    apply: ({ items }, { id }) => delete items[id],
    refusals: ['blocked'],
    refusalsAfterLoss: ['not_found'],
  },
  addCustomer: { apply: created('customers'), refusals: [] },
  editCustomer: {
    apply({ customers }, { id, body, saw }) {
      expect(customers[id].name, 'G1: an edit replaced what its author had not seen').toBe(saw);
      customers[id].name = body.name;
    },
    refusals: ['version_mismatch', 'blocked'],
    refusalsAfterLoss: ['not_found'],
  },
  sell: { apply: created('sales'), refusals: [] },
  redeem: {
    apply({ cards, shortfalls }, { id, cardId, amount, offline }) {
      const card = cards[cardId];
      if (amount > card.balance) {
        expect(offline, 'G9: a card was overdrawn by a till that had not said yes').toBe(true);
        shortfalls.push(id);
      }
      card.balance = Math.max(0, card.balance - amount);
    },
    refusals: ['insufficient_balance', 'offline_cap_reached'],
  },
};

/** The writes that took effect, in the server's order. */
async function effectsIn(world) {
  const history = await world.history();
  const changes = history.map(({ mutationId, recordId }) => `${mutationId} ${recordId}`);
  expect(new Set(changes).size, 'G5: a write took effect twice').toBe(changes.length);
  const latest = new Map();
  return [...new Set(history.map(({ mutationId }) => mutationId))].map((id) => {
    const index = world.writes.findIndex(({ mutationId }) => mutationId === id);
    expect(index, 'G6: a write took effect that its device had declined').not.toBe(-1);
    const write = world.writes[index];
    expect(write.cancelled, 'G6: a cancelled write took effect').toBeUndefined();
    const message = write.wasLost
      ? 'G10: a lost write both took effect and was shown as refused'
      : 'G5: a write took effect, and its repeat was refused';
    expect(write.refusal ?? write.shownRefusal, message).toBeUndefined();
    expect(index, 'G5: writes took effect out of order').toBeGreaterThan(
      latest.get(write.deviceId) ?? -1,
    );
    latest.set(write.deviceId, index);
    return write;
  });
}

/** A write whose aim already held counts as applied, and changes nothing. */
const wasMoot = (state, { type, id, deviceId }) =>
  (type === 'deleteItem' && !state.items[id]) ||
  (type === 'addContestedItem' && state.creators.get(id) === deviceId);

/** The write is gone from its device, so that the device cannot send it again. */
const isGone = (world, write) =>
  write.discarded || write.inLostParcel || world.revoked.has(write.deviceId);

function fateOf(world, state, applied, write) {
  const { type, refusal, id, saw, deviceId, wasLost } = write;
  const lostOnRecord = world.writes.filter((other) => other.wasLost && other.id === id);
  if (applied.includes(write)) return wasLost ? 'applied again' : 'applied';
  if (write.cancelled) return 'cancelled';
  if (refusal) {
    const { refusals, refusalsAfterLoss = [] } = model[type];
    const causes = [...refusals, ...(lostOnRecord.length > 0 ? refusalsAfterLoss : [])];
    expect(causes, `G6: ${type} was refused without cause`).toContain(refusal);
    // The rival may be lost for good. And another device's lost edit comes back under a new version.
    const hadLostRival = lostOnRecord.some(
      (other) => other.deviceId !== deviceId || !applied.includes(other),
    );
    if (refusal === 'version_mismatch' && !hadLostRival)
      expect(state.customers[id].name, 'G1: a conflict without a rival edit').not.toBe(saw);
    return `refused as ${refusal}`;
  }
  if (write.discarded) return 'discarded';
  if (world.revoked.has(write.deviceId)) return 'lost to a revoke';
  if (write.inLostParcel) return 'counted as lost';
  if (wasLost && deviceId === 'REST') return 'lost, since no device kept it';
  // A delete that is first answered while its record is lost finds nothing, and counts as applied.
  if (
    type === 'deleteItem' &&
    !write.wasResent &&
    lostOnRecord.some(({ type }) => /^add/.test(type))
  )
    return 'moot (deleteItem)';
  const message = wasLost
    ? `G10: a lost ${type} neither came back nor was refused`
    : `G6: ${type} was neither applied nor refused`;
  expect(wasMoot(state, write), message).toBe(true);
  return `moot (${type})`;
}

/** The server's clock moves by seconds in a run, so all of a device's spending is in one window. */
async function checkAccounts(world, state, applied) {
  const reviews = (await world.served('review-items')).map(({ data }) => data);
  const shortfalls = reviews.flatMap(({ cardEntryId }) => cardEntryId ?? []);
  expect(shortfalls.sort(), 'G9: shortfalls and reviews differ').toEqual(state.shortfalls.sort());
  if (shortfalls.length > 0) world.reached('a shortfall was booked');
  const tookMoney = ({ type, offline, wasResent }) => offline || (type === 'redeem' && wasResent);
  for (const write of world.writes.filter(tookMoney)) {
    const { mutationId, deviceId, refusal, wasLost } = write;
    const booked = applied.filter((write) => write.flaggedUnsent && write.deviceId === deviceId);
    expect(sum(booked), 'G9: the server booked more than the cap').toBeLessThanOrEqual(cap.amount);
    if (!refusal || (wasLost && isGone(world, write))) continue;
    const own = reviews.filter((review) => review.mutationId === mutationId);
    expect(own, 'G9: money that a till took is neither booked nor up for review').toHaveLength(1);
  }
}

/** Once every queue has drained: replays the server's history on the model, and compares the two. */
export async function checkHistory(world) {
  const state = {
    items: {},
    sales: {},
    customers: byId(world.shops.map(({ customer }) => ({ id: customer.id, name: customer.name }))),
    cards: byId(world.shops.map(({ card }) => ({ id: card.id, balance: openingBalance }))),
    creators: new Map(),
    shortfalls: [],
  };
  const applied = await effectsIn(world);
  for (const write of applied) model[write.type].apply(state, write);
  for (const write of world.writes)
    world.reached(`a write was ${fateOf(world, state, applied, write)}`);
  for (const table of ['items', 'customers', 'sales', 'cards']) {
    const served = byId(await world.served(table));
    const label = `G4 to G6: the server's ${table} are not the model's`;
    expect(Object.keys(served).sort(), label).toEqual(Object.keys(state[table]).sort());
    expect(served, label).toMatchObject(state[table]);
  }
  await checkAccounts(world, state, applied);
}
