import { v7 } from 'uuid';
import { shippedApi } from '../../src/api.js';
import type { components } from '../../src/generated/schema.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import type { Fields, History, Row, TrailEntry, Write } from './history.js';
import type { Wire } from './wire.js';

/** The records that all devices share. */
export interface Shared {
  listId: string;
  customerIds: string[];
  itemIds: string[];
  sale: components['schemas']['NewSale'];
}

export const deviceCount = 50;

/** The lists that the devices write to. Each is served at `/NAME`, and is the replica NAME. */
export const listNames = ['customers', 'items', 'sales'] as const;

export const times = <T>(count: number, make: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

const examples = new Map(
  operationsOf(shippedApi({}).contract).map(({ path, method, body }) => [
    `${method.toUpperCase()} ${path}`,
    body?.example as Fields | undefined,
  ]),
);
const exampleOf = (path: string) => examples.get(`POST ${path}`);

/** Gives a function that stores the contract's example under a new id, and records that write. */
export const exampleCreator =
  (wire: Wire, token: string, writes: Write[]) => async (path: '/customers' | '/items') => {
    const [id, recordId] = [v7(), v7()];
    const body = { ...exampleOf(path), id: recordId };
    const headers = { 'x-correlation-id': id };
    // A 409 says that an attempt whose answer was lost has been applied.
    await wire.insist({ token, method: 'POST', path, body, headers }, [201, 409]);
    writes.push({ id, recordId, device: -1, fields: {}, outcome: 'applied' });
    return recordId;
  };

/** Few shared records, so that devices collide on them. The first start has stored the samples. */
export async function setUp(wire: Wire, token: string, writes: Write[]): Promise<Shared> {
  const create = exampleCreator(wire, token, writes);
  return {
    listId: exampleOf('/items')?.listId as string,
    customerIds: await times(10, () => create('/customers')),
    itemIds: await times(10, () => create('/items')),
    sale: exampleOf('/sales') as Shared['sale'],
  };
}

export async function readList<T = Row>(wire: Wire, token: string, name: string) {
  const rows: T[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const call = { token, path: `/${name}?limit=1000&cursor=${cursor}` };
    const page: { items: T[]; nextCursor: string | null } = await wire.insist(call, [200]);
    rows.push(...page.items);
    cursor = page.nextCursor;
  }
  return rows;
}

export async function readStored(wire: Wire, token: string): Promise<Omit<History, 'writes'>> {
  const lists = await Promise.all(listNames.map((name) => readList(wire, token, name)));
  return {
    records: lists.flat(),
    trail: (await readList<TrailEntry>(wire, token, 'audit')).reverse(),
  };
}
