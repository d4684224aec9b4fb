import type { PgTable } from 'drizzle-orm/pg-core';
import type { Job } from './job.js';

export interface NewReview {
  /** A stable snake_case name, such as `shortfall`. */
  type: string;
  detail: string;
  recordId?: string;
  data?: Record<string, unknown>;
}

/** What `apply` knows beside its records, and what it may add to their commit. */
export interface Unit<Prepared = unknown, Queried = unknown> {
  /** The database's time. */
  readonly now: string;
  /** When the user made the write. For a queued one that is earlier than `now`. */
  readonly madeAt: string;
  /** The device allowed it without asking the server, within its cap: the money has changed hands. */
  readonly offline: boolean;
  readonly prepared: Prepared;
  readonly queried: Queried;
  /** Inserts rows that are no record and leave no trail, such as geometry. */
  append<Table extends PgTable>(
    table: Table,
    rows: readonly Omit<Table['$inferInsert'], 'tenantId'>[],
  ): void;
  /** Runs a job after the commit, at least once, and not before the instant `runAt`. */
  enqueue<Payload>(job: Job<Payload>, payload: Payload, options?: { runAt?: string }): void;
  /** Raises an item for an admin to look at. */
  review(item: NewReview): void;
}
