import type { Storage } from './storage.js';
import { Tables } from './tables.js';

/**
 * For tests. It outlives a client's `close`, so a second client on it is a restart, or another tab.
 */
export function memoryStorage(): Storage {
  const tables = new Tables();
  return {
    holdsCryptoKeys: true,
    read: async (ranges) => ranges.map((range) => tables.read(range)),
    async commit(expected, changes) {
      if (tables.head !== expected) return false;
      tables.apply(changes);
      return true;
    },
    async close() {},
  };
}
