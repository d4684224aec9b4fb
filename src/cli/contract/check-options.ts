import leven from 'leven';
import { type Contract, ContractError, methods } from '../../server/app/cli-entry.js';
import { isObject, type Node, objectsIn } from './references.js';

export const rootOptions = [
  'x-include',
  'x-kernel-prefix',
  'x-roles',
  'x-permissions',
  'x-device-scopes',
];

/** Pawl's own `x-` options, by where they are read. */
const options = {
  'at the top of the root file': rootOptions,
  'on an operation': ['x-offline', 'x-replica', 'x-requires', 'x-body-limit', 'x-mcp', 'x-list'],
  'in a schema': ['x-ref', 'x-money', 'x-new-id', 'x-seen', 'x-envelope', 'x-code', 'x-droppable'],
};
type Place = keyof typeof options;

const known = Object.entries(options).flatMap(([place, names]) =>
  names.map((name) => ({ name, place })),
);

const letters = (name: string) => name.toLowerCase().replace(/^x[-_]|[-_]/g, '');

const sameLetters = (a: string, b: string) => new Set(a).symmetricDifference(new Set(b)).size === 0;

/** Other tools' options are one letter from Pawl's short ones, so `x-reff` is a slip but `x-rel` is not. */
function isSlipOf(key: string, name: string): boolean {
  const [written, meant] = [letters(key), letters(name)];
  if (meant.length > 5) return leven(written, meant) <= 2;
  return sameLetters(`${written}s`, `${meant}s`);
}

function misplaced(key: string, place: string): string {
  const grants = key === 'x-roles' || key === 'x-permissions';
  const more = grants ? ' An operation names the permissions that it needs in its security.' : '';
  return `${key} does nothing here. Write it ${place}.${more}`;
}

/** Other tools' `x-` keys pass. One of Pawl's that is misspelt or misplaced would do nothing. */
export function* optionFaults(contract: Contract): Generator<ContractError> {
  const { paths, components = {} } = contract;
  const places = new Map<unknown, Place>([[contract, 'at the top of the root file']]);
  for (const item of Object.values(paths).filter(isObject))
    for (const method of methods) places.set(item[method], 'on an operation');
  const nodes: Node[] = [contract, ...objectsIn({ paths, components, info: contract.info })];
  const schemas = [
    ...Object.values(components.schemas ?? {}),
    ...nodes.map(({ schema }) => schema),
  ];
  for (const schema of objectsIn(schemas)) places.set(schema, 'in a schema');

  for (const node of nodes) {
    for (const key of Object.keys(node).filter((key) => /^x[-_]/i.test(key))) {
      const meant =
        known.find(({ name }) => name === key) ?? known.find(({ name }) => isSlipOf(key, name));
      if (!meant) continue;
      const isInPlace = meant.place === places.get(node);
      if (meant.name === key && !isInPlace)
        yield new ContractError(node, misplaced(key, meant.place), key);
      else if (meant.name !== key && isInPlace)
        yield new ContractError(node, `${key} looks like a misspelt ${meant.name}.`, key);
    }
  }
}
