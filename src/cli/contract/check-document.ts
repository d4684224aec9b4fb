import { STATUS_CODES } from 'node:http';
import {
  basePathOf,
  type Contract,
  ContractError,
  methods,
  nodeAt,
  type OperationObject,
} from '../../server/app/cli-entry.js';
import { optionFaults } from './check-options.js';
import { structureFaults } from './check-structure.js';
import { refuseAll } from './places.js';
import { isObject, type Node, objectsIn } from './references.js';

const sentByJob = (key: string) =>
  `Pawl sends no ${key}. Send them from a job, and rename this to x-${key} to keep it as a note.`;
const oneServer = 'One server serves every operation. Keep servers in the root file only.';

/** What OpenAPI allows and Pawl does not do, by the object that may have it. */
const unsupported = {
  root: { webhooks: sentByJob('webhooks') },
  pathItem: {
    servers: oneServer,
    head: 'Pawl answers HEAD for every GET by itself. Remove this operation.',
    options: 'Pawl answers OPTIONS for CORS by itself. Remove this, and set PAWL_CORS_ORIGINS.',
    trace: 'Pawl does not serve TRACE. Remove this operation.',
  },
  operation: { servers: oneServer, callbacks: sentByJob('callbacks') },
};

function* unsupportedIn(node: Node, messages: Record<string, string>) {
  for (const [key, message] of Object.entries(messages))
    if (Object.keys(node[key] ?? {}).length > 0) yield new ContractError(node, message, key);
}

const itemsOf = ({ paths }: Contract) =>
  Object.entries(paths).filter(([path, item]) => !path.startsWith('x-') && isObject(item));

const operationsIn = (contract: Contract) =>
  itemsOf(contract).flatMap(([path, item]) =>
    methods.flatMap((method) => {
      const operation = item[method] as (OperationObject & Node) | undefined;
      return isObject(operation) ? [{ path, method, operation }] : [];
    }),
  );

/** OpenAPI requires these, but leaving them out can mean only one thing. */
function fillInObvious(contract: Contract): void {
  const groups = operationsIn(contract).map(({ operation }) => operation.responses);
  for (const group of [...groups, contract.components?.responses]) {
    for (const [name, response] of Object.entries(group ?? {})) {
      if (isObject(response) && !response.$ref && !name.startsWith('x-'))
        response.description ??= STATUS_CODES[name] ?? name;
    }
  }
  for (const node of objectsIn(contract)) if (node.in === 'path') node.required ??= true;
}

const dialects =
  /^https:\/\/(spec\.openapis\.org\/oas\/3\.1\/dialect\/|json-schema\.org\/draft\/2020-12\/schema)/;

function* rootFaults(contract: Contract): Generator<ContractError> {
  yield* unsupportedIn(contract, unsupported.root);
  if (contract.jsonSchemaDialect && !dialects.test(String(contract.jsonSchemaDialect))) {
    const message = 'Pawl reads schemas as JSON Schema 2020-12. Remove jsonSchemaDialect.';
    yield new ContractError(contract, message, 'jsonSchemaDialect');
  }
  const base = basePathOf(contract);
  for (const server of contract.servers ?? []) {
    const own = basePathOf({ servers: [server] });
    if (!/^(\/[\w.~-]+)*$/.test(own)) {
      const message = `Pawl cannot serve under ${server.url}. Write a URL such as https://example.com/v1, or a path such as /v1.`;
      yield new ContractError(server, message, 'url');
    } else if (own !== base) {
      const message = `Pawl serves under the path of the first server, ${base || '/'}. End this URL with the same path, or remove it.`;
      yield new ContractError(server, message, 'url');
    }
  }
}

/** The linter's messages for these would mislead, or it would pass them. */
function* earlyFaults(contract: Contract): Generator<ContractError> {
  for (const [path] of itemsOf(contract)) {
    if (/^\/([^{}]|\{[^{}/]+\})*$/.test(path)) continue;
    const message = 'A path must begin with a slash, and close each brace, as in /pets/{petId}.';
    yield new ContractError(contract.paths, message, path);
  }
  for (const { properties } of objectsIn(contract.components?.schemas, true)) {
    const empty = Object.entries(properties ?? {}).find(([, schema]) => schema === null)?.[0];
    if (empty)
      yield new ContractError(Object(properties), `Give ${empty} a schema, or {} for any.`, empty);
  }
}

/** Such as `getPetsByPetId`. */
const suggestedId = (method: string, path: string) =>
  `${method}${path.replaceAll('{', 'by/')}`.replace(/[\W_]+(\w?)/g, (_, next) =>
    next.toUpperCase(),
  );

function* operationFaults(contract: Contract): Generator<ContractError> {
  for (const [, item] of itemsOf(contract)) yield* unsupportedIn(item, unsupported.pathItem);
  for (const { path, method, operation } of operationsIn(contract)) {
    yield* unsupportedIn(operation, unsupported.operation);
    if (operation.operationId) continue;
    const message = `Pawl finds an operation's handler by its id. Add: operationId: ${suggestedId(method, path)}`;
    yield new ContractError(operation, message);
  }
}

/** A link only tells clients of another operation, so all that can be wrong is that there is none. */
function* linkFaults(contract: Contract): Generator<ContractError> {
  const operations = operationsIn(contract).map(({ operation }) => operation);
  const responses = [...operations.map((each) => each.responses), contract.components?.responses];
  const holders = responses.flatMap((group) => Object.values(group ?? {})) as Node[];
  for (const holder of [...holders, contract.components ?? {}]) {
    for (const link of Object.values(holder?.links ?? {}) as Node[]) {
      const { $ref, operationId, operationRef } = link;
      const isKnown =
        typeof operationRef === 'string'
          ? !operationRef.startsWith('#') || nodeAt(contract, operationRef)
          : $ref || operations.some((operation) => operation.operationId === operationId);
      if (isKnown) continue;
      const message = `This link names no operation of the contract. Write the operationId of one.`;
      yield new ContractError(link, message, operationRef ? 'operationRef' : 'operationId');
    }
  }
}

/** Refuses what is not OpenAPI 3.1, and what Pawl would not act on. It lists all faults of a stage at once. */
export async function checkDocument(contract: Contract): Promise<void> {
  fillInObvious(contract);
  refuseAll([...earlyFaults(contract)]);
  refuseAll(await structureFaults(contract));
  refuseAll([
    ...rootFaults(contract),
    ...operationFaults(contract),
    ...linkFaults(contract),
    ...optionFaults(contract),
  ]);
}
