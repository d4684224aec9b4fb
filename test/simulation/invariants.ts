import { contract } from 'pawl/contract';
import { expect } from 'vitest';
import { hourMs, rawStores } from '../offline/harness.js';
import { replicas } from './scenario.js';
import { marker } from './world.js';

export const { cap } = contract.operations.redeemCard;
export const sum = (writes) => writes.reduce((total, { amount }) => total + amount, 0);
export const byId = (rows) => Object.fromEntries(rows.map((row) => [row.id, row]));

const limitMs = 24 * hourMs;
/** More than a run takes. The client counts that time too, since it follows the server. */
const realMs = 5 * 60_000;
const inScope = ({ shop }, { legalEntityId = shop.legalEntityId }) =>
  legalEntityId === shop.legalEntityId;

/** After a sync that got through, with nothing else going on. */
export async function checkReplicas(world, device, client, startedMs) {
  expect(client.pending(), 'G6: a whole sync left a write queued').toEqual([]);
  for (const replica of replicas) {
    const served = (await world.served(replica)).filter((row) => inScope(device, row));
    const { rows, asOf, pending } = client.query(replica);
    expect(byId(rows), `G7: the replica ${replica} differs from the server`).toEqual(byId(served));
    expect(pending, 'G7: a settled write is still laid over its replica').toBe(false);
    // The database may be on another machine, with a clock of its own.
    const offByMs = Math.max(startedMs - Date.parse(asOf), Date.parse(asOf) - Date.now());
    expect(offByMs, 'G7: asOf is not the time of the refresh').toBeLessThan(1000);
  }
  world.reached('a replica was compared');
}

/** After a device has said yes by itself. */
export function checkCap(world, { deviceId, forwardMs }) {
  const allowed = world.writes.filter(
    (write) =>
      write.offline &&
      write.deviceId === deviceId &&
      !write.discarded &&
      !write.inLostParcel &&
      forwardMs - write.forwardMs < cap.windowMs - realMs,
  );
  expect(sum(allowed), 'G9: a device allowed more than its cap').toBeLessThanOrEqual(cap.amount);
  expect(allowed.length, 'G9: a device allowed too many').toBeLessThanOrEqual(cap.count);
}

/** After a sign-in that found a parcel whose key the database has lost. */
export function checkLostParcel(world, device, client) {
  const writes = world.writes.filter(({ deviceId }) => deviceId === device.id);
  for (const write of writes) write.inLostParcel = true;
  const lost = writes.filter(
    (write) => !write.cancelled && !write.discarded && !write.shownRefusal,
  );
  if (lost.length > 0) world.reached('a parcel was lost');
  // A wipe that cannot store the count goes ahead without it.
  const counts = [lost.length, ...(device.diskHasFailed ? ['unknown'] : [])];
  expect(counts, 'G10: the app is not told how many writes are lost').toContain(
    client.status().lost,
  );
}

/** After every step. */
export async function checkDevice(world, device) {
  expect(device.errors).toEqual([]);
  if (device.unheardMs >= limitMs) device.lockDue ??= 'offline_limit';
  if (device.lockDue) await device.catchUp();
  const { outbox, cache, secrets, meta } = await rawStores(device.storage);
  const readable = [...outbox, ...cache, ...secrets, ...meta]
    .flat()
    .filter((part) => !(part instanceof CryptoKey) && Buffer.from(part).includes(marker));
  expect(readable, 'G8: the stores hold plaintext').toEqual([]);
  if (device.lockDue) {
    expect([...cache, ...secrets], `G8: not wiped, though ${device.lockDue}`).toEqual([]);
    world.reached(`a device locked: ${device.lockDue}`);
  }
  for (const { client } of device.tabs) {
    const { state, lockReason, identity } = client.status();
    const rows = replicas.flatMap((replica) => client.query(replica).rows);
    const queued = [...client.pending(), ...client.refused()];
    if (device.lockDue) expect(state, `G8: open, though ${device.lockDue}`).toBe('locked');
    if (state === 'locked') expect([...rows, ...queued], 'G8: shown while locked').toEqual([]);
    // A wipe that cannot store its reason goes ahead without it.
    if (!device.diskHasFailed)
      expect(lockReason, 'G6: the client lost its store').not.toBe('storage_lost');
    for (const { mutationId, problem } of client.refused()) {
      const write = world.writes.find((write) => write.mutationId === mutationId) ?? {};
      write.shownRefusal ??= problem.code;
      expect(problem.code, 'G10: a refusal was shown anew').toBe(write.shownRefusal);
    }
    const outside = rows.filter((row) => !inScope(device, row));
    expect(outside, 'G7: rows from outside the scope').toEqual([]);
    const others = world.writes.filter(({ deviceId }) => deviceId !== identity?.deviceId);
    const otherIds = new Set(others.map(({ mutationId }) => mutationId));
    const foreign = queued.filter(({ mutationId }) => otherIds.has(mutationId));
    expect(foreign, "G8: another user's write is shown").toEqual([]);
  }
}
