import {
  createConfig,
  lintDocument,
  type NormalizedProblem,
  Oas3_1Types,
  parsePointer,
  Source,
} from '@redocly/openapi-core';
import { type Contract, ContractError } from '../../server/app/cli-entry.js';
import { FileResolver } from './bundle.js';
import { isObject, type Node } from './references.js';

/** The rules that an OpenAPI document must keep, and what to write where the linter does not say. */
const advice = {
  struct: '',
  'no-identical-paths': 'Join them, with one name for each parameter.',
  'path-not-include-query': 'Declare each as a parameter with in: query.',
  'path-parameters-defined':
    'Each {name} in a path needs a parameter { name, in: path, required: true, schema }, and the reverse.',
  'operation-parameters-unique': 'Remove one.',
  'no-undefined-server-variable': 'Declare it under variables, with a default.',
  'spec-components-invalid-map-name': 'Rename it.',
};

function adviceFor({ ruleId, message, suggest }: NormalizedProblem): string {
  if (suggest.length > 0) return `Did you mean ${suggest[0]}?`;
  if (message.endsWith('is not expected here.'))
    return 'Check its indentation, or begin its name with x- to keep it as a note.';
  if (/^Expected type `string` but got `(integer|number|boolean)`/.test(message))
    return 'Put it in quotes.';
  return advice[ruleId as keyof typeof advice];
}

function errorOf(contract: Contract, problem: NormalizedProblem): ContractError {
  const keys = parsePointer(problem.location[0]?.pointer?.replace(/^#\/?/, '') ?? '');
  let [at, key, node]: [Node, string | undefined, unknown] = [contract, undefined, contract];
  for (const next of keys) {
    if (isObject(node)) [at, key] = [node, next];
    node = (node as Node | undefined)?.[next];
  }
  const message = `${problem.message.replace(/\.?$/, '.')} ${adviceFor(problem)}`.trim();
  // An item of a list has no key, but a place of its own.
  return isObject(node) && key !== keys.at(-1)
    ? new ContractError(node, message)
    : new ContractError(at, message, key);
}

/** Where a document is not OpenAPI 3.1. The keywords of its schemas are checked as they are compiled. */
export async function structureFaults(contract: Contract): Promise<ContractError[]> {
  const problems = await lintDocument({
    document: { source: new Source('contract', ''), parsed: contract },
    config: await createConfig({
      rules: Object.fromEntries(Object.keys(advice).map((rule) => [rule, 'error' as const])),
      resolve: { doNotResolveExamples: true },
    }),
    customTypes: { ...Oas3_1Types, Schema: { properties: {}, additionalProperties: {} } },
    externalRefResolver: new FileResolver(() => false),
  });
  return problems.map((problem) => errorOf(contract, problem));
}
