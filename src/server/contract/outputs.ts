// Writes an operation's answers as its contract declares them.

import { validateHeaderValue } from 'node:http';
import { SetupError } from '../db/setup-error.js';
import { HandlerError } from '../model/handler-error.js';
import type { HandlerSpec } from '../model/handlers.js';
import { parametersValidator } from './inputs.js';
import type { Operation } from './operations.js';
import { isLocation, type Success } from './responses.js';
import { type Serialize, serializerFor } from './schemas/serializer.js';
import type { CreateValidator } from './validation.js';

export interface Output extends Success {
  serialize: Serialize;
  /** Checks the headers that a handler gave, and gives them as text. */
  writeHeaders(given: object | undefined): [name: string, text: string][];
}

/** The kernel gives a create's `Location`, unless the handler does. */
const neededHeaders = ({ location }: Operation, { status, headers }: Success) =>
  headers.map((header) =>
    location && status === 201 && isLocation(header) ? { ...header, required: false } : header,
  );

export function outputOf(operation: Operation, success: Success, create: CreateValidator): Output {
  const headers = neededHeaders(operation, success);
  const check = parametersValidator(headers, create);
  const needsNone = headers.every(
    ({ required, schema }) => !required && schema?.default === undefined,
  );
  return {
    ...success,
    serialize: serializerFor(success.json),
    writeHeaders(given) {
      if (!given && needsNone) return [];
      const values: Record<string, unknown> = structuredClone({ ...given });
      const invalid = check(values);
      if (invalid) throw new HandlerError(`The headers of ${operation.id}: ${invalid.detail}`);
      return headers.flatMap(({ name, content }) => {
        if (values[name] === undefined) return [];
        const text = content ? JSON.stringify(values[name]) : String(values[name]);
        validateHeaderValue(name, text);
        return [[name, text]];
      });
    },
  };
}

/** A handler that only serves records cannot give a header, or anything but JSON. */
export function checkAnswerable(operation: Operation, { type, spec }: HandlerSpec): void {
  const servesRecords =
    type === 'list' || (type === 'read' && !spec.query) || (type === 'write' && !spec.respond);
  if (!servesRecords) return;
  for (const success of operation.successes) {
    if (success !== operation.success && success.status !== 201) continue;
    const header = neededHeaders(operation, success).find(({ required }) => required);
    const needs = header ? `the header ${header.name}` : !success.json && success.type;
    if (!needs) continue;
    throw new SetupError(
      `${operation.id} answers with ${needs}, so its handler must make the answer: in a write's respond, a read's query or an action.`,
    );
  }
}
