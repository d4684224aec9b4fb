import type { RoleTable } from '../../protocol/index.js';
import type { Statement } from '../db/database.js';
import type { Actor } from '../model/actor.js';
import type { KindModel } from '../model/kind-model.js';
import type { References } from '../model/references.js';
import type { Tenancy } from '../model/tenancy.js';
import type { VisibleDb } from '../model/visible-queries.js';
import type { ChangeListener } from './changes.js';

/** Lets the check of a caller's token travel in the first round trip of its own read or write. */
export interface ActorCheck {
  /** They run first, under the server's own login. */
  statements(actors: readonly Actor[]): Statement[];
  /** Until this holds, nothing may be written for the actor. */
  isConfirmed(actor: Actor): boolean;
}

/** What reads and writes run against. */
export interface Store extends Tenancy {
  /** In the order of declaration, in which rows are inserted. */
  kinds: readonly KindModel[];
  roles: RoleTable;
  visibleDb: VisibleDb;
  references: References;
  /** The jobs that a handler may enqueue. */
  jobNames: ReadonlySet<string>;
  listeners: readonly ChangeListener[];
  actorCheck: ActorCheck;
}
