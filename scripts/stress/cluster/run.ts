import { readStored } from '../records.js';
import { createWire, type Wire } from '../wire.js';
import { type ClusterHistory, checkCluster, type Failover, type Switchover } from './check.js';
import { countsOf } from './counts.js';
import { createFaults } from './faults.js';
import { fill } from './fill.js';
import { createFleet, type Fleet } from './fleet.js';
import { findPrograms } from './layout.js';
import { type ClusterStand, startClusterStand } from './stand.js';
import { openWorkspace } from './workspace.js';

export interface ClusterOptions {
  seconds: number;
  seed: string;
  /** How many rows to store first. */
  rows: number;
  onStep(step: string): void;
  /** Receives each program's log by its file's name, before the cluster's folder is removed. */
  onLogs(logs: Record<string, string>): void;
}

async function disturb(stand: ClusterStand, fleet: Fleet, wire: Wire, options: ClusterOptions) {
  const { seconds, onStep } = options;
  const faults = await createFaults(stand, fleet, wire);
  await fleet.signIn();

  const [switchovers, failovers]: [Switchover[], Failover[]] = [[], []];
  let serversKilled = 0;
  const endMs = performance.now() + seconds * 1000;
  do {
    onStep('Killing each server');
    serversKilled += await faults.killServers();
    onStep('Switching over');
    switchovers.push(await faults.switchOver());
    onStep('Killing the primary while its standbys lag');
    failovers.push(await faults.failOver());
  } while (performance.now() < endMs);

  onStep('Checking');
  for (const device of fleet.devices) device.readOutcomes();
  const history: ClusterHistory = {
    writes: [...fleet.creates, ...fleet.writes],
    ...(await readStored(wire, stand.token)),
    switchovers,
    failovers,
  };
  const { compared, traffic } = fleet;
  const findings = [...checkCluster(history), ...compared.findings];
  const serverErrors = traffic.serverErrors + (wire.answers[500] ?? 0);
  const counts = countsOf(history, findings, { serversKilled, serverErrors, compared });
  return { history, findings, serverErrors, counts };
}

/** Devices write through whole rounds of faults: one round, and more until `seconds` have passed. */
export async function runCluster(options: ClusterOptions) {
  const { rows, seed, onStep, onLogs } = options;
  const programs = findPrograms();
  const workspace = await openWorkspace();
  try {
    onStep('Starting the cluster');
    const stand = await startClusterStand(workspace, programs);
    if (rows > 0) {
      onStep(`Storing ${rows} rows`);
      onStep(`The table of items has ${await fill(stand, rows)} rows`);
    }
    const wire = createWire(stand.origins);
    const fleet = await createFleet(stand, wire, seed);
    const result = await disturb(stand, fleet, wire, options).finally(() =>
      Promise.all([fleet.close(), wire.close()]),
    );
    workspace.checkAlive();
    return result;
  } finally {
    onLogs(workspace.logs());
    await workspace.close();
  }
}
