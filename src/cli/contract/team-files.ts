import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Contract, ContractError, methods, SetupError } from '../../server/app/cli-entry.js';
import { bundled } from './bundle.js';
import { rootOptions } from './check-options.js';
import { isKernelFile } from './kernel-part.js';
import { placeIn, placeOf } from './places.js';
import { isObject, type Node } from './references.js';
import { readSource } from './source-file.js';

function readPart(path: string): Node {
  const part = readSource(path) ?? {};
  if (isObject(part)) return part;
  throw new SetupError(
    `${placeIn(path, 1)}: Write an OpenAPI document, with paths and components.`,
  );
}

function includedPaths(root: Node, rootPath: string): string[] {
  const refuse = (message: string) => new ContractError(root, message, 'x-include');
  const names = root['x-include'] ?? [];
  if (!Array.isArray(names)) throw refuse('x-include must be a list, such as [pets.yaml].');
  return names.map((name) => {
    const path = resolve(dirname(rootPath), String(name));
    if (existsSync(path)) return path;
    throw refuse(`x-include names ${name}, which is missing. Write its path from this file.`);
  });
}

const includedKeys = ['openapi', 'info', 'tags', 'security', 'paths', 'components'];

/** Anything else in an included file would be dropped without a word. */
function checkIncluded(part: Node, root: Node): void {
  for (const [key, value] of Object.entries(part)) {
    const holdsAnchors = key.startsWith('x-') && !rootOptions.includes(key);
    if (includedKeys.includes(key) || holdsAnchors) continue;
    if (JSON.stringify(value) === JSON.stringify(root[key])) continue;
    const message = `An included file gives only tags, security, paths and components. Move ${key} to the root file.`;
    throw new ContractError(part, message, key);
  }
}

function objectAt(holder: Node, key: string): Node {
  const value = holder[key] ?? {};
  if (isObject(value)) return value;
  throw new ContractError(holder, `${key} must be a mapping of names to their definitions.`, key);
}

/** An included file's `security` is the default for its own operations, in place of the root's. */
function passSecurityOn(part: Node): void {
  if (part.security === undefined) return;
  for (const item of Object.values(objectAt(part, 'paths')).filter(isObject)) {
    if ('$ref' in item) {
      const message =
        "A file's security does not reach a path that is a $ref. Write the path out, or move it to a file without security.";
      throw new ContractError(item, message, '$ref');
    }
    for (const operation of methods.map((method) => item[method]).filter(isObject))
      operation.security ??= part.security;
  }
}

function mergeNamed(groups: readonly Node[], what: string): Node {
  const merged: Node = {};
  for (const group of groups) {
    for (const [name, value] of Object.entries(group)) {
      if (!Object.hasOwn(merged, name)) continue;
      // Two files that refer to a third each bring a copy of it.
      const [first, second] = [merged[name], value].map((each) => placeOf(Object(each)));
      const isCopy = first && first === second;
      if (isCopy && JSON.stringify(merged[name]) === JSON.stringify(value)) continue;
      if (isCopy) {
        const message = `Two files of the contract read ${name} differently. Give them the same openapi version, and each file that it refers to a name of its own.`;
        throw new ContractError(Object(value), message);
      }
      const message = `The ${what} ${name} is also declared at ${placeOf(merged, name) ?? first}. Rename one, or join them.`;
      throw new ContractError(placeOf(group, name) ? group : Object(value), message, name);
    }
    Object.assign(merged, group);
  }
  return merged;
}

function tagsOf(part: Node): unknown[] {
  const { tags = [] } = part;
  if (Array.isArray(tags) && tags.every(isObject)) return tags;
  throw new ContractError(part, 'tags must be a list, such as [{ name: Pets }].', 'tags');
}

/** A root file and the files in its `x-include`, as one OpenAPI 3.1 document. */
export async function readTeamFiles(rootPath: string): Promise<Contract> {
  const written = { openapi: '3.1.0', ...readPart(rootPath) };
  const included = includedPaths(written, rootPath);
  const partPaths = [rootPath, ...included].map((path) => realpathSync(path));
  // These files are merged whole, so a reference to one of them needs no copy.
  const follows = (path: string) => !partPaths.includes(path) && !isKernelFile(path);

  const { openapi } = written;
  const { 'x-include': _, ...root } = await bundled(written, resolve(rootPath), follows);
  const parts = [root];
  for (const path of included) {
    const part = await bundled({ openapi, ...readPart(path) }, path, follows);
    checkIncluded(part, root);
    passSecurityOn(part);
    parts.push(part);
  }

  const components = parts.map((part) => objectAt(part, 'components'));
  const merged: Node = Object.assign({}, ...components);
  for (const section of Object.keys(merged).filter((key) => !key.startsWith('x-'))) {
    const groups = components.map((each) => objectAt(each, section));
    merged[section] = mergeNamed(groups, `${section} entry`);
  }
  const paths = parts.map((part) => objectAt(part, 'paths'));
  return {
    ...root,
    tags: parts.flatMap(tagsOf),
    paths: mergeNamed(paths, 'path'),
    components: merged,
  } as Contract;
}
