// Checks a write on the device, in the steps in which the server reads a pushed mutation.

import type { ValidateFunction } from 'ajv/dist/2020.js';
import { type Problem, problem } from '../problems.js';
import { type DeviceView, maxJsonDepth, maxPushBytes, type WriteInput } from '../sync.js';
import { errorsOf, invalidParams, nestsTooDeep, problemOf } from './errors.js';
import { deleteMarked } from './fields.js';
import { followOwnWrites, trimSeen } from './seen-values.js';
import type { Shape } from './shape.js';
import { depthOf } from './text-values.js';

/** What `pawl generate` writes for one queueable operation. */
export interface OperationChecks {
  decoders: Record<string, (value: unknown) => unknown>;
  params: ValidateFunction;
  body?: ValidateFunction;
  bodyIsOptional?: true;
  /** The body's shape, if it has `readOnly` fields. */
  readOnly?: Shape;
  /** The body field that is `SeenValues`. */
  seen?: string;
}

export type Check = (
  operationId: string,
  write: WriteInput,
  device?: DeviceView,
) => Problem | undefined;

/** Leaves room for a mutation's other fields, such as its id and its clock. */
const maxWriteBytes = maxPushBytes - 1024;
/** A mutation lies in an array, in the push's object. */
const maxWriteDepth = maxJsonDepth - 2;

const encoder = new TextEncoder();

function sizeProblem({ params, body, dependsOn }: WriteInput): Problem | undefined {
  const json = JSON.stringify({ params, body, dependsOn });
  // A character takes at most 3 bytes, so a short text need not be encoded.
  if (json.length * 3 > maxWriteBytes && encoder.encode(json).length > maxWriteBytes)
    return problem('body_too_large', `A queued write may have at most ${maxWriteBytes} bytes.`);
  if (depthOf(json) <= maxWriteDepth) return undefined;
  return problem('body_too_large', `A queued body may nest at most ${maxWriteDepth - 1} deep.`);
}

function schemaProblem(validate: ValidateFunction, value: unknown): Problem | undefined {
  const errors = errorsOf(validate, value);
  if (!errors) return nestsTooDeep();
  return errors.length > 0 ? problemOf(errors) : undefined;
}

function paramsProblem({ decoders, params: validate }: OperationChecks, params = {}) {
  const values: Record<string, unknown> = params;
  for (const [name, decode] of Object.entries(decoders))
    if (values[name] !== undefined) values[name] = decode(values[name]);
  const errors = schemaProblem(validate, values)?.errors;
  return errors && invalidParams(errors);
}

function bodyProblem({ body, bodyIsOptional, readOnly }: OperationChecks, write: WriteInput) {
  write.body = body && (write.body ?? (bodyIsOptional && {}));
  if (readOnly) deleteMarked(readOnly, write.body, 'readOnly');
  return body && schemaProblem(body, write.body);
}

/** `envelope` checks `dependsOn`. An operation's checks are set up when it is first used. */
export function createCheck(
  envelope: ValidateFunction,
  operations: Record<string, () => OperationChecks>,
): Check {
  const ready: Record<string, OperationChecks | undefined> = {};
  return (operationId, write, device) => {
    ready[operationId] ??= operations[operationId]?.();
    const checks = ready[operationId];
    if (!checks) throw new TypeError(`${operationId} cannot be queued.`);
    const { seen } = checks;
    if (seen) trimSeen(write, seen);
    const invalid =
      schemaProblem(envelope, { dependsOn: write.dependsOn }) ??
      paramsProblem(checks, write.params) ??
      bodyProblem(checks, write);
    if (invalid) return invalid;
    if (seen && device) followOwnWrites(operationId, write, seen, device);
    return sizeProblem(write);
  };
}
