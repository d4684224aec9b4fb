import {
  type Contract,
  ContractError,
  checksModuleOf,
  nodeAt,
  operationsOf,
} from '../../server/app/cli-entry.js';
import { clientTableOf } from './client-table.js';
import { directionOptions, fileType } from './direction-types.js';
import { listParameterType } from './list-types.js';
import { astToString, openapiTypescript } from './openapi-typescript.js';
import { rolesModuleOf } from './roles.js';

const banner = '// Written by `pawl generate` from the OpenAPI files. Do not edit.\n';

export async function typesOf(contract: Contract): Promise<string> {
  const copy = structuredClone(contract);
  // A field with a default is optional in a request, and required in an answer only if it says so.
  const ast = await openapiTypescript(copy as never, {
    ...directionOptions(copy),
    defaultNonNullable: false,
    emptyObjectsUnknown: true,
    silent: true,
    transform: (schema, { path }) => listParameterType(schema) ?? fileType(schema, path),
  }).catch((error: Error) => {
    // For a schema that no operation uses, and so nothing has checked. The library names its place.
    const [, ref = '', message = ''] = /^(#\/\S+): (.*)/s.exec(error.message) ?? [];
    const at = nodeAt(contract, ref);
    throw at ? new ContractError(at, message) : error;
  });
  return banner + astToString(ast);
}

/** The files that a contract gives, by name. */
export async function filesOf(contract: Contract): Promise<Record<string, string>> {
  const json = JSON.stringify(contract, null, 1);
  return {
    'schema.ts': await typesOf(contract),
    'contract.ts': banner + clientTableOf(contract),
    'checks.ts': banner + checksModuleOf(operationsOf(contract)),
    'roles.ts': banner + rolesModuleOf(contract),
    'openapi.json': `${json}\n`,
  };
}
