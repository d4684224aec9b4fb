import {
  type Contract,
  isXmlType,
  nodeAt,
  type Operation,
  type OperationObject,
  operationsOf,
  propertiesOf,
  type Response,
} from '../../server/app/cli-entry.js';
import { kernelRef } from './kernel-part.js';

/** The errors that the kernel can answer an operation with, whatever its handler does. */
function errorsOf(operation: Operation): Record<number, string | false | undefined> {
  const { method, parameters, guarded } = operation;
  const writes = method !== 'get';
  const has = (place: string) => parameters.some((parameter) => parameter.in === place);
  return {
    400: 'BadRequest',
    401: !operation.public && 'Unauthorized',
    403:
      (writes || operation.requires.length > 0 || operation.permissions.flat().length > 0) &&
      'Forbidden',
    404: has('path') && 'NotFound',
    409: writes && (guarded ? 'Busy' : 'Conflict'),
    412: (guarded || has('path')) && 'PreconditionFailed',
    413: writes && 'TooLarge',
    415: writes && 'UnsupportedMediaType',
    422: 'Unprocessable',
    428: guarded && 'PreconditionRequired',
    429: 'TooManyRequests',
    503: 'Unavailable',
  };
}

/** A copy of its own, for an operation to change an object that it may share by `$ref`. */
function inlined<T extends object>(contract: Contract, node: T): T {
  const { $ref, ...own } = node as T & { $ref?: string };
  return $ref ? { ...inlined(contract, nodeAt(contract, $ref) as T), ...own } : { ...node };
}

const problemType = 'application/problem+json';

/** Every error is a problem, whatever other body a file gives it. */
function describeErrors(contract: Contract, operation: Operation, { responses }: OperationObject) {
  const content = { [problemType]: { schema: kernelRef(contract, 'schemas', 'Problem') } };
  for (const [key, declared] of Object.entries(responses)) {
    const isError = /^[45]/.test(key) || (key === 'default' && operation.success.key !== key);
    const response = isError && inlined(contract, declared);
    if (response && !response.content?.[problemType]) responses[key] = { ...response, content };
  }
  for (const [status, name] of Object.entries(errorsOf(operation))) {
    if (name) responses[status] ??= kernelRef(contract, 'responses', name) as Response;
  }
}

function describeHeaders(contract: Contract, operation: Operation, { responses }: OperationObject) {
  const header = (name: string) => ({ [name]: kernelRef(contract, 'headers', name) });
  for (const { key, status, json } of operation.successes) {
    const headers = {
      ...('version' in propertiesOf(json) && header('ETag')),
      ...(operation.location && status === 201 && header('Location')),
    };
    if (Object.keys(headers).length === 0) continue;
    const response = inlined(contract, responses[key] as Response);
    responses[key] = { ...response, headers: { ...headers, ...response.headers } };
  }
}

/** Lists the media types that a body is really taken in. */
function describeBody(contract: Contract, { method, body }: Operation, source: OperationObject) {
  if (!body?.json || !source.requestBody) return;
  const declared = inlined(contract, source.requestBody);
  const taken = Object.entries(declared.content).filter(([type]) => !isXmlType(type));
  const content = Object.fromEntries(taken);
  if (method === 'patch' && content['application/json'])
    content['application/merge-patch+json'] ??= content['application/json'];
  if (Object.keys(content).join() !== Object.keys(declared.content).join())
    source.requestBody = { ...declared, content };
}

/**
 * Adds what follows from an operation's shape, so that no file has to repeat it: the kernel's errors,
 * `ETag` and `Location`, and the merge patch media type. An error keeps the description that a file gives it.
 */
export function addKernelAnswers(contract: Contract): void {
  for (const operation of operationsOf(contract)) {
    const source = contract.paths[operation.path]?.[operation.method] as OperationObject;
    for (const describe of [describeErrors, describeHeaders, describeBody])
      describe(contract, operation, source);
  }
}
