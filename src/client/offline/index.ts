// The folders, from the lowest layer up. Each imports only from those listed before it.
//   outbox/    the queue of writes, as a log of events and the state that they add up to
//   replicas/  the server's rows, with the effects of the queued writes shown on top
//   vault/     encrypts and stores both, and keeps all tabs on the same revision
//   sync/      talks to the server: sign-in, push and refresh
//   api/       the calls that an app makes

export { type Problem, Refusal, versionTag } from '../../protocol/index.js';
export { indexedDbStorage } from '../storage/indexed-db.js';
export { memoryStorage } from '../storage/memory.js';
export { type Change, type Range, type Storage, StorageError } from '../storage/storage.js';
export type { TabListener, Tabs } from '../storage/tabs.js';
export { createOfflineClient } from './api/client.js';
export { patchOf } from './api/patch.js';
export type { Status } from './api/status.js';
export type { QueuedWriteOf, RefusedWriteOf } from './api/typed-writes.js';
export type {
  DirectResult,
  OfflineClient,
  OfflineOptions,
  QueueablePaths,
  WriteMethod,
  WriteOptions,
} from './api/types.js';
export type { QueuedWrite, RefusedWrite } from './api/write-lists.js';
export type { WriteResult } from './api/writes.js';
export type { ApiTypes, Contract } from './contract.js';
export type { WriteOutcome as Verdict } from './outbox/events.js';
export type { EffectInput, Effects, LocalRecords } from './replicas/effects.js';
export type { Query, QueryOf, RecordRead, RowsRead } from './replicas/queries.js';
export type { Upgrades } from './replicas/upgrades.js';
export type { SignIn, SignInResult } from './sync/sign-in.js';
export type { Identity } from './vault/session.js';
export type { Clock } from './vault/time.js';
export type { LockReason } from './vault/vault.js';
