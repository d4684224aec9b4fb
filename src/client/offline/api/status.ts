import type { Problem } from '../../../protocol/index.js';
import { openingStatus } from '../../snapshots.js';
import type { StorageError } from '../../storage/storage.js';
import type { LostCount } from '../outbox/events.js';
import type { Identity } from '../vault/session.js';
import type { LockReason } from '../vault/vault.js';
import type { ClientContext, Tab } from './tab.js';

export interface Status {
  /** `opening` lasts until the storage has been read, and is all that a server renders. */
  state:
    | 'opening'
    | 'locked'
    | 'sign_in_needed'
    | 'update_required'
    | 'offline'
    | 'syncing'
    | 'online';
  lockReason: LockReason | undefined;
  identity: Identity | undefined;
  /** Writes without an outcome. */
  pending: number;
  /**
   * Writes that the server has applied since the replicas were last refreshed: a drain's progress.
   */
  drained: number;
  refused: number;
  /**
   * Writes that a failover or a restore has lost and this device could not send again. It stays
   * until `dismissLost()`.
   */
  lost: LostCount;
  /** Replicas whose first fill is not complete. */
  unfilled: number;
  /** Rows that this tab has fetched and not yet stored. */
  fetchedRows: number;
  /** When the device will lock unless it syncs first, by the server's time. */
  locksAt: string | undefined;
  /** This tab talks to the server. */
  leader: boolean;
  /** The problem with which the server last refused or interrupted a sync. */
  problem: Problem | undefined;
  storageError: StorageError | undefined;
}

export function statusOf({ vault, replicas }: ClientContext, tab: Tab): Status {
  const { leader } = tab;
  const { session, failure: storageError } = vault;
  if (!session) {
    const lockReason = vault.pendingLock ?? vault.reason;
    if (!lockReason) return openingStatus;
    return { ...openingStatus, state: 'locked', lockReason, leader, storageError };
  }
  const { link, anchor, acknowledged, refused, lost } = session.outbox;
  const pending = session.outbox.unsettled + tab.writer.unsaved.size;
  const unfilled = replicas.filter((name) => !session.cache.replicas.has(name)).length;
  const busy = !tab.hasSynced || pending + acknowledged.size + unfilled > 0;
  const reachable = tab.syncer?.refresher.needsUpdate
    ? 'update_required'
    : busy
      ? 'syncing'
      : 'online';
  return {
    state: link.state === 'online' ? reachable : link.state,
    lockReason: undefined,
    identity: session.credential.identity,
    pending,
    drained: acknowledged.size,
    refused: refused.size,
    lost,
    unfilled,
    fetchedRows: tab.syncer?.refresher.fetchedRows ?? 0,
    locksAt: anchor && new Date(anchor.serverMs + anchor.limitMs).toISOString(),
    leader,
    problem: link.problem,
    storageError,
  };
}
