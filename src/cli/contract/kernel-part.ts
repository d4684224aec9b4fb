import { join, resolve } from 'node:path';
import {
  type Contract,
  ContractError,
  kernelPrefixOf,
  methods,
  type PathItem,
  pagePath,
  pages,
} from '../../server/app/cli-entry.js';
import { refuseAll } from './places.js';
import { isObject, referencesIn, withoutFile } from './references.js';
import { readSource } from './source-file.js';

const kernelFolder = resolve(import.meta.dirname, '../../../openapi/kernel');
const kernelFiles = [
  'common.yaml',
  'identity.yaml',
  'sync.yaml',
  'audit.yaml',
  'personal-data.yaml',
];

/** Also a copy of one, which a team may keep for its editor. */
export const isKernelFile = (path: string) =>
  kernelFiles.some((name) => path.endsWith(join('/kernel', name)));

const operationsIn = (item: PathItem) =>
  methods.map((method) => item?.[method]).filter((each) => each !== undefined && isObject(each));

const idsIn = ({ paths }: Contract) =>
  Object.values(paths)
    .flatMap(operationsIn)
    .map(({ operationId }) => operationId);

const renamed = (name: string) => `Pawl${name}`;

/** A reference to one of the kernel's components, which has another name if the team has taken its own. */
export function kernelRef(contract: Contract, section: string, name: string) {
  const current = contract.components?.[section]?.[renamed(name)] ? renamed(name) : name;
  return { $ref: `#/components/${section}/${current}` };
}

/** The kernel's files, under the names that they have beside the team's. */
function readKernel(team: Contract): Required<Pick<Contract, 'tags' | 'paths' | 'components'>> {
  const prefix = kernelPrefixOf(team);
  const tagOf = (name: string) => (prefix ? `Pawl: ${name}` : name);
  const parts = kernelFiles.map((name) => readSource(resolve(kernelFolder, name)) as Contract);

  const components: Record<string, Record<string, unknown>> = {};
  for (const [section, group] of parts.flatMap((part) => Object.entries(part.components ?? {}))) {
    for (const [name, value] of Object.entries(group)) {
      const yields = section !== 'securitySchemes' && team.components?.[section]?.[name];
      components[section] = { ...components[section], [yields ? renamed(name) : name]: value };
    }
  }
  for (const reference of referencesIn(parts)) {
    const [, , section = '', name = ''] = withoutFile(reference.$ref).split('/');
    Object.assign(reference, kernelRef({ paths: {}, components }, section, name));
  }

  const takenIds = idsIn(team);
  const items = parts.flatMap((part) => Object.entries(part.paths));
  for (const operation of items.flatMap(([, item]) => operationsIn(item))) {
    if (takenIds.includes(operation.operationId))
      operation.operationId = operation.operationId?.replace(/^./, (a) => `pawl${a.toUpperCase()}`);
    operation.tags = operation.tags?.map(tagOf);
    operation['x-built-in'] = true;
    // Or it would inherit the `security` of the team's document.
    operation.security ??= [{ bearer: [] }];
  }
  return {
    tags: parts.flatMap(({ tags = [] }) => tags).map((tag) => ({ ...tag, name: tagOf(tag.name) })),
    paths: Object.fromEntries(items.map(([path, item]) => [prefix + path, item])),
    components,
  };
}

/** `/users/{id}` and `/users/{name}` are one path. */
const withoutNames = (path: string) => path.replace(/\{[^}]*\}/g, '{}');

function* clashesOf(team: Contract, kernel: Contract): Generator<ContractError> {
  const advice = kernelPrefixOf(team)
    ? 'Rename yours.'
    : 'To keep yours, add this line to the root file: x-kernel-prefix: /pawl';
  const paths = Object.keys(kernel.paths).map(withoutNames);
  // A team's own /mcp switches Pawl's off.
  const pagePaths = pages.filter((page) => page !== '/mcp').map((page) => pagePath(team, page));

  for (const [path, item] of Object.entries(team.paths)) {
    if (paths.includes(withoutNames(path)) || (pagePaths.includes(path) && item?.get))
      yield new ContractError(team.paths, `Pawl has its own path ${path}. ${advice}`, path);
    for (const operation of operationsIn(item)) {
      if ('x-built-in' in operation)
        yield new ContractError(
          operation,
          'Only Pawl may write x-built-in. Remove it.',
          'x-built-in',
        );
    }
  }
  const schemes = team.components?.securitySchemes ?? {};
  if (schemes.bearer && !/^bearer$/i.test(String(Object(schemes.bearer).scheme)))
    yield new ContractError(schemes, 'bearer must be { type: http, scheme: bearer }.', 'bearer');
}

/** Adds the kernel's operations and components to a team's. */
export function withKernel(team: Contract): Contract {
  if (!/^(\/[\w-]+)*$/.test(kernelPrefixOf(team))) {
    const message = 'x-kernel-prefix must be a path such as /pawl, without a slash at its end.';
    throw new ContractError(team, message, 'x-kernel-prefix');
  }
  const kernel = readKernel(team);
  refuseAll([...clashesOf(team, kernel)]);
  const components = { ...team.components };
  for (const [section, group] of Object.entries(kernel.components))
    components[section] = { ...components[section], ...group, ...components[section] };
  const tags = [...(team.tags ?? []), ...kernel.tags];
  return {
    ...team,
    tags: tags.filter((tag) => tags.find(({ name }) => name === tag.name) === tag),
    paths: { ...team.paths, ...kernel.paths },
    components,
  };
}
