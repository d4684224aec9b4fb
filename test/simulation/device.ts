import { contract } from 'pawl/contract';
import { createOfflineClient, memoryStorage, StorageError } from 'pawl/offline';
import { follower, shippedEffects, virtualClock } from '../offline/harness.js';
import { createNetwork } from './network.js';
import { replicas } from './scenario.js';

/** The client that devices run, and the storage that each gets. */
export const inMemory = {
  createOfflineClient,
  StorageError,
  contract,
  effects: shippedEffects,
  createStorage: memoryStorage,
};

/** No tab leads and none hears of another's commit, so only steps act, and tabs are often behind. */
function createTab(world, device) {
  const network = createNetwork(world, device);
  const { createOfflineClient, contract, effects } = world.platform;
  const client = createOfflineClient({
    baseUrl: world.server.url,
    contract,
    effects,
    replicas,
    storage: device.storage,
    clock: device.clock,
    tabs: follower,
    fetch: network.fetch,
    onError: (error) => device.errors.push(error),
  });
  const tab = {
    client,
    /** A sync that waits for a held response, while later steps run. */
    stalled: undefined,
    /** Waits for the tab's work on the storage, and reads what the other tab has stored. */
    catchUp: () => client.dismiss('none').catch(ignoreStorageError),
    /** Gives whether it got through, or undefined if it is left waiting. */
    async sync(faults = []) {
      await tab.resume();
      const holding = new Promise((onHold) => Object.assign(network, { faults, onHold }));
      const syncing = client.sync().catch((error) => ignoreStorageError(error) ?? false);
      const done = await Promise.race([syncing, holding]);
      await network.quiet();
      network.faults = [];
      if (done === undefined) tab.stalled = syncing;
      return done;
    },
    async resume() {
      network.release();
      await tab.stalled;
      tab.stalled = undefined;
    },
  };
  return tab;
}

export function ignoreStorageError(error) {
  if (error.name !== 'StorageError') throw error;
}

/** One installation: a store, a clock and two tabs, with what the checks must remember of it. */
export function createDevice(world, shop) {
  const storage = world.platform.createStorage();
  const device = {
    shop,
    clock: virtualClock(),
    online: true,
    errors: [],
    /** Requests that their sender has given up on, and that may still arrive. */
    delayed: [],
    diskFailsAfter: undefined,
    /** Whoever signed in last, and the device that the server knows them as here. */
    user: 0,
    id: undefined,
    /** Why it has to be locked until the next sign-in. */
    lockDue: undefined,
    /** Time that the client can know to have passed since the server last answered a push. */
    unheardMs: 0,
    /** All time that has passed or that the clock was put forward by: the most that it may count. */
    forwardMs: 0,
    storage: {
      ...storage,
      async commit(expected, changes) {
        if (device.diskFailsAfter-- !== 0) return storage.commit(expected, changes);
        world.reached('a commit failed');
        device.diskHasFailed = true;
        throw new world.platform.StorageError('storage_unavailable', 'The disk failed.');
      },
    },
    async open() {
      device.tabs = [createTab(world, device), createTab(world, device)];
      for (const { client } of device.tabs) await client.open();
    },
    async close() {
      for (const { client } of device.tabs) await client.close();
      for (const tab of device.tabs) await tab.resume();
    },
    async catchUp() {
      for (const tab of device.tabs) await tab.catchUp();
    },
    async pass(ms) {
      device.forwardMs += ms;
      device.unheardMs += ms;
      device.clock.advance(ms);
      // These have timed out.
      if (ms > 30_000) for (const tab of device.tabs) await tab.stalled;
      await device.catchUp();
    },
  };
  return device;
}
