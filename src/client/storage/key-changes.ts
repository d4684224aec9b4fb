// For the storages that keep the key apart from all else.

import { type Change, covers, type Put, vaultKey } from './storage.js';

export const putsKey = (change: Change): change is Put =>
  change.store === 'secrets' && 'key' in change && change.key === vaultKey;

export const removesKey = (change: Change) =>
  change.store === 'secrets' && !('key' in change) && covers(change, vaultKey);
