import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { type Contract, methods, SetupError } from '../../server/app/cli-entry.js';
import { addKernelAnswers } from './kernel-answers.js';
import { describeRoles } from './roles.js';

const kernelFolder = resolve(import.meta.dirname, '../../../openapi/kernel');
const kernelFiles = ['common.yaml', 'identity.yaml', 'sync.yaml', 'audit.yaml'];

/** All files share one `components`, so the file in a `$ref` only serves editors. */
const localRefs = (key: unknown, value: unknown) =>
  key === '$ref' && typeof value === 'string' ? value.slice(value.indexOf('#')) : value;

function readPart(path: string): Contract {
  try {
    return {
      paths: {},
      ...parse(readFileSync(path, 'utf8'), localRefs, { merge: true, maxAliasCount: -1 }),
    };
  } catch (error) {
    throw new SetupError(`${path} cannot be read: ${(error as Error).message}`);
  }
}

function readKernelPart(name: string): Contract {
  const part = readPart(resolve(kernelFolder, name));
  for (const item of Object.values(part.paths)) {
    for (const operation of methods.flatMap((method) => item[method] ?? [])) {
      operation['x-built-in'] = true;
      // Or it would inherit the `security` of the team's document.
      operation.security ??= [{ bearer: [] }];
    }
  }
  return part;
}

function mergeNamed<T>(
  groups: readonly (Record<string, T> | undefined)[],
  what: string,
): Record<string, T> {
  const entries = groups.flatMap((group) => Object.entries(group ?? {}));
  const twin = entries.find(
    ([name], index) => entries.findIndex(([other]) => other === name) < index,
  );
  if (twin)
    throw new SetupError(
      `Two files of the contract, or one and the kernel, declare the ${what} ${twin[0]}.`,
    );
  return Object.fromEntries(entries);
}

/** Joins a root file, the files in its `x-include`, and the kernel's operations. Without a root: the kernel's alone. */
export async function readContract(rootPath?: string): Promise<Contract> {
  const { 'x-include': included, ...root } = rootPath ? readPart(rootPath) : { paths: {} };
  const own = ((included ?? []) as string[]).map((name) =>
    readPart(resolve(dirname(rootPath ?? ''), name)),
  );
  for (const key of ['x-permissions', 'x-roles', 'x-device-scopes'])
    if (own.some((part) => key in part))
      throw new SetupError(`${key} belongs in ${rootPath}, not in a file that it includes.`);
  const parts = [root as Contract, ...own, ...kernelFiles.map(readKernelPart)];
  const sections = new Set(parts.flatMap((part) => Object.keys(part.components ?? {})));
  const components = [...sections].map((section) => [
    section,
    mergeNamed(
      parts.map((part) => part.components?.[section]),
      `${section} entry`,
    ),
  ]);
  // Through JSON, so that what YAML anchors shared becomes separate objects.
  const contract: Contract = JSON.parse(
    JSON.stringify({
      openapi: '3.1.0',
      info: { title: 'Pawl', version: '1' },
      servers: [{ url: '/' }],
      security: [{ bearer: [] }],
      ...root,
      tags: parts.flatMap((part) => part.tags ?? []),
      paths: mergeNamed(
        parts.map((part) => part.paths),
        'path',
      ),
      components: Object.fromEntries(components),
    }),
  );
  addKernelAnswers(contract);
  if (rootPath) describeRoles(contract);
  return contract;
}
