import type { PgTable } from 'drizzle-orm/pg-core';
import { mintId } from '../../protocol/index.js';
import type { Fields } from '../db/table-map.js';
import { type NewReview, reviewItems } from '../features/audit/tables.js';
import { jobs } from '../features/jobs/tables.js';
import type { Job } from '../model/job.js';

/** What `apply` knows beside its records, and what it may add to their commit. */
export interface Unit<Prepared = unknown, Queried = unknown> {
  /** The database's time. */
  readonly now: string;
  /** When the user made the write. For a queued one that is earlier than `now`. */
  readonly madeAt: string;
  /** The device said yes without a verdict, within its cap: the money has changed hands. */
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

export type Appended = [table: PgTable, rows: readonly Fields[]];

interface Cause {
  name: string;
  correlationId: string;
  input: { actor: { deviceId: string | null } };
}

export function reviewRow(item: NewReview, { name, input }: Cause): Appended {
  const { type, detail, recordId = null, data = {} } = item;
  const { deviceId } = input.actor;
  return [reviewItems, [{ id: mintId(), type, detail, recordId, data, operation: name, deviceId }]];
}

export class PendingUnit implements Unit {
  readonly appended: Appended[] = [];

  constructor(
    private readonly cause: Cause,
    readonly now: string,
    readonly madeAt: string,
    readonly offline: boolean,
    readonly prepared: unknown,
    readonly queried: unknown,
  ) {}

  // Arrow functions, so that a handler may destructure the unit.
  readonly append: Unit['append'] = (table, rows) => {
    if (rows.length > 0) this.appended.push([table, rows]);
  };

  readonly enqueue: Unit['enqueue'] = ({ name }, payload, { runAt } = {}) => {
    const { correlationId } = this.cause;
    this.appended.push([jobs, [{ name, payload, correlationId, runAt }]]);
  };

  readonly review: Unit['review'] = (item) => {
    this.appended.push(reviewRow(item, this.cause));
  };
}
