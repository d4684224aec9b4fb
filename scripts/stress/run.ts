import { setTimeout as sleep } from 'node:timers/promises';
import { check } from './check.js';
import { createDevice } from './device.js';
import type { Write } from './history.js';
import { seeded } from './random.js';
import { deviceCount, readStored, type Shared, setUp, times } from './records.js';
import { type Engine, startStand } from './stand.js';
import { createWire } from './wire.js';

export interface StressOptions {
  engine: Engine;
  seconds: number;
  seed: string;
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
