import { setTimeout as sleep } from 'node:timers/promises';
import { v7 } from 'uuid';
import { shippedApi } from '../../src/api.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import { check } from './check.js';
import { createDevice, type Shared } from './device.js';
import type { Fields, History, TrailEntry, Write } from './history.js';
import { seeded } from './random.js';
import { type Engine, startStand } from './stand.js';
import { createWire, type Wire } from './wire.js';

export interface StressOptions {
  engine: Engine;
  seconds: number;
  seed: string;
}

const deviceCount = 50;
const times = <T>(count: number, make: () => Promise<T>) =>
  Promise.all(Array.from({ length: count }, make));
const exampleOf = (id: string) =>
  operationsOf(shippedApi({}).contract).find((operation) => operation.id === id)?.body?.example;

/** Few shared records, so that devices collide on them. The first start has stored the samples. */
async function setUp(wire: Wire, token: string, writes: Write[]): Promise<Shared> {
  async function create(path: string, example: unknown) {
    const [id, recordId] = [v7(), v7()];
    const body = { ...(example as Fields), id: recordId };
    await wire.insist(
      { token, method: 'POST', path, body, headers: { 'x-correlation-id': id } },
      [201],
    );
    writes.push({ id, recordId, device: -1, fields: {}, outcome: 'applied' });
    return recordId;
  }
  const [item, customer] = [
    exampleOf('createItem') as Pick<Shared, 'listId'>,
    exampleOf('createCustomer'),
  ];
  return {
    listId: item.listId,
    customerIds: await times(10, () => create('/customers', customer)),
    itemIds: await times(10, () => create('/items', item)),
    sale: exampleOf('createSale') as Shared['sale'],
  };
}

async function readStored(wire: Wire, token: string): Promise<Omit<History, 'writes'>> {
  async function all<T>(path: string) {
    const rows: T[] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const call = { token, path: `${path}?limit=1000&cursor=${cursor}` };
      const page: { items: T[]; nextCursor: string | null } = await wire.insist(call, [200]);
      rows.push(...page.items);
      cursor = page.nextCursor;
    }
    return rows;
  }
  const records = ['/customers', '/items', '/sales'].map((path) =>
    all<History['records'][0]>(path),
  );
  return {
    records: (await Promise.all(records)).flat(),
    trail: (await all<TrailEntry>('/audit')).reverse(),
  };
}

/** Devices write while each fault happens in turn, for `seconds` and at least one round of faults. */
export async function runStress({ engine, seconds, seed }: StressOptions) {
  const stand = await startStand(engine);
  const { token, faults } = stand;
  const wire = createWire(stand.origins);
  const writes: Write[] = [];
  let [running, steps] = [true, 0];

  async function work(shared: Shared, index: number, token: string) {
    const step = createDevice({
      index,
      token,
      wire,
      shared,
      writes,
      random: seeded(`${seed} ${index}`),
    });
    for (; running; steps++) await step();
  }

  async function disturb() {
    const random = seeded(seed);
    const endMs = performance.now() + seconds * 1000;
    for (let n = 0; ; n++) {
      // Writes must flow again before the next fault, on a slow machine too.
      for (const goal = steps + 2 * deviceCount; running && steps < goal;) await sleep(20);
      await sleep(random.below(1000));
      stand.checkAlive();
      if (!running || (n >= faults.length && performance.now() > endMs)) return;
      await faults[n % faults.length]?.();
    }
  }

  try {
    const shared = await setUp(wire, token, writes);
    const enrol = { token, method: 'POST', path: '/devices', body: { name: 'Stress' } } as const;
    const devices = await times(deviceCount, () => wire.insist<{ token: string }>(enrol, [201]));
    const tasks = [disturb(), ...devices.map(({ token }, index) => work(shared, index, token))];
    const halt = () => {
      running = false;
    };
    // All must have ended before the stand is stopped, or a restart would outlive it.
    await Promise.allSettled(tasks.map((task) => task.finally(halt)));
    await Promise.all(tasks);
    const history = { writes, ...(await readStored(wire, token)) };
    const outcomes = { applied: 0, refused: 0, unknown: 0 };
    for (const { outcome } of writes) outcomes[outcome]++;
    return { history, findings: check(history), ...stand.counts, outcomes, answers: wire.answers };
  } finally {
    await wire.close();
    await stand.stop();
  }
}
