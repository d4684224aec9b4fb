import { relative } from 'node:path';
import { ContractError, origin, SetupError } from '../../server/app/cli-entry.js';
import { isObject } from './references.js';

/** Notes of where an object and each of its keys were written. Spreading and merging keep them. */
type Noted = Record<symbol, string | undefined>;

const noteOf = (key: string) => Symbol.for(`origin of ${key}`);

export const placeIn = (file: string, line: number) => `${relative('.', file)}:${line}`;

export function notePlace(node: object, place: string, key?: string): void {
  (node as Noted)[key === undefined ? origin : noteOf(key)] = place;
}

export const wasWritten = (node: object, key: string) => noteOf(key) in node;

/** Such as `api/openapi.yaml:12`. An array, or an object that a tool made, has its first member's. */
export function placeOf(node: object, key?: string): string | undefined {
  const noted = (at: object) => (at as Noted)[origin];
  const ofKey = key === undefined ? undefined : (node as Noted)[noteOf(key)];
  return ofKey ?? noted(node) ?? Object.values(node).filter(isObject).map(noted).find(Boolean);
}

export function withPlace({ at, key, message }: ContractError): string {
  const place = placeOf(at, key);
  return place ? `${place}: ${message}` : message;
}

export function refuseAll(faults: readonly ContractError[]): void {
  if (faults.length > 0) throw new SetupError([...new Set(faults.map(withPlace))].join('\n'));
}

/** Puts the file and line before the message of a ContractError that `work` throws. */
export async function reportingPlaces<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof ContractError ? new SetupError(withPlace(error)) : error;
  }
}
