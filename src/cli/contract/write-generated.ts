import { join, relative } from 'node:path';
import { operationsOf } from '../../server/app/cli-entry.js';
import { filesOf } from './generate.js';
import { readContract } from './read-contract.js';
import { writeFiles } from './write-files.js';

interface Options {
  /** Writes nothing, and fails on a stale file or a warning. */
  check?: boolean;
  /** Further files, by path. */
  more?: Record<string, string>;
}

/** Writes all that a contract gives into `folder`, and says what it did. Gives whether all is well. */
export async function writeGenerated(
  contractPath: string,
  folder: string,
  { check, more }: Options,
): Promise<boolean> {
  const contract = await readContract(contractPath);
  const warnings = operationsOf(contract).flatMap((operation) => operation.warnings);
  const files = Object.entries(await filesOf(contract)).map(([name, text]) => [
    join(folder, name),
    text,
  ]);
  const stale = writeFiles({ ...Object.fromEntries(files), ...more }, { check });
  for (const warning of warnings) console.warn(`warning: ${warning}`);
  for (const path of stale.map((path) => relative('.', path)))
    console.log(check ? `${path} is out of date: generate it again` : `wrote ${path}`);
  return !check || stale.length + warnings.length === 0;
}
