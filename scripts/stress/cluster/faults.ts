import { v7 } from 'uuid';
import { deviceCount, exampleCreator, times } from '../records.js';
import type { Wire } from '../wire.js';
import type { Failover, Switchover } from './check.js';
import type { Member } from './configs.js';
import type { Fleet } from './fleet.js';
import type { ClusterStand } from './stand.js';
import { until } from './until.js';

const probeEveryMs = 100;

/** Each fault ends only when writes flow again, so a slow machine takes longer but tests the same. */
export async function createFaults(stand: ClusterStand, fleet: Fleet, wire: Wire) {
  const { patroni, token } = stand;
  const { devices, writes, traffic } = fleet;
  // Plain REST writes stay out of the history, because nothing sends them again if they are lost.
  const createByRest = exampleCreator(wire, token, []);
  const probePath = `/items/${await createByRest('/items')}`;
  const flowing = () => fleet.acknowledged(deviceCount);

  /**
   * The time from the new primary accepting writes until Pawl acknowledges one. Devices back off
   * during an outage, so a REST caller that keeps trying measures it.
   */
  async function timeResumption(changePrimary: () => Promise<Member>) {
    const startMs = Date.now();
    const acknowledgedAtMs: number[] = [];
    const probe = async () => {
      const call = { token, method: 'PATCH', path: probePath, body: { title: v7() } } as const;
      if ((await wire.attempt(call))?.status === 200) acknowledgedAtMs.push(Date.now());
    };
    const probes: Promise<void>[] = [];
    const timer = setInterval(() => probes.push(probe()), probeEveryMs);
    try {
      const writableMs = await patroni.writableSinceMs(await changePrimary(), startMs);
      const first = () => acknowledgedAtMs.find((atMs) => atMs > writableMs);
      return (await until('Pawl acknowledges a write', first)) - writableMs;
    } finally {
      clearInterval(timer);
      await Promise.all(probes);
    }
  }

  /** Gives the number of kills. */
  const killServers = () =>
    fleet.whileWriting(async () => {
      for (const index of stand.origins.keys()) {
        await flowing();
        await stand.killServer(index);
        await stand.startServer(index);
      }
      await flowing();
      return stand.origins.length;
    });

  async function switchOver(): Promise<Switchover> {
    const [from, fills] = [writes.length, traffic.fills];
    // Half of the devices are offline throughout, so that their edits are surely queued across it.
    const offline = devices.filter((_, index) => index % 4 < 2);
    for (const { network, editOwnCustomer } of offline) {
      network.connected = false;
      await editOwnCustomer();
    }
    const resumedMs = await fleet.whileWriting(async () => {
      await flowing();
      const ms = await timeResumption(patroni.switchOver);
      for (const { network } of offline) network.connected = true;
      await flowing();
      return ms;
    });
    const made = writes.slice(from);
    const uncontested = made.filter(
      ({ device, recordId }) => recordId === devices[device]?.ownCustomerId,
    );
    return {
      resumedMs,
      refills: traffic.fills - fills,
      writes: made.map(({ id }) => id),
      uncontestedEdits: uncontested.map(({ id }) => id),
    };
  }

  async function failOver(): Promise<Failover> {
    const [from, fills] = [writes.length, traffic.fills];
    const { resumedMs, doomedRows } = await fleet.whileWriting(async () => {
      await flowing();
      const { killPrimary, promoted, rejoin } = await patroni.stallStandbys();
      // These rows never come back, so a device that keeps one has a phantom row.
      const doomedRows = await times(5, () => createByRest('/items'));
      await fleet.acknowledged(2 * deviceCount);
      await until('half of the devices hold the rows that will be lost', () => {
        const holders = devices.filter(({ client }) =>
          doomedRows.every((id) => client.get('items', id).data),
        );
        return holders.length >= deviceCount / 2;
      });
      await killPrimary();
      const resumedMs = await timeResumption(promoted);
      rejoin();
      await flowing();
      return { resumedMs, doomedRows };
    });
    await patroni.caughtUp();
    const made = writes.slice(from).map(({ id }) => id);
    return { resumedMs, refills: traffic.fills - fills, writes: made, doomedRows };
  }

  return { killServers, switchOver, failOver };
}
