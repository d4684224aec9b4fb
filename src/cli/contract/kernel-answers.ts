import {
  type Contract,
  nodeAt,
  type Operation,
  type OperationObject,
  operationsOf,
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

/**
 * Adds what follows from an operation's shape, so that no file has to repeat it: the kernel's errors,
 * `ETag` and `Location`, and the merge patch media type. An error that a file describes itself stays.
 */
export function addKernelAnswers(contract: Contract): void {
  const header = (name: string) => ({ [name]: kernelRef(contract, 'headers', name) });
  for (const operation of operationsOf(contract)) {
    const source = contract.paths[operation.path]?.[operation.method] as OperationObject;
    const problem = {
      'application/problem+json': { schema: kernelRef(contract, 'schemas', 'Problem') },
    };
    for (const [status, response] of Object.entries(source.responses)) {
      if (Number(status) >= 400 && !('$ref' in response)) response.content ??= problem;
    }
    for (const [status, name] of Object.entries(errorsOf(operation))) {
      if (name) source.responses[status] ??= kernelRef(contract, 'responses', name) as Response;
    }

    const { status } = operation.success;
    const headers = {
      ...(operation.servesVersion && header('ETag')),
      ...(operation.location && header('Location')),
    };
    if (Object.keys(headers).length > 0) {
      const { $ref, ...own } = source.responses[status] as Response & { $ref?: string };
      const shared = $ref ? (nodeAt(contract, $ref) as Response) : {};
      source.responses[status] = {
        ...shared,
        ...own,
        headers: { ...headers, ...shared.headers, ...own.headers },
      };
    }

    const content = operation.method === 'patch' ? source.requestBody?.content : undefined;
    if (content?.['application/json'])
      content['application/merge-patch+json'] ??= content['application/json'];
  }
}
