import { setTimeout as sleep } from 'node:timers/promises';
import type { Write } from '../history.js';
import { seeded } from '../random.js';
import { deviceCount, exampleCreator, listNames, readList, setUp, times } from '../records.js';
import type { Wire } from '../wire.js';
import { compareReplica, type DeviceWrite, type RowFinding } from './check.js';
import { createDevice, type Device } from './device.js';
import { createNetwork, type Traffic } from './network.js';
import type { ClusterStand } from './stand.js';
import { until } from './until.js';

const longestPauseMs = 3000;

export type Fleet = Awaited<ReturnType<typeof createFleet>>;

/** All devices, which write only inside `whileWriting`. */
export async function createFleet({ origins, token }: ClusterStand, wire: Wire, seed: string) {
  const creates: Write[] = [];
  const shared = await setUp(wire, token, creates);
  const create = exampleCreator(wire, token, creates);
  const ownCustomerIds = await times(deviceCount, () => create('/customers'));
  const authors = new Map(creates.map(({ id, recordId }) => [recordId, id]));
  const writes: DeviceWrite[] = [];
  const traffic: Traffic = { fills: 0, serverErrors: 0 };
  const errors: unknown[] = [];
  const compared = { replicas: 0, rows: 0, findings: [] as RowFinding[] };
  const pauses = seeded(`${seed} pauses`);
  const devices = ownCustomerIds.map((ownCustomerId, index) =>
    createDevice({
      index,
      baseUrl: origins[0] as string,
      network: createNetwork(origins, index, traffic),
      random: seeded(`${seed} ${index}`),
      shared,
      ownCustomerId,
      authors,
      writes,
      onError: (error) => errors.push(error),
    }),
  );

  const onAll = (work: (device: Device) => Promise<unknown>) => Promise.all(devices.map(work));
  const syncAll = () =>
    onAll(({ client }) =>
      until('a device has synced', async () => (await client.sync()) && !client.status().pending),
    );

  async function signIn() {
    await onAll(async ({ client }) => {
      const { error } = await client.signIn({ getToken: () => token });
      if (error) throw new Error(`A device could not sign in: ${JSON.stringify(error)}`);
    });
    await syncAll();
  }

  async function compareReplicas() {
    for (const name of listNames) {
      const served = await readList(wire, token, name);
      for (const [device, { client }] of devices.entries()) {
        const { rows } = client.query(name);
        compared.replicas++;
        compared.rows += rows.length;
        for (const finding of compareReplica(rows, served))
          compared.findings.push({ ...finding, device, replica: name });
      }
    }
  }

  /**
   * Lets the devices write during `work`, and then sync. The replicas are compared each time,
   * because a later reset would repair what this fault has left.
   */
  async function whileWriting<T>(work: () => Promise<T>): Promise<T> {
    const stop = new AbortController();
    const pause = () =>
      sleep(pauses.below(longestPauseMs), true, { signal: stop.signal }).catch(() => false);
    const writing = onAll(async ({ act }) => {
      while (await pause()) await act();
    });
    const [result] = await Promise.all([work().finally(() => stop.abort()), writing]);
    // The first round sends every queue, and the second fetches what the others have sent.
    await syncAll();
    await syncAll();
    if (errors.length > 0) throw new AggregateError(errors, 'A client reported an error.');
    await compareReplicas();
    return result;
  }

  /** Waits until `count` of the writes that are made from now on have been acknowledged. */
  async function acknowledged(count: number) {
    const from = writes.length;
    await until(
      `${count} more writes are acknowledged`,
      () => writes.slice(from).filter((write) => write.acknowledgedAtMs).length >= count,
    );
  }

  return {
    devices,
    shared,
    creates,
    writes,
    traffic,
    compared,
    signIn,
    whileWriting,
    acknowledged,
    close: () => onAll(({ client }) => client.close()),
  };
}
