import { join } from 'node:path';
import { checkUpgrades, operationsOf } from '../../server/app/cli-entry.js';
import { readContract } from '../contract/read-contract.js';
import type { Project } from './find.js';
import { loadApi } from './load.js';

/** What the server checks at its start. It runs the project's code, so only once there is a second version. */
export async function checkProjectUpgrades({ folder }: Project): Promise<void> {
  const operations = operationsOf(await readContract(join(folder, 'openapi.yaml')));
  if (operations.some(({ offline }) => offline && offline.version > 1))
    checkUpgrades(operations, (await loadApi()).modules);
}
