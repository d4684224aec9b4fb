import type { Change } from '../features/events/signals.js';
import type { KindModel } from '../model/kind-model.js';
import type { Tenancy } from '../model/tenancy.js';

/** What reads and writes run against. */
export interface Store extends Tenancy {
  /** In the order of declaration, in which rows are inserted. */
  kinds: readonly KindModel[];
  /** For the name of each job: whether it is switched on. */
  jobs: ReadonlyMap<unknown, boolean>;
  /** Tells every server process of committed changes. */
  publish(tenantId: string, changes: Change[]): void;
  /** Tells this process's worker that a job was committed. */
  wakeWorker(): void;
}
