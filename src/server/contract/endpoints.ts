import fastJson from 'fast-json-stringify';
import { NIL } from 'uuid';
import type { Problem } from '../../protocol/index.js';
import { SetupError } from '../db/setup-error.js';
import type { HandlerSpec } from '../model/handlers.js';
import type { KindModel } from '../model/kind-model.js';
import type { Module } from '../model/module.js';
import { isUuid, type Ref } from '../model/refs.js';
import type { Schema } from './document.js';
import { type Operation, rowSchemaOf } from './operations.js';
import { createValidators, type Validate } from './validation.js';

/** An operation with its handler and its checks, which REST and pushes share. */
export interface Endpoint extends Operation {
  handler: HandlerSpec;
  checkParams: Validate;
  checkQuery: Validate;
  checkBody: Validate;
  /** The records that a valid body's `x-ref` fields name. */
  referencesIn(body: unknown): Ref[];
  serialize(body: unknown): string;
  /** For a list: writes an array of records, from the JSON that loads them. */
  serializeRows(kind: KindModel, rows: readonly unknown[]): string;
}

/** Writes the fields that `schema` has, and no others. Compiled on first use. */
function serializerFor(schema: Schema | undefined): (value: unknown) => string {
  let serialize: ((value: unknown) => string) | undefined;
  return (value) => {
    serialize ??= fastJson(structuredClone(schema ?? {}) as never);
    return serialize(value);
  };
}

function parametersSchema({ parameters }: Operation, place: string): Schema {
  const own = parameters.filter((parameter) => parameter.in === place);
  return {
    type: 'object',
    properties: Object.fromEntries(own.map(({ name, schema }) => [name, schema ?? {}])),
    required: own.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  };
}

function collectRefs(
  kind: KindModel,
  value: unknown,
  path: string[],
  pointer: string,
  refs: Ref[],
) {
  if (value === null || value === undefined) return;
  const [key, ...rest] = path;
  if (key === undefined)
    refs.push({ kind, id: isUuid(value) ? value.toLowerCase() : NIL, mode: 'read', pointer });
  else if (key !== '*') collectRefs(kind, (value as Schema)[key], rest, `${pointer}/${key}`, refs);
  else
    for (const [index, item] of (value as unknown[]).entries())
      collectRefs(kind, item, rest, `${pointer}/${index}`, refs);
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
  kindNamed: (name: string, asker: string) => KindModel,
): Endpoint[] {
  const faults = mismatches(operations, modules);
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  const handlers: Module['handlers'] = Object.assign(
    {},
    ...modules.map((module) => module.handlers),
  );
  const [forText, forJson] = [createValidators(true), createValidators(false)];

  return operations.map((operation) => {
    const handler = handlers[operation.id]?.is as HandlerSpec;
    if ((operation.guarded || operation.offline) && handler.type !== 'write') {
      throw new SetupError(
        `${operation.id} is guarded or queueable, so its handler must be a write().`,
      );
    }
    if (handler.type === 'list' && !rowSchemaOf(operation)) {
      throw new SetupError(`${operation.id} is a list(), so it must answer { items, nextCursor }.`);
    }
    const references = operation.references.map(([path, name]) => ({
      path,
      kind: kindNamed(name, operation.id),
    }));
    const serializeArray = serializerFor({ type: 'array', items: rowSchemaOf(operation) });
    return {
      ...operation,
      handler,
      checkParams: forText(parametersSchema(operation, 'path')),
      checkQuery: forText(parametersSchema(operation, 'query')),
      checkBody: operation.body?.json
        ? forJson(operation.body.json)
        : (): Problem | undefined => undefined,
      referencesIn(body) {
        const refs: Ref[] = [];
        for (const { kind, path } of references) collectRefs(kind, body, path, '', refs);
        return refs;
      },
      serialize: serializerFor(operation.success.json),
      serializeRows: (kind, rows) =>
        serializeArray(rows.map((row) => kind.present(kind.decode(row)))),
    };
  });
}
