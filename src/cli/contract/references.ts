import { type Contract, ContractError, nodeAt } from '../../server/app/cli-entry.js';

export type Node = Record<string, unknown>;

export const isObject = (value: unknown): value is Node =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Under these keys are names that the author chose, so `default` or `$ref` means nothing there. */
const nameMaps = new Set([
  ...['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'],
  ...['schemas', 'responses', 'parameters', 'requestBodies', 'headers', 'examples', 'links'],
]);
const dataKeys = new Set(['example', 'value', 'default', 'const', 'enum']);

/** Each object of a document that has keywords: no map of names, and no example or other data. */
export function* objectsIn(node: unknown, isNameMap = false): Generator<Node> {
  if (Array.isArray(node)) for (const item of node) yield* objectsIn(item);
  if (!isObject(node)) return;
  if (!isNameMap) yield node;
  for (const [key, value] of Object.entries(node)) {
    const isData = dataKeys.has(key) || (key === 'examples' && Array.isArray(value));
    if (isNameMap || !isData) yield* objectsIn(value, !isNameMap && nameMaps.has(key));
  }
}

export const referencesIn = (node: unknown) =>
  objectsIn(node).filter((each): each is Node & { $ref: string } => typeof each.$ref === 'string');

/** All files of a contract share one `components`, so the file in such a `$ref` only serves editors. */
export const withoutFile = (ref: string) => ref.replace(/^[^#]*/, '');

/** Unlike `structuredClone`, it keeps the notes of where things were written. */
function copyOf<T>(node: T): T {
  if (Array.isArray(node)) return node.map(copyOf) as T;
  if (!isObject(node)) return node;
  const copy: Node = { ...node };
  for (const [key, value] of Object.entries(copy)) copy[key] = copyOf(value);
  return copy as T;
}

function targetOf(contract: Contract, reference: Node & { $ref: string }): unknown {
  const { $ref } = reference;
  const isUrl = /^(\w{2,}:|\/\/)/.test($ref);
  const target = isUrl ? undefined : nodeAt(contract, withoutFile($ref));
  if (target !== undefined) return target;
  const message = isUrl
    ? `Pawl does not fetch ${$ref}. Save a copy beside the contract, and write its relative path.`
    : `There is nothing at ${$ref}. Write a path from this file, as in ./pet.yaml#/Pet, or a component, as in #/components/schemas/Pet.`;
  throw new ContractError(reference, message, '$ref');
}

/** The references that every tool can follow. */
const staysReference = /^#\/components\/(schemas\/|(?!pathItems)\w+\/[^/]+$)/;

/**
 * Checks each reference of a bundled contract. One that names a component stays; any other, such as
 * a path item's or one into `paths`, is replaced by a copy of its target.
 */
export function settleReferences(contract: Contract, part: unknown = contract, via: string[] = []) {
  const malformed = objectsIn(part).find((node) => '$ref' in node && typeof node.$ref !== 'string');
  if (malformed) {
    const message = '$ref must be text. Put it in quotes, because in YAML a # begins a comment.';
    throw new ContractError(malformed, message, '$ref');
  }
  for (const reference of [...referencesIn(part)]) {
    const target = targetOf(contract, reference);
    const { $ref: written, ...own } = reference;
    const ref = withoutFile(written);
    reference.$ref = ref;
    if (staysReference.test(ref)) continue;
    if (via.includes(ref) || !isObject(target)) {
      const fault = isObject(target) ? 'refers to itself' : 'is not an object';
      const message = `${written} ${fault}. Move it into components, and refer to it there.`;
      throw new ContractError(reference, message, '$ref');
    }
    const copy = copyOf(target);
    settleReferences(contract, copy, [...via, ref]);
    delete (reference as Node).$ref;
    Object.assign(reference, copy, own);
  }
}
