import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { startVitest } from 'vitest/node';
import { findPostgres } from './support/programs.js';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '200' },
    seed: { type: 'string', default: String(randomInt(2 ** 31)) },
    path: { type: 'string', default: '' },
    engine: { type: 'string', default: findPostgres() ? 'postgres' : 'embedded' },
  },
});
const { seed, path, engine } = values;
const runs = path ? '1' : values.runs;
if (!/^[1-9]\d*$/.test(runs) || !/^-?\d+$/.test(seed))
  throw new Error('--runs and --seed take whole numbers, and --runs at least 1.');

console.log(`Seed ${seed}, runs ${runs}, engine ${engine}.`);
Object.assign(process.env, { SIMULATION_RUNS: runs, SIMULATION_SEED: seed, SIMULATION_PATH: path });
await startVitest(['test/simulation/simulation.api.test.ts'], {
  run: true,
  project: [engine],
});
