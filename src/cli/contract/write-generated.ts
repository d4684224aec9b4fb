import { dirname, join, relative } from 'node:path';
import { compileContract, operationsOf } from '../../server/app/cli-entry.js';
import { filesOf } from './generate.js';
import { compareOfflineInputs, offlineInputsFile } from './offline-inputs.js';
import { usingContract } from './read-contract.js';
import { writeFiles } from './write-files.js';

export interface GenerateOptions {
  /** Writes nothing, and fails on a stale file or a warning. */
  check?: boolean;
  /** The contract is being worked on, so no app has queued anything for it: `pawl dev`. */
  draft?: boolean;
  /** Records the queueable operations as they are, even where queued writes would be refused. */
  acceptBreaking?: boolean;
  /** Further files, by path. */
  more?: Record<string, string>;
}

/** Writes all that a contract gives into `folder`, and says what it did. Gives whether all is well. */
export const writeGenerated = (
  contractPath: string,
  folder: string,
  { check, draft, acceptBreaking, more }: GenerateOptions,
): Promise<boolean> =>
  usingContract(contractPath, async (contract) => {
    compileContract(contract);
    const operations = operationsOf(contract);
    const recordPath = join(dirname(contractPath), offlineInputsFile);
    const inputs = draft
      ? undefined
      : compareOfflineInputs(recordPath, contract, operations, acceptBreaking);
    const warnings = [...operations, inputs].flatMap((each) => each?.warnings ?? []);
    const files = Object.entries(await filesOf(contract)).map(([name, text]) => [
      join(folder, name),
      text,
    ]);
    const all = { ...Object.fromEntries(files), ...inputs?.files, ...more };
    const stale = writeFiles(all, { check });
    for (const warning of warnings) console.warn(`warning: ${warning}`);
    for (const path of stale.map((path) => relative('.', path)))
      console.log(check ? `${path} is out of date: generate it again` : `wrote ${path}`);
    return !check || stale.length + warnings.length === 0;
  });
