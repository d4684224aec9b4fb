import { expect, test } from 'vitest';
import { engine } from '../support/database.js';
import { useSimulatedServer } from './server.js';
import { simulate } from './simulate.js';

const server = useSimulatedServer();

// `npm run simulate` sets these. Otherwise the seed is fixed, so that CI fails only for a change.
const { SIMULATION_RUNS = 12, SIMULATION_SEED = 1, SIMULATION_PATH } = process.env;
const [numRuns, seed] = [Number(SIMULATION_RUNS), Number(SIMULATION_SEED)];

/** A run in which these never happen proves little. */
const rareStates = [
  'the server restarted',
  'a client restarted in doubt',
  'a commit failed',
  'a write was applied again',
  'a refusal was sent again',
  'a clock jumped ahead',
  'a clock jumped back',
  'loseRequest struck a push',
  'loseResponse struck a push',
  'holdResponse struck a push',
  'holdResponse struck a refresh',
  'duplicate struck a push',
  'a request arrived late',
  'a device locked: offline_limit',
  'a device locked: revoked',
  'a device locked: signed_out',
  'a parcel was opened',
  'another user signed in',
  'a device answered offline_cap_reached',
  'a device answered verdict_pending',
  'a redemption was allowed in doubt',
  'a redemption was allowed offline',
  'a shortfall was booked',
  'a write was cancelled',
  'a write was lost to a revoke',
  'a write was moot (addContestedItem)',
  'a write was refused as already_exists',
  'a write was refused as blocked',
  'a write was refused as version_mismatch',
];

function failure({ counterexample, counterexamplePath, errorInstance }) {
  const lines = [
    errorInstance.message,
    `Replay and shrink it: npm run simulate -- --engine ${engine} --seed=${seed} --path ${counterexamplePath.split(':')[0]}`,
    `The scenario: ${JSON.stringify(counterexample[0])}`,
  ];
  return new Error(lines.join('\n'), { cause: errorInstance });
}

test('G1 and G4 to G10 hold under generated faults, and all replicas converge', {
  timeout: (SIMULATION_PATH ? 3_600_000 : 120_000) + numRuns * 20_000,
}, async () => {
  const path = SIMULATION_PATH || undefined;
  const { report, counts } = await simulate(server, { numRuns, seed, path, endOnFailure: !path });
  if (report.failed) throw failure(report);
  if (process.env.SIMULATION_RUNS) console.table(Object.fromEntries(Object.entries(counts).sort()));
  const missed = rareStates.filter((state) => !counts[state]);
  if (!path) expect(missed, 'these were never reached, so it needs more runs').toEqual([]);
});
