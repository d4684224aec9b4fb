import { laggingStandby } from '../support/lost-commits.js';

async function idsIn({ server, owner }, table) {
  const text = `select id from pawl.${table} where tenant_id = $1::uuid`;
  return (await server.sql(text, owner.tenantId)).map(({ id }) => id);
}

/** The ids of the committed writes. A write by REST has no outcome, only its trail. */
async function committed(world) {
  const trail = (await world.history()).map(({ mutationId }) => mutationId);
  return new Set([...trail, ...(await idsIn(world, 'outcomes'))]);
}

/** From now on the standby replays nothing. */
export async function startLag(world) {
  world.standby = await laggingStandby(world.server, world.owner.tenantId);
  for (const device of world.devices) device.hasNewToken = false;
}

/** The standby takes over, and all that was committed since `startLag` is lost. */
export async function failOver(world) {
  const [writes, enrolled] = [await committed(world), new Set(await idsIn(world, 'devices'))];
  await world.standby();
  const lost = writes.difference(await committed(world));
  for (const write of world.writes) write.wasLost ||= lost.has(write.mutationId);
  for (const id of enrolled.difference(new Set(await idsIn(world, 'devices'))))
    world.forgotten.add(id);
  for (const device of world.devices) {
    // A request that is still on its way dies with its connection.
    device.delayed.length = 0;
    device.isTokenLost ||= device.hasNewToken;
  }
  world.reached('the database lost commits');
}
