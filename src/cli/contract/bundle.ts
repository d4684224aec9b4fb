import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  BaseResolver,
  bundleDocument,
  createConfig,
  type Document,
  Oas3_1Types,
  ResolveError,
  Source,
} from '@redocly/openapi-core';
import { upgradeFromThreeToThreeOne } from '@scalar/openapi-upgrader/3.0-to-3.1';
import { ContractError } from '../../server/app/cli-entry.js';
import { wasWritten } from './places.js';
import { isObject, type Node, objectsIn } from './references.js';
import { readSource, readText } from './source-file.js';

/** Reads files, and never the network. A reference that it does not follow stays as it is. */
export class FileResolver extends BaseResolver {
  private readonly documents = new Map<string, Document>();
  /** The bundler would report these as missing files. */
  readonly faults: unknown[] = [];

  constructor(private readonly follows: (realPath: string) => boolean) {
    super();
  }

  override async resolveDocument<T>(base: string | null, ref: string) {
    const path = resolve(dirname(base ?? '.'), ref.replaceAll('%20', ' '));
    if (!existsSync(path) || !this.follows(realpathSync(path)))
      throw new ResolveError(new Error(`${ref} is not followed.`));
    try {
      return this.documents.getOrInsertComputed(path, () => ({
        source: new Source(path, ''),
        parsed: /\.(ya?ml|json)$/i.test(path) ? readSource(path) : readText(path),
      })) as Document<T>;
    } catch (error) {
      this.faults.push(error);
      throw error;
    }
  }
}

function checkVersion(part: Node): void {
  if ('swagger' in part) {
    const message =
      'This is Swagger 2.0, and Pawl reads OpenAPI 3.0 and 3.1. Convert it first, for example with: npx @scalar/cli document upgrade FILE --output NEW_FILE';
    throw new ContractError(part, message, 'swagger');
  }
  if (/^3\.[01](\.\d+)?$/.test(String(part.openapi))) return;
  const message = `Pawl reads OpenAPI 3.0 and 3.1, not ${part.openapi}. Write openapi: 3.1.0, and remove what 3.1 lacks.`;
  throw new ContractError(part, message, 'openapi');
}

/**
 * The bundler names a component after its file, and leaves `Cat: { $ref: cat.yaml }` as an alias of
 * `cat`. The team's name must stand, because its types and a discriminator's values go by it.
 */
function restoreNames(part: Node): void {
  const renames = new Map<string, string>();
  for (const [section, group] of Object.entries(part.components as Node)) {
    if (!isObject(group)) continue;
    const base = `#/components/${section}/`;
    for (const [name, entry] of Object.entries(group)) {
      const { $ref, ...beside } = Object(entry);
      const given = String($ref).replace(base, '');
      const isAlias = Object.hasOwn(group, given) && Object.keys(beside).length === 0;
      if (!isAlias || wasWritten(group, given)) continue;
      group[name] = group[given];
      delete group[given];
      renames.set($ref, base + name);
    }
  }
  for (const node of objectsIn(part)) {
    if (typeof node.$ref === 'string') node.$ref = renames.get(node.$ref) ?? node.$ref;
    const { mapping = {} } = Object(node.discriminator);
    for (const tag of Object.keys(mapping))
      mapping[tag] = renames.get(mapping[tag]) ?? mapping[tag];
  }
}

/** One file of a contract as OpenAPI 3.1, with what it refers to in other files among its components. */
export async function bundled(
  part: Node,
  path: string,
  follows: (realPath: string) => boolean,
): Promise<Node> {
  checkVersion(part);
  part.openapi = String(part.openapi).replace(/^3\.\d$/, '$&.0');
  const resolver = new FileResolver(follows);
  // Its problems are the references that it left, which `settleReferences` checks.
  await bundleDocument({
    document: { source: new Source(path, ''), parsed: part },
    config: await createConfig({ resolve: { doNotResolveExamples: true } }),
    types: Oas3_1Types,
    externalRefResolver: resolver,
  });
  if (resolver.faults.length > 0) throw resolver.faults[0];
  restoreNames(part);
  // The upgrade would turn `x-webhooks`, which is only prose to Pawl, into `webhooks`.
  const { 'x-webhooks': webhooks, ...rest } = part;
  const upgraded = upgradeFromThreeToThreeOne(rest);
  return webhooks ? { ...upgraded, 'x-webhooks': webhooks } : upgraded;
}
