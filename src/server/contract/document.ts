import { unescape as unescapeUrl } from 'node:querystring';
import { SetupError } from '../db/setup-error.js';

/** The parts of OpenAPI 3.1 that the kernel reads. */
export interface Schema {
  [keyword: string]: unknown;
  type?: string | string[];
  format?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  allOf?: Schema[];
  enum?: unknown[];
}

export interface Parameter {
  name: string;
  in: string;
  description?: string;
  style?: string;
  explode?: boolean;
  required?: boolean;
  schema?: Schema;
  example?: unknown;
}

export type Content = Record<string, { schema?: Schema; example?: unknown }>;

export interface Response {
  description?: string;
  headers?: Record<string, unknown>;
  content?: Content;
}

export interface OperationObject {
  [extension: `x-${string}`]: unknown;
  operationId?: string;
  summary?: string;
  description?: string;
  tags?: string[];
  security?: unknown[];
  parameters?: Parameter[];
  requestBody?: { required?: boolean; content: Content };
  responses: Record<string, Response>;
}

export const methods = ['get', 'post', 'put', 'patch', 'delete'] as const;

export type PathItem = { parameters?: Parameter[] } & {
  [Method in (typeof methods)[number]]?: OperationObject;
};

export interface Contract {
  [field: string]: unknown;
  paths: Record<string, PathItem>;
  components?: Record<string, Record<string, unknown>>;
  tags?: { name: string }[];
  servers?: { url: string; variables?: Record<string, { default: string }> }[];
}

/** What a reference such as `#/paths/~1pets/get` names. */
export function nodeAt(contract: Contract, ref: string): unknown {
  if (!ref.startsWith('#/')) return undefined;
  return unescapeUrl(ref)
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>(
      (node, key) => (Object.hasOwn(Object(node), key) ? (node as Schema)[key] : undefined),
      contract,
    );
}

const isNull = (schema: Schema) => schema.type === 'null';

/** `oneOf: [X, null]` becomes X with a second type, which validates and serialises without a search. */
function foldNullable({ oneOf, anyOf, ...rest }: Schema): Schema | undefined {
  const options = (oneOf ?? anyOf) as Schema[] | undefined;
  const other =
    Array.isArray(options) && options.length === 2 && options.some(isNull)
      ? options.find((option) => !isNull(option))
      : undefined;
  if (!other?.type) return undefined;
  const type = [...new Set([other.type, 'null'].flat())];
  return { ...other, ...rest, type, ...(other.enum && { enum: [...other.enum, null] }) };
}

/** Gives a function that replaces every `$ref` in a part of the contract. One target is one object. */
export function dereferencer(contract: Contract): <T>(part: T) => T {
  const targets = new Map<string, unknown>();

  function target(ref: string): unknown {
    if (targets.has(ref)) {
      if (targets.get(ref)) return targets.get(ref);
      throw new SetupError(`${ref} refers to itself. A body must have a bounded depth.`);
    }
    targets.set(ref, undefined);
    const found = nodeAt(contract, ref);
    if (!found) throw new SetupError(`The contract has nothing at ${ref}.`);
    targets.set(ref, resolve(found));
    return targets.get(ref);
  }

  function resolve(node: unknown): unknown {
    if (Array.isArray(node)) return node.map(resolve);
    if (typeof node !== 'object' || node === null) return node;
    // A spread, so that the copy keeps its `origin`.
    const { $ref, ...own } = node as Schema;
    for (const [key, value] of Object.entries(own)) own[key] = resolve(value);
    if (typeof $ref !== 'string') return foldNullable(own) ?? own;
    return Object.keys(own).length === 0 ? target($ref) : { ...(target($ref) as Schema), ...own };
  }

  return resolve as <T>(part: T) => T;
}

/** A schema's properties, with those that `allOf` brings. */
export function propertiesOf(schema: Schema | undefined): Record<string, Schema> {
  return Object.assign({}, ...(schema?.allOf ?? []).map(propertiesOf), schema?.properties);
}

/** Each schema inside a body that has `keyword`, with its path. `*` stands for every item. */
export function markedFields(schema: Schema | undefined, keyword: string): [string[], unknown][] {
  if (!schema) return [];
  const inner = [...Object.entries(propertiesOf(schema)), ['*', schema.items] as const];
  const nested = inner.flatMap(([key, child]) =>
    markedFields(child, keyword).map(([path, mark]): [string[], unknown] => [[key, ...path], mark]),
  );
  return schema[keyword] === undefined ? nested : [[[], schema[keyword]], ...nested];
}
