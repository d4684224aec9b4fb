import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { filesOf } from '../../src/cli/contract/generate.js';
import { writeFiles } from '../../src/cli/contract/write-files.js';

/** The `contract` that an app of this API imports. The files lie in the package, so that `pawl/…` resolves. */
export async function clientContractOf(document) {
  mkdirSync('.pawl', { recursive: true });
  const folder = mkdtempSync(resolve('.pawl/generated-'));
  try {
    const files = Object.entries(await filesOf(document));
    writeFiles(Object.fromEntries(files.map(([name, text]) => [join(folder, name), text])));
    return (await import(join(folder, 'contract.ts'))).contract;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
