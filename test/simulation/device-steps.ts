import { expect } from 'vitest';
import { rawStores } from '../offline/harness.js';
import { checkLostParcel, checkReplicas } from './invariants.js';
import { chosen } from './write-steps.js';

const writeOf = (world, id) => world.writes.find(({ mutationId }) => mutationId === id);

export async function signIn({ world, device, tab }, user) {
  await tab.catchUp();
  const openId = tab.client.status().identity?.deviceId;
  const { outbox } = await rawStores(device.storage);
  const hadOutbox = (id) => outbox.some(([key]) => key.startsWith(id));
  const { data, revoked, error } = await tab.client.signIn({
    getToken: () => world.users[user].token,
    device: { scope: { legalEntityId: device.shop.legalEntityId } },
  });
  if (!device.online) return expect(error.code).toBe('offline_unavailable');
  expect(error).toBeUndefined();
  if (device.lockDue && tab.client.pending().length > 0) world.reached('a parcel was opened');
  if (revoked) world.reached('a revoked device was replaced');
  if (user !== device.user) world.reached('another user signed in');
  Object.assign(device, { user, id: data.deviceId, lockDue: undefined });
  Object.assign(device, { hasNewToken: true, isTokenLost: false });
  // The database has lost this device's revoke. If the device had heard of it, its outbox is gone.
  if (world.revoked.has(device.id)) {
    world.reached('a revoke was lost');
    if (!hadOutbox(device.id))
      for (const write of world.writes) write.discarded ||= write.deviceId === device.id;
  }
  if (world.forgotten.delete(device.id)) {
    if (openId === device.id) world.reached('an open device was enrolled anew');
    else checkLostParcel(world, device, tab.client);
  }
  await device.catchUp();
}

/** The steps that sync, and all that can happen to a device. */
export const deviceSteps = {
  async sync({ world, device, tab, client }, { faults, diskFailsAfter }) {
    await tab.resume();
    await tab.catchUp();
    const [wasOpen, startedMs] = [client.status().state !== 'locked', Date.now()];
    if (await tab.sync(faults)) return checkReplicas(world, device, client, startedMs);
    if (!wasOpen || !device.online || faults.length > 0 || diskFailsAfter !== undefined) return;
    if (device.isTokenLost) return expect(client.status().state).toBe('sign_in_needed');
    expect(world.revoked.has(device.id), 'G6: a sync without a fault got stuck').toBe(true);
    device.lockDue = 'revoked';
    const { outbox } = await rawStores(device.storage);
    const left = outbox.filter(([key]) => key.startsWith(device.id));
    expect(left, 'G8: a revoked device kept its outbox').toEqual([]);
  },

  async deliverLate({ world, device }) {
    for (const deliver of device.delayed.splice(0)) {
      await deliver();
      world.reached('a request arrived late');
    }
    for (const tab of device.tabs) await tab.resume();
  },

  async cancel({ world, client }, { pick }) {
    const id = chosen(client.pending(), pick)?.mutationId;
    if (id && (await client.cancel(id))) writeOf(world, id).cancelled = true;
  },

  async dismiss({ world, client }, { pick }) {
    const { mutationId, problem } = chosen(client.refused(), pick) ?? {};
    if (problem && (await client.dismiss(mutationId)))
      writeOf(world, mutationId).refusal = problem.code;
  },

  connect: ({ device }, { online }) => Object.assign(device, { online }),

  async restart({ world, device, client }, { downMs }) {
    if (client.pending().some(({ sent }) => sent)) world.reached('a client restarted in doubt');
    await device.close();
    device.clock.advance(downMs);
    device.forwardMs += downMs;
    // A closed app has only the wall clock to count by.
    if (!device.wasTurnedBack) device.unheardMs += downMs;
    await device.open();
  },

  wait: ({ device }, { ms }) => device.pass(ms),

  setClock({ world, device }, { byMs }) {
    device.clock.wall += byMs;
    device.forwardMs += Math.max(0, byMs);
    device.wasTurnedBack ||= byMs < 0;
    world.reached(`a clock jumped ${byMs < 0 ? 'back' : 'ahead'}`);
  },

  async signOut({ world, device, tab, client }, { discard }) {
    await tab.catchUp();
    if (discard && client.status().state !== 'locked')
      for (const write of world.writes) write.discarded ||= write.deviceId === device.id;
    await client.signOut({ discard });
    device.lockDue ??= 'signed_out';
  },

  signIn: (actor, { user }) => signIn(actor, user),

  async revoke({ world, device }) {
    const { status } = await world.owner.post(`/devices/${device.id}/revoke`);
    if (status === 404 && device.isTokenLost) return;
    expect(status).toBeLessThan(300);
    world.revoked.add(device.id);
  },
};
