import type { ListShape, OfflinePolicy, ReplicaPolicy } from '../../protocol/index.js';
import { type Requirement, requirements } from '../model/permissions.js';
import { type RequestBody, readBody } from './bodies.js';
import { ContractError } from './contract-error.js';
import {
  type Contract,
  dereferencer,
  markedFields,
  methods,
  type OperationObject,
  type Parameter,
  propertiesOf,
} from './document.js';
import { readList } from './list-shape.js';
import { isJsonType } from './media-types.js';
import { checkQueueable, checkStyle, readParameters, schemaOf } from './parameters.js';
import {
  count,
  type DroppableReference,
  movesMoneyUncapped,
  PolicyError,
  readDroppable,
  readMcp,
  readOffline,
  readReplica,
} from './policies.js';
import { readSuccesses, type Success } from './responses.js';
import { checkSchemas } from './schemas/supported.js';
import { type Security, securityReader } from './security.js';
import { readSeenField } from './seen-values.js';

/** An operation of the contract, with every reference resolved. */
export interface Operation extends Security {
  id: string;
  method: (typeof methods)[number];
  path: string;
  tags: string[];
  summary: string | undefined;
  description: string | undefined;
  /** Its `x-mcp`, which overrides whether it is a tool. */
  mcp: boolean | undefined;
  /** Its handler is the kernel's. */
  builtIn: boolean;
  /** For one of the kernel's, its usual id: `createUser` also where a team has made it `pawlCreateUser`. */
  builtInId: string | undefined;
  requires: Requirement[];
  guarded: boolean;
  parameters: Parameter[];
  body?: RequestBody;
  bodyLimitBytes: number;
  /** The body field with `x-new-id`. */
  newIdField: string | undefined;
  /** The body field with `x-seen`, by which a merge finds conflicts. */
  seenField: string | undefined;
  /** The body's `x-ref` fields: the path to each, and the kind that it names. */
  references: [path: string[], kind: string][];
  droppable: DroppableReference[];
  /** The answer that its handler gives unless it names another. It is the first of `successes`. */
  success: Success;
  successes: Success[];
  /** Its answer has a `version`. */
  servesVersion: boolean;
  /** For a 201: the path that reads the new record, whose last parameter is the answer's `id`, or a field such as `username`. */
  location?: string;
  offline?: OfflinePolicy;
  replica?: ReplicaPolicy;
  list?: ListShape;
  warnings: string[];
}

const defaultBodyLimitBytes = 1024 * 1024;

/** The schemas of its parameters, its body and its successful answers. */
function declaredSchemas({ parameters = [], requestBody, responses }: OperationObject) {
  const answers = Object.entries(responses ?? {}).flatMap(([key, one]) =>
    /^[45]/.test(key) ? [] : one,
  );
  const headers = answers.flatMap(({ headers }) => Object.values(headers ?? {}) as Parameter[]);
  const media = [requestBody, ...answers].flatMap((one) => Object.values(one?.content ?? {}));
  return [...[...parameters, ...headers].map(schemaOf), ...media.map(({ schema }) => schema)];
}

function readOperation(
  method: Operation['method'],
  path: string,
  source: OperationObject,
  security: Security,
): Operation {
  if (!source.operationId) throw new PolicyError('it needs an operationId');
  checkSchemas(declaredSchemas(source));
  const parameters = readParameters(path, source);
  parameters.forEach(checkStyle);
  const guarded = parameters.some(
    (p) => p.in === 'header' && /^if-match$/i.test(p.name) && p.required,
  );
  const requires = [source['x-requires'] ?? []].flat() as Requirement[];
  if (!requires.every((name) => requirements.includes(name))) {
    throw new PolicyError(`x-requires takes ${requirements.join(', ')}`);
  }
  const [body, offline] = [readBody(method, source), source['x-offline']];
  const successes = readSuccesses(source);
  const isPublic = security.public;
  if (requires.length > 0 && (isPublic || security.optionalToken))
    throw new PolicyError(
      'x-requires needs a token, but its security lets a caller in without one',
    );
  if (
    offline &&
    (method === 'get' || isPublic || requires.length > 0 || (body && !body.types.some(isJsonType)))
  ) {
    throw new PolicyError(
      'x-offline is for JSON writes that any device may make: no read, sign-in or administration',
    );
  }
  if (offline) checkQueueable(parameters);
  const newIdField = Object.entries(propertiesOf(body?.json)).find(
    ([, field]) => field['x-new-id'],
  )?.[0];
  const builtIn = source['x-built-in'] === true;
  const uncapped = `${source.operationId} moves money offline without a cap. Add x-offline.cap: { count, amount, window }, or cap: { none: "the reason" }.`;
  return {
    id: source.operationId,
    method,
    path,
    tags: source.tags ?? [],
    summary: source.summary,
    description: source.description,
    mcp: readMcp(source['x-mcp']),
    builtIn,
    builtInId: builtIn
      ? source.operationId.replace(/^pawl(.)/, (_, a) => a.toLowerCase())
      : undefined,
    ...security,
    requires,
    guarded,
    parameters,
    body,
    bodyLimitBytes: count(
      source['x-body-limit'] ?? defaultBodyLimitBytes,
      'x-body-limit, in bytes,',
    ),
    newIdField,
    seenField: readSeenField({ method, guarded, body: body?.json, answer: successes[0].json }),
    references: markedFields(body?.json, 'x-ref').map(([at, kind]) => [at, String(kind)]),
    droppable: readDroppable(body?.json),
    success: successes[0],
    successes,
    servesVersion: successes.some(({ json }) => 'version' in propertiesOf(json)),
    offline: offline ? readOffline(offline, { guarded, body: body?.json, newIdField }) : undefined,
    replica: source['x-replica'] ? readReplica(source['x-replica']) : undefined,
    list:
      'x-list' in source
        ? readList(
            source['x-list'],
            method === 'get' ? rowSchemaOf({ success: successes[0] }) : undefined,
          )
        : undefined,
    warnings: movesMoneyUncapped(offline, body?.json) ? [uncapped] : [],
  };
}

function locationOf(create: Operation, all: readonly Operation[]): string | undefined {
  const created = create.successes.find(({ status }) => status === 201)?.json;
  if (!('id' in propertiesOf(created))) return undefined;
  const reads = all.filter(({ method, path }) => method === 'get' && path.endsWith('}'));
  const below = reads.find(({ path }) => path.replace(/\/\{[^}]+\}$/, '') === create.path);
  const alike = reads.find(({ success }) => success.json === created);
  return (alike ?? below)?.path;
}

/** Reads every operation of a contract. Throws a ContractError that names the one at fault. */
export function operationsOf(contract: Contract): Operation[] {
  const securityOf = securityReader(contract);
  const operations = Object.entries(dereferencer(contract)(contract.paths)).flatMap(
    ([path, item]) =>
      methods.flatMap((method) => {
        const source = item[method];
        if (!source) return [];
        const parameters = [...(item.parameters ?? []), ...(source.parameters ?? [])];
        try {
          return readOperation(method, path, { ...source, parameters }, securityOf(source));
        } catch (error) {
          if (!(error instanceof PolicyError)) throw error;
          const message = `${source.operationId ?? `${method} ${path}`}: ${error.message}.`;
          throw new ContractError(source, message, /^x-[\w-]+/.exec(error.message)?.[0]);
        }
      }),
  );
  for (const operation of operations) {
    operation.location = locationOf(operation, operations);
    if (operations.find(({ id }) => id === operation.id) === operation) continue;
    const source = contract.paths[operation.path]?.[operation.method] ?? contract;
    const message = `Two operations have the id ${operation.id}. Rename one.`;
    throw new ContractError(source, message, 'operationId');
  }
  return operations;
}

/** The schema of one row of a list operation. */
export const rowSchemaOf = ({ success }: Pick<Operation, 'success'>) =>
  propertiesOf(success.json).items?.items;

export const longestRetentionMs = (operations: readonly Operation[]) =>
  Math.max(0, ...operations.map(({ offline }) => offline?.retentionMs ?? 0));
