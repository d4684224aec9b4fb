import { v7 } from 'uuid';
import { shippedApi } from '../../src/api.js';
import { openShop } from '../retail/shop.js';
import { createDevice } from './device.js';
import { shopOfDevice } from './scenario.js';

/** Every text that a step writes has this in it, so that it can be looked for in the stores. */
export const marker = 'plaintext';

export const openingBalance = 25_000;

/** The shipped API, but a till keeps its user's lists, so that one queue mixes all kinds of write. */
export async function simulatedApi(settings) {
  const api = await shippedApi(settings);
  return { ...api, contract: { ...api.contract, 'x-device-scopes': undefined } };
}

async function stockedShop(owner) {
  const shop = await openShop(owner);
  const customer = await shop.add('/customers', { name: `${marker} customer` });
  return { ...shop, customer, card: await shop.issue(openingBalance) };
}

/** A new tenant with two users, a list, two shops and three devices that nobody has signed in to. */
export async function createWorld(server, reached, platform) {
  // Through `on`, it follows the server to its port after a restart.
  const owner = (await server.tenant()).on(server);
  let labels = 0;
  const world = {
    server,
    reached,
    platform,
    owner,
    users: [owner, await owner.colleague('admin')],
    list: await owner.create('/lists', { name: 'Groceries' }),
    shops: [await stockedShop(owner), await stockedShop(owner)],
    /** Ids that any device may try to create, any number of times. */
    contestedIds: [v7(), v7()],
    /** Every write that an app was told is accepted, in the order of the calls. */
    writes: [],
    revoked: new Set(),
    /** The ids of the devices whose enrolment the database has lost. */
    forgotten: new Set(),
    /** A text that no other write has, so that a value tells which write left it. */
    label: () => `${marker} ${++labels}`,
    /** A replica's rows as REST serves them now. */
    async served(replica) {
      const response = await fetch(`${server.url}/${replica}?limit=1000`, {
        headers: { authorization: `Bearer ${owner.token}` },
      });
      return (await response.json()).items;
    },
  };
  const [{ last }] = await server.sql(
    'select coalesce(max(id), 0)::float8 as last from pawl.trail where tenant_id = $1::uuid',
    owner.tenantId,
  );
  /** What the server has changed since the world was made, in order: a row for each record. */
  world.history = () =>
    server.sql(
      `select correlation_id as "mutationId", record_id as "recordId" from pawl.trail
        where tenant_id = $1::uuid and id > $2::bigint and operation not like '%Device'
        and operation <> 'signOut' order by id`,
      owner.tenantId,
      last,
    );
  world.devices = shopOfDevice.map((shop) => createDevice(world, world.shops[shop]));
  for (const device of world.devices) await device.open();
  return world;
}
