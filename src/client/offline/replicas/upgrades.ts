import {
  fitsOutline,
  type QueuedInput,
  type UpgradeSteps,
  upgrade,
} from '../../../protocol/index.js';
import type { ApiTypes, Contract, Row } from '../contract.js';
import type { Entry } from '../outbox/events.js';
import type { RowReader } from './cache.js';

/** For each older version, the pure function that turns its value into that of the next version. */
export interface Upgrades<Api extends ApiTypes = ApiTypes> {
  /** By replica and `x-replica.version`. */
  rows?: { [Name in keyof Api['replicas']]?: UpgradeSteps<Row> };
  /** By operation id and `x-offline.version`: the `upgrades` of its handler. */
  writes?: { [Id in keyof Api['queueable']]?: UpgradeSteps<QueuedInput> };
}

export interface UpgradeContext {
  contract: Contract;
  upgrades: {
    rows?: Record<string, UpgradeSteps<Row> | undefined>;
    writes?: Record<string, UpgradeSteps<QueuedInput> | undefined>;
  };
  onError(error: unknown): void;
}

// What is stored stays as it was written, because tabs of other versions read it too.

export const rowReader =
  ({ contract, upgrades, onError }: UpgradeContext): RowReader =>
  (name, row, { shape, rowVersion = 1 }) => {
    const table = contract.replicas[name];
    if (!table || table.shape === shape) return row;
    try {
      const own = upgrade(row, rowVersion, table.version ?? 1, upgrades.rows?.[name]) ?? row;
      return fitsOutline(own, table.outline) ? own : undefined;
    } catch (error) {
      return void onError(error);
    }
  };

/** A write's input as this version of the app would make it. Undefined if no upgrade leads there. */
export function ownInput(
  { contract, upgrades, onError }: UpgradeContext,
  { operationId, operationVersion = 1, params = {}, body }: Entry['mutation'],
): QueuedInput | undefined {
  const version = contract.operations[operationId]?.version ?? 0;
  try {
    return upgrade({ params, body }, operationVersion, version, upgrades.writes?.[operationId]);
  } catch (error) {
    return void onError(error);
  }
}
