import { NIL } from 'uuid';
import { findMarked } from '../../protocol/checks/fields.js';
import { schemasIn } from '../../protocol/checks/schema.js';
import { shapeOf } from '../../protocol/checks/shape.js';
import { SetupError } from '../db/setup-error.js';
import type { HandlerSpec } from '../model/handlers.js';
import type { KindModel } from '../model/kind-model.js';
import type { Module } from '../model/module.js';
import { isUuid, type Ref } from '../model/refs.js';
import { type InputChecks, inputChecks } from './inputs.js';
import { type Operation, rowSchemaOf } from './operations.js';
import { checkAnswerable, type Output, outputOf } from './outputs.js';
import { serializerFor } from './schemas/serializer.js';
import { createValidators } from './validation.js';

/** An operation with its handler and its checks, which REST and pushes share. */
export interface Endpoint extends Operation, InputChecks {
  handler: HandlerSpec;
  /** The records that a valid body's `x-ref` fields name. */
  referencesIn(body: unknown): Ref[];
  /** One for each of `successes`. */
  outputs: Output[];
  /** For a list: writes an array of records, from the JSON that loads them. */
  serializeRows(kind: KindModel, rows: readonly unknown[]): string;
}

type KindNamed = (name: string, asker: string) => KindModel;

function referenceFinder({ id, body }: Operation, kindNamed: KindNamed): Endpoint['referencesIn'] {
  const names = schemasIn([body?.json]).flatMap((schema) => schema['x-ref'] ?? []);
  const kinds = new Map(names.map((name) => [name, kindNamed(String(name), id)]));
  if (kinds.size === 0) return () => [];
  const shape = shapeOf(body?.json);
  return (sent) =>
    findMarked(shape, sent, 'x-ref').map(({ mark, value, pointer }) => ({
      kind: kinds.get(mark as string) as KindModel,
      id: isUuid(value) ? value.toLowerCase() : NIL,
      mode: 'read',
      pointer,
    }));
}

function mismatches(operations: readonly Operation[], modules: readonly Module[]): string[] {
  const ids = modules.flatMap((module) => Object.keys(module.handlers));
  return [
    ...operations
      .filter(({ id }) => !ids.includes(id))
      .map(({ id }) => `The operation ${id} has no handler.`),
    ...ids
      .filter((id) => !operations.some((o) => o.id === id))
      .map((id) => `The handler ${id} has no operation in the contract.`),
    ...ids
      .filter((id, index) => ids.indexOf(id) < index)
      .map((id) => `The operation ${id} has two handlers.`),
  ];
}

export function bindEndpoints(
  operations: readonly Operation[],
  modules: readonly Module[],
  kindNamed: KindNamed,
): Endpoint[] {
  const faults = mismatches(operations, modules);
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  const handlers: Module['handlers'] = Object.assign(
    {},
    ...modules.map((module) => module.handlers),
  );
  const createValidator = createValidators();

  return operations.map((operation) => {
    const handler = handlers[operation.id]?.is as HandlerSpec;
    if ((operation.guarded || operation.offline) && handler.type !== 'write') {
      throw new SetupError(
        `${operation.id} is guarded or queueable, so its handler must be a write().`,
      );
    }
    if (operation.seenField && (handler.type !== 'write' || handler.spec.respond)) {
      throw new SetupError(
        `${operation.id} compares ${operation.seenField} with its target as it serves it, so its handler must be a write() without respond.`,
      );
    }
    if (handler.type === 'list' && !rowSchemaOf(operation)) {
      throw new SetupError(`${operation.id} is a list(), so it must answer { items, nextCursor }.`);
    }
    checkAnswerable(operation, handler);
    const serializeArray = serializerFor({ type: 'array', items: rowSchemaOf(operation) });
    return {
      ...operation,
      handler,
      ...inputChecks(operation, createValidator),
      referencesIn: referenceFinder(operation, kindNamed),
      outputs: operation.successes.map((success) => outputOf(operation, success, createValidator)),
      serializeRows: (kind, rows) =>
        serializeArray(rows.map((row) => kind.present(kind.decode(row)))),
    };
  });
}
