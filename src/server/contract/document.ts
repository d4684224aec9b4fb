import { unescape as unescapeUrl } from 'node:querystring';
import { backReference, type Schema } from '../../protocol/checks/schema.js';
import { ContractError } from './contract-error.js';
import { simplified, withSiblings } from './schemas/resolved.js';

export { markedFields, propertiesOf, type Schema } from '../../protocol/checks/schema.js';

/** The parts of OpenAPI 3.1 that the kernel reads. */
export interface Parameter {
  name: string;
  in: string;
  description?: string;
  required?: boolean;
  schema?: Schema;
  content?: Content;
  style?: string;
  explode?: boolean;
  allowEmptyValue?: boolean;
  example?: unknown;
}

export interface Encoding extends Pick<Parameter, 'style' | 'explode'> {
  contentType?: string;
  headers?: unknown;
}

export type Content = Record<
  string,
  { schema?: Schema; example?: unknown; encoding?: Record<string, Encoding> }
>;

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

/** Gives a function that replaces every `$ref` in a part of the contract. One target is one object. */
export function dereferencer(contract: Contract): <T>(part: T) => T {
  const targets = new Map<string, unknown>();

  function target(ref: string, at: object): unknown {
    if (targets.has(ref))
      return targets.get(ref) ?? backReference(ref, () => targets.get(ref) as Schema);
    targets.set(ref, undefined);
    const found = nodeAt(contract, ref);
    if (!found)
      throw new ContractError(
        at,
        `There is nothing at ${ref}. Write the value in its place.`,
        '$ref',
      );
    targets.set(ref, resolve(found));
    return targets.get(ref);
  }

  function resolve(node: unknown): unknown {
    if (Array.isArray(node)) return node.map(resolve);
    if (typeof node !== 'object' || node === null) return node;
    // A spread, so that the copy keeps its `origin`.
    const { $ref, ...own } = node as Schema;
    for (const [key, value] of Object.entries(own)) own[key] = resolve(value);
    if (typeof $ref !== 'string') return simplified(own, node as Schema);
    const found = target($ref, node);
    return Object.keys(own).length === 0 ? found : withSiblings(found as Schema, own);
  }

  return resolve as <T>(part: T) => T;
}
