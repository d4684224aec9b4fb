import type { components } from '../../src/generated/schema.js';
import type { PushResponse } from '../../src/protocol/index.js';
import { mintId } from '../../src/protocol/index.js';
import { type Connection, check, connect, times } from './http.js';

export type Trip = components['schemas']['Trip'];

export interface Tenant {
  origin: string;
  token: string;
  listId: string;
  trips: { id: string; version: number; stageIds: string[] }[];
}

export const connectAs = ({ origin, token }: Pick<Tenant, 'origin' | 'token'>) =>
  connect(origin, `Bearer ${token}`);

export async function signUp(origin: string): Promise<Tenant> {
  const body = { tenantName: 'Benchmark', email: `${mintId()}@example.com`, password: mintId() };
  const { token } = await connect(origin).call<{ token: string }>({
    method: 'POST',
    path: '/signup',
    body,
    status: 201,
  });
  const list = await connectAs({ origin, token }).call<{ id: string }>({
    method: 'POST',
    path: '/lists',
    body: { name: 'Shopping' },
    status: 201,
  });
  return { origin, token, listId: list.id, trips: [] };
}

const route = times(21, (n) => ({
  lat: 47 + n * 0.2371,
  lon: -2 + Math.sin(n) * 0.1,
  ele: 100 + (n % 4) * 120,
}));

/** Stores trips of ten stages. */
export async function addTrips(tenant: Tenant, count: number): Promise<void> {
  let left = count;
  const fill = async (connection: Connection) => {
    while (left-- > 0) {
      const body = { title: `Tour ${left}`, route, startDate: '2030-06-01', endDate: '2030-06-10' };
      const { id, version, stages } = await connection.call<Trip>({
        method: 'POST',
        path: '/trips',
        body,
        status: 201,
      });
      check(stages.length === 10, 'a trip has ten stages');
      tenant.trips.push({ id, version, stageIds: stages.map((stage) => stage.id) });
    }
    await connection.close();
  };
  await Promise.all(times(32, () => fill(connectAs(tenant))));
}

export const newItem = (listId: string, n: number) => ({
  id: mintId(),
  listId,
  title: `Item number ${n}`,
  notes: 'From the market, if it is open',
});

export const pushSize = 500;

/** Enrols a device, and gives the function that pushes one batch of item creates from it. */
export async function itemPusher(tenant: Tenant, listId = tenant.listId, size = pushSize) {
  const { token } = await connectAs(tenant).call<{ token: string }>({
    method: 'POST',
    path: '/devices',
    body: { name: 'Benchmark' },
    status: 201,
  });
  const device = connectAs({ origin: tenant.origin, token });
  let seq = 0;
  return async () => {
    const queuedAt = new Date().toISOString();
    const mutations = times(size, () => ({
      seq: ++seq,
      id: mintId(),
      operationId: 'createItem',
      queuedAt,
      body: newItem(listId, seq),
    }));
    const { results } = await device.call<PushResponse>({
      method: 'POST',
      path: '/sync/push',
      body: { mutations },
      status: 200,
    });
    check(
      mutations.every(({ id }, n) => results[n]?.id === id && results[n]?.outcome === 'applied'),
      'every mutation is applied',
    );
    return size;
  };
}

export async function addItems(tenant: Tenant, count: number): Promise<void> {
  const push = await itemPusher(tenant);
  for (let stored = 0; stored < count; stored += pushSize) await push();
}
