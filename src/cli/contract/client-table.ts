import {
  type Contract,
  kernelPrefixOf,
  type Operation,
  operationsOf,
  propertiesOf,
  rowSchemaOf,
  rowShapeOf,
  type Schema,
  shapeOf,
  withOwnFilters,
  writeOnlyNames,
} from '../../server/app/cli-entry.js';
import { rowOutlineOf } from './row-outline.js';

interface Replica {
  name: string;
  list: Operation;
  row: Schema;
  /** The path of one row, which some operation has or begins with. */
  recordPath: string | undefined;
}

const json = JSON.stringify;
const lastParameter = (path: string) => /\{([^}]+)\}$/.exec(path)?.[1];
const isBelow = (path: string, parent: string) => `${path}/`.startsWith(`${parent}/`);

function replicasOf(operations: readonly Operation[]): Replica[] {
  return operations.flatMap((list) => {
    const row = rowSchemaOf(list);
    if (!list.replica || !row) return [];
    const below = operations
      .filter(({ path }) => path.startsWith(`${list.path}/{`))
      .map(({ path }) => path.slice(0, path.indexOf('}', list.path.length) + 1));
    const alike = operations.find(
      ({ method, path, success }) =>
        method === 'get' && lastParameter(path) && success.json === row,
    );
    return { name: list.replica.of, list, row, recordPath: below[0] ?? alike?.path };
  });
}

/** What a field holds before anyone has set it. */
function blankValue(name: string, field: Schema, given: Schema | undefined): unknown {
  if (given?.default !== undefined) return given.default;
  if (field.default !== undefined) return field.default;
  // No record has version 0, so a tag that is made from it passes nowhere.
  if (name === 'version') return 0;
  const types = [field, ...((field.oneOf ?? field.anyOf ?? []) as Schema[])].flatMap(
    ({ type }) => type,
  );
  const blanks = { null: null, array: [], boolean: false, integer: 0, number: 0 };
  return Object.entries(blanks).find(([type]) => types.includes(type))?.[1] ?? null;
}

/** The records that an operation changes and creates, and its effect if that is a plain one. */
function targetsOf(operation: Operation, replicas: readonly Replica[]) {
  const { method, path, offline, success, body, newIdField } = operation;
  const parent = replicas.find(({ recordPath }) => recordPath && isBelow(path, recordPath));
  const made = replicas.find(({ list, row }) => list.path === path || success.json === row);
  const created = newIdField && made !== parent ? made : undefined;
  const secrets = writeOnlyNames(body?.json);
  const targets = {
    secrets: secrets.length > 0 ? secrets : undefined,
    on: parent && [parent.name, lastParameter(parent.recordPath ?? '')],
    creates: created?.name,
  };
  if (created && offline?.kind === 'create') {
    const given = propertiesOf(body?.json);
    const blank = Object.entries(propertiesOf(created.row))
      .filter(([name]) => !shapeOf(created.row).member(name)?.is('writeOnly'))
      .map(([name, field]) => [name, blankValue(name, field, given[name])]);
    return { ...targets, plain: 'create', blank: Object.fromEntries(blank) };
  }
  const plains: Record<string, string> = { patch: 'merge', delete: 'delete' };
  return { ...targets, plain: path === parent?.recordPath ? plains[method] : undefined };
}

function replicaEntry({ list, row, recordPath }: Replica) {
  const parameters = list.parameters.map(({ name }) => name);
  return {
    list: list.path,
    ...withOwnFilters(list.list, parameters, row),
    windowed: list.replica?.window ? true : undefined,
    record: recordPath,
    scoped: list.replica?.scope ? true : undefined,
    shape: rowShapeOf(list),
    version: list.replica?.version,
    outline: rowOutlineOf(row),
  };
}

const members = (entries: [name: string, text: string][], end: string) =>
  entries.map(([name, text]) => `    ${json(name)}: ${text}${end}\n`).join('');

/** The module that an offline app imports: the contract's types, and its table of offline policies. */
export function clientTableOf(contract: Contract): string {
  const operations = operationsOf(contract);
  const replicas = replicasOf(operations);
  const prefix = kernelPrefixOf(contract);
  const queueable = operations.filter(({ offline }) => offline);
  const operationEntry = (operation: Operation) => ({
    method: operation.method,
    path: operation.path,
    version: operation.offline?.version,
    guarded: operation.guarded || undefined,
    cap: operation.offline?.cap,
    money: operation.offline?.money,
    droppable:
      operation.droppable.length > 0
        ? operation.droppable.map(({ path }) => path.at(-1))
        : undefined,
    newId: operation.newIdField,
    seen: operation.seenField,
    ...targetsOf(operation, replicas),
  });
  const capped = queueable.filter(({ offline }) => offline?.cap).map(({ id }) => json(id));
  const targets = queueable.flatMap((operation): [string, string][] => {
    const { on, creates } = targetsOf(operation, replicas);
    const replica = on?.[0] ?? creates;
    return replica ? [[operation.id, json(replica)]] : [];
  });
  const rowType = ({ list: { id, success } }: Replica) =>
    `operations[${json(id)}]['responses'][${Number(success.key) || json(success.key)}]['content']['${success.jsonKey}']['items'][number]`;
  return `import type { Contract } from 'pawl/offline';
import { check } from './checks.js';
import type { operations, paths } from './schema.js';

export type { components, operations, paths } from './schema.js';

export interface Api {
  paths: paths;
  operations: operations;
  queueable: {
${members(
  queueable.map(({ id, method, path }) => [id, json([method, path])]),
  ';',
)}  };
  capped: ${capped.join(' | ') || 'never'};
  targets: {
${members(targets, ';')}  };
  replicas: {
${members(
  replicas.map((replica) => [replica.name, rowType(replica)]),
  ';',
)}  };
  lists: {
${members(
  replicas.map(({ name, list }) => [name, `operations[${json(list.id)}]['parameters']['query']`]),
  ';',
)}  };
}

export const contract: Contract<Api> = {${prefix && `\n  kernelPrefix: ${json(prefix)},`}
  check,
  operations: {
${members(
  queueable.map((operation) => [operation.id, json(operationEntry(operation))]),
  ',',
)}  },
  replicas: {
${members(
  replicas.map((replica) => [replica.name, json(replicaEntry(replica))]),
  ',',
)}  },
};
`;
}
