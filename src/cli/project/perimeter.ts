import { operationsOf } from '../../server/app/cli-entry.js';
import { readContract } from '../contract/read-contract.js';
import { checkPerimeter } from '../perimeter/index.js';
import type { Project } from './find.js';

/** Prints the perimeter's report, and gives whether the code and the contract agree. */
export async function printPerimeter(
  { root, folder }: Project,
  contractPath: string,
): Promise<boolean> {
  const { ok, text } = checkPerimeter(root, operationsOf(await readContract(contractPath)), folder);
  (ok ? console.log : console.error)(text);
  return ok;
}
