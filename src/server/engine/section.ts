import type { Statement } from '../db/database.js';
import type { Transaction } from '../db/transaction.js';
import type { Actor } from '../model/actor.js';
import { Changes } from './changes.js';
import { changesVisibility, type Edit } from './edits.js';
import { appendStatements, recordStatements } from './persist.js';
import type { Store } from './store.js';
import { UnheldReferences } from './unheld-references.js';
import { WorkingSet } from './working-set.js';

/** Rows of its own that a supervisor loads and writes along with a section. */
export interface SideTables {
  /** They run once the section's locks are taken. */
  loads(): Statement[];
  /** The statements for all that was added since the last call. */
  takeWrites(): Statement[];
}

/** The part of a batch that runs under one tenant and scope: its records, and what it has staged. */
export class Section {
  readonly set = new WorkingSet();
  readonly unheld: UnheldReferences;
  readonly sideTables: SideTables[] = [];
  readonly afterCommit: (() => void)[] = [];
  /** What is staged and not yet turned into statements. */
  changes = new Changes();
  /** The database's time, once the batch has loaded. */
  now = '';
  nowMs = 0;
  /** A query now would run under this tenant, and would see all that the batch has done. */
  mayQuery = false;
  /** An edit has changed who sees what, so later mutations must load their records anew. */
  isStale = false;

  constructor(
    readonly store: Store,
    readonly tx: Transaction,
    /** Any one of its actors: they all have the same tenant and scope. */
    readonly actor: Actor,
  ) {
    this.unheld = new UnheldReferences(store.references, this.set);
  }

  loads(): Statement[] {
    const records = this.set.loadStatements(this.actor.tenantId);
    return records.concat(this.sideTables.flatMap((tables) => tables.loads()));
  }

  stage(edit: Edit): void {
    this.set.put(edit.ref, edit.mutation.input.actor, edit.after);
    this.changes.edits.push(edit);
    this.mayQuery = false;
    this.isStale ||= changesVisibility(edit, this.store.kinds);
  }

  /** The statements for all that was staged since the last call, the listeners' included. */
  takeWrites(): Statement[] {
    const { changes, store } = this;
    const { tenantId } = this.actor;
    this.changes = new Changes();
    const reactions = store.listeners.map((listener) => listener(changes, tenantId));
    for (const reaction of reactions)
      if (reaction?.committed) this.afterCommit.push(reaction.committed);
    return [
      ...recordStatements(this.set, store.kinds, tenantId),
      ...this.unheld.takeStatements(this.actor),
      ...appendStatements(changes.appended, tenantId),
      ...reactions.flatMap((reaction) => reaction?.statements ?? []),
      ...this.sideTables.flatMap((tables) => tables.takeWrites()),
    ];
  }
}
