import type { PgTable } from 'drizzle-orm/pg-core';
import type { Statement } from '../db/database.js';
import type { Fields } from '../db/table-map.js';
import type { NewReview, Unit } from '../model/unit.js';
import type { Edit } from './edits.js';
import type { Mutation } from './mutation.js';

export type Appended = [table: PgTable, rows: readonly Fields[]];

/** What some mutations of one tenant have done. This is all that the engine tells the features. */
export class Changes {
  readonly edits: Edit[] = [];
  readonly appended: Appended[] = [];
  readonly jobs: { mutation: Mutation; name: string; payload: unknown; runAt?: string }[] = [];
  readonly reviews: { mutation: Mutation; item: NewReview }[] = [];
}

/** What a feature does about changes: statements in their transaction, and work after its commit. */
export interface Reaction {
  statements?: Statement[];
  committed?(): void;
}

export type ChangeListener = (changes: Changes, tenantId: string) => Reaction | undefined;

type Facts = Pick<Unit, 'now' | 'madeAt' | 'offline' | 'prepared' | 'queried'>;

/** The unit that `apply` gets. What the handler adds counts only if the whole mutation is applied. */
export class PendingUnit implements Unit {
  readonly now: string;
  readonly madeAt: string;
  readonly offline: boolean;
  readonly prepared: unknown;
  readonly queried: unknown;
  added: Changes | undefined;

  constructor(
    private readonly mutation: Mutation,
    facts: Facts,
  ) {
    this.now = facts.now;
    this.madeAt = facts.madeAt;
    this.offline = facts.offline;
    this.prepared = facts.prepared;
    this.queried = facts.queried;
  }

  private changes(): Changes {
    this.added ??= new Changes();
    return this.added;
  }

  // Arrow functions, so that a handler may destructure the unit.
  readonly append: Unit['append'] = (table, rows) => {
    if (rows.length > 0) this.changes().appended.push([table, rows]);
  };

  readonly enqueue: Unit['enqueue'] = ({ name }, payload, { runAt } = {}) => {
    this.changes().jobs.push({ mutation: this.mutation, name, payload, runAt });
  };

  readonly review: Unit['review'] = (item) => {
    this.changes().reviews.push({ mutation: this.mutation, item });
  };

  addTo({ appended, jobs, reviews }: Changes): void {
    if (!this.added) return;
    appended.push(...this.added.appended);
    jobs.push(...this.added.jobs);
    reviews.push(...this.added.reviews);
  }
}
