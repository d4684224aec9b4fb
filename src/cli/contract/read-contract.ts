import type { Contract, Schema } from '../../server/app/cli-entry.js';
import { checkDocument } from './check-document.js';
import { addKernelAnswers } from './kernel-answers.js';
import { withKernel } from './kernel-part.js';
import { addListParameters } from './list-parameters.js';
import { reportingPlaces } from './places.js';
import { settleReferences } from './references.js';
import { describeRoles } from './roles.js';
import { readTeamFiles } from './team-files.js';

/** No operation of the kernel uses `SeenValues`, and linters object to a schema that nothing uses. */
function dropUnusedSeenValues(contract: Contract): void {
  const schemas = contract.components?.schemas ?? {};
  for (const [name, schema] of Object.entries(schemas)) {
    const isSeenValues = (schema as Schema)['x-seen'];
    if (isSeenValues && !JSON.stringify(contract).includes(`/schemas/${name}"`))
      delete schemas[name];
  }
}

/**
 * Reads a contract, and hands it to `use` with the notes of where each part was written, so that a
 * ContractError from `use` names the file and line too. Without a root file: the kernel's alone.
 */
export const usingContract = <T>(
  rootPath: string | undefined,
  use: (contract: Contract) => T | Promise<T>,
) =>
  reportingPlaces<T>(async () => {
    const contract = withKernel({
      openapi: '3.1.0',
      info: { title: 'Pawl', version: '1' },
      servers: [{ url: '/' }],
      security: [{ bearer: [] }],
      paths: {},
      tags: [],
      ...(rootPath && (await readTeamFiles(rootPath))),
    });
    settleReferences(contract);
    // Each is copied into `paths` by now.
    delete contract.components?.pathItems;
    await checkDocument(contract);
    addListParameters(contract);
    addKernelAnswers(contract);
    dropUnusedSeenValues(contract);
    if (rootPath) describeRoles(contract);
    return await use(contract);
  });

/** The document that `pawl generate` writes as openapi.json. */
export const readContract = (rootPath?: string) =>
  usingContract(rootPath, (contract): Contract => JSON.parse(JSON.stringify(contract)));
