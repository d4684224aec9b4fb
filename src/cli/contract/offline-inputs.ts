import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  type Contract,
  ContractError,
  type Operation,
  type Schema,
  SetupError,
} from '../../server/app/cli-entry.js';
import { narrowing, withoutProse } from './narrowing.js';
import { withPlace } from './places.js';
import { readText } from './source-file.js';

/** What apps may have queued for each operation, by its id. */
type Recorded = Record<string, { version: number; input: Schema }>;

export const offlineInputsFile = 'offline-inputs.json';

function inputOf({ parameters, body, guarded }: Operation): Schema {
  const params = parameters.filter((parameter) => parameter.in === 'path');
  return withoutProse({
    required: [...(body?.required ? ['body'] : []), ...(guarded ? ['If-Match'] : [])],
    properties: {
      params: {
        required: params.map(({ name }) => name),
        properties: Object.fromEntries(params.map(({ name, schema = {} }) => [name, schema])),
      },
      ...(body?.json && { body: body.json }),
    },
  });
}

function readRecorded(path: string): Recorded {
  if (!existsSync(path)) return {};
  try {
    return JSON.parse(readText(path));
  } catch (error) {
    throw new SetupError(`${relative('.', path)} is not JSON: ${(error as Error).message}`);
  }
}

/** Why a write that an app has queued would now be refused, and what to do. */
function breakOf(old: Recorded[string], next: Recorded[string] | undefined): string | undefined {
  if (!next) return 'It can no longer be queued. Keep it until its retention has passed.';
  if (next.version === old.version + 1) return undefined;
  if (next.version !== old.version)
    return `Its version was ${old.version}. The next one is ${old.version + 1}.`;
  const change = narrowing(old.input, next.input);
  return (
    change &&
    `Its ${change}. Set x-offline.version to ${old.version + 1}, and give the handler upgrades: { ${old.version}: … }.`
  );
}

/**
 * Compares the queueable operations with the record of what apps may have queued. The record follows
 * every change except a breaking one, so generating again does not make the warning go away.
 */
export function compareOfflineInputs(
  path: string,
  contract: Contract,
  operations: readonly Operation[],
  acceptBreaking = false,
) {
  const recorded = readRecorded(path);
  const current: Recorded = {};
  for (const operation of operations) {
    const { id, offline } = operation;
    if (offline) current[id] = { version: offline.version, input: inputOf(operation) };
  }

  const warnings: string[] = [];
  for (const [id, old] of acceptBreaking ? [] : Object.entries(recorded)) {
    const fault = breakOf(old, current[id]);
    if (!fault) continue;
    current[id] = old;
    const operation = operations.find((each) => each.id === id);
    const source = operation && contract.paths[operation.path]?.[operation.method];
    const message = `Writes that apps have queued for ${id} would be refused. ${fault} If no app in use has it, run: pawl generate --accept-breaking`;
    warnings.push(withPlace(new ContractError(source ?? {}, message, 'x-offline')));
  }

  const sorted = Object.entries(current).sort(([a], [b]) => (a < b ? -1 : 1));
  // By value, because the file is the team's, and their formatter may have rewritten it.
  const files: Record<string, string> = isDeepStrictEqual(current, recorded)
    ? {}
    : { [path]: `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n` };
  return { warnings, files };
}
