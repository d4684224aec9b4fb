import { SetupError } from '../db/setup-error.js';
import type { Module } from '../model/module.js';
import type { Operation } from './operations.js';

/**
 * Refuses a queueable operation that cannot take writes of its previous version. The oldest
 * upgrades may be dropped, but a gap would make those below it useless.
 */
export function checkUpgrades(operations: readonly Operation[], modules: readonly Module[]): void {
  const faults = operations.flatMap(({ id, offline }) => {
    const handler = modules.find(({ handlers }) => handlers[id])?.handlers[id]?.is;
    if (!offline || handler?.type !== 'write') return [];
    const { upgrades = {} } = handler.spec;
    const versions = Object.keys(upgrades).map(Number);
    const unused = versions.find((version) => version >= offline.version);
    if (unused)
      return `${id} has an upgrade from version ${unused}, which never runs. Set its x-offline.version to ${unused + 1}.`;
    const oldest = Math.max(1, Math.min(offline.version - 1, ...versions));
    for (let version = oldest; version < offline.version; version++) {
      if (!upgrades[version])
        return `${id} is at version ${offline.version}, so writes that apps queued at version ${version} would be refused. Give its handler upgrades: { ${version}: ({ params, body }) => … }.`;
    }
    return [];
  });
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
}
