import { v7 } from 'uuid';
import { expect } from 'vitest';
import { ignoreStorageError } from './device.js';
import { checkCap } from './invariants.js';
import { marker } from './world.js';

export const chosen = (rows, pick) => rows[pick % rows.length];
const shown = ({ client }, replica, pick) => chosen(client.query(replica).rows, pick);

/** Makes a call, and notes the write if the app is told that it is queued. */
async function note({ world, device, client }, facts, call) {
  const deviceId = client.status().identity?.deviceId;
  const result = await call().catch(ignoreStorageError);
  if (result?.error) world.reached(`a device answered ${result.error.code}`);
  if (!result?.mutationId) return undefined;
  expect(device.lockDue, 'G8: a locked device took a write').toBeUndefined();
  const { id, mutationId, offline } = result;
  const write = { ...facts, id, mutationId, offline, deviceId, forwardMs: device.forwardMs };
  world.writes.push(write);
  return write;
}

const create = (actor, type, path, body) =>
  note(actor, { type, body }, () => actor.client.POST(path, { body }));

const addItem = (actor, type, fields) =>
  create(actor, type, '/items', { listId: actor.world.list.id, ...fields });

function onItem(actor, pick, type, method, body) {
  const itemId = shown(actor, 'items', pick)?.id;
  const options = { params: { path: { itemId } }, body };
  return (
    itemId && note(actor, { type, body }, () => actor.client[method]('/items/{itemId}', options))
  );
}

/** The steps that write. Each gets `{ world, device, tab, client }` and its own data. */
export const writeSteps = {
  addItem: (actor) => addItem(actor, 'addItem', { title: actor.world.label() }),

  /** Its fault is one that only the server can find. */
  addInvalidItem: (actor) =>
    addItem(actor, 'addInvalidItem', { title: 'Astray', assigneeId: v7() }),

  /** A device always gives it the same title, so its second try is a repeat and another's a rival. */
  addContestedItem: (actor, { pick }) =>
    addItem(actor, 'addContestedItem', {
      id: actor.world.contestedIds[pick],
      title: `${marker} of device ${actor.world.devices.indexOf(actor.device)}`,
    }),

  editItem: (actor, { pick, field }) =>
    onItem(actor, pick, 'editItem', 'PATCH', { [field]: actor.world.label() }),

  deleteItem: (actor, { pick }) => onItem(actor, pick, 'deleteItem', 'DELETE'),

  addCustomer: (actor) =>
    create(actor, 'addCustomer', '/customers', {
      legalEntityId: actor.device.shop.legalEntityId,
      name: actor.world.label(),
    }),

  /** An old form is one that was opened right after the tab's last edit. */
  async editCustomer(actor, { pick, inOldForm }) {
    const { world, device, tab, client } = actor;
    const isOld = inOldForm && tab.form?.deviceId === device.id;
    const row = isOld ? tab.form.row : shown(actor, 'customers', pick);
    // For a record that it no longer holds, the client would wait for the server.
    if (!row || !client.get('customers', row.id).data) return;
    const body = { name: world.label() };
    const params = { path: { customerId: row.id }, header: { 'If-Match': client.tagOf(row) } };
    await note(actor, { type: 'editCustomer', body, saw: row.name }, () =>
      client.PATCH('/customers/{customerId}', { params, body }),
    );
    const { data } = client.get('customers', row.id);
    tab.form = data && { row: data, deviceId: client.status().identity.deviceId };
  },

  sell: (actor) => create(actor, 'sell', '/sales', actor.device.shop.saleBody()),

  /** With `faults` the tab syncs while the till waits for its verdict. */
  async redeem(actor, { amount, faults }) {
    const { world, device, tab, client } = actor;
    const cardId = device.shop.card.id;
    const redeeming = note(actor, { type: 'redeem', cardId, amount }, () =>
      client.POST('/cards/{cardId}/redemptions', {
        params: { path: { cardId } },
        body: { amount },
      }),
    );
    await tab.catchUp();
    if (faults) await tab.sync(faults);
    await device.pass(5000);
    const write = await redeeming;
    if (!write?.offline) return;
    const queued = client.pending().find(({ mutationId }) => mutationId === write.mutationId);
    write.flaggedUnsent = queued?.sent === false;
    world.reached(`a redemption was allowed ${write.flaggedUnsent ? 'offline' : 'in doubt'}`);
    checkCap(world, write);
  },

  /** Somebody edits a customer over REST. */
  async editOnServer({ world }, { pick }) {
    const { id, name, version } = chosen(await world.served('customers'), pick);
    const [mutationId, body] = [v7(), { name: world.label() }];
    const headers = { 'x-correlation-id': mutationId };
    const { status } = await world.owner.patch(`/customers/${id}`, body, { version, headers });
    expect(status).toBe(200);
    world.writes.push({ type: 'editCustomer', id, mutationId, body, saw: name, deviceId: 'REST' });
  },
};
