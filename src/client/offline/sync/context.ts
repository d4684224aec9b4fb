import type { Contract } from '../contract.js';
import type { Clock } from '../vault/time.js';
import type { Vault } from '../vault/vault.js';
import type { Http } from './http.js';

/** What signing in, pushing and refreshing need from their client. */
export interface SyncContext {
  contract: Contract;
  /** The names of the replicas that this client holds. */
  replicas: readonly string[];
  vault: Vault;
  http: Http;
  clock: Clock;
  random(): number;
  /** Reports an error in background work, which has no caller to throw to. */
  onError(error: unknown): void;
}
