import type { Database, Statement } from '../db/database.js';
import { beginSnapshot, type Transaction, transaction } from '../db/transaction.js';
import type { Actor } from './actor.js';

/** A database, and the role that requests run under in it. */
export interface Tenancy {
  db: Database;
  requestRole: string;
}

/**
 * Puts the rest of the transaction under row-level security for `actor`. `tracked` promises that
 * only the kernel writes in it, which spares the triggers that follow other writers.
 */
export const enter = ({ requestRole }: Tenancy, actor: Actor, tracked = false): Statement => ({
  text: `select (extract(epoch from now()) * 1000)::float8,
    set_config('role', $1, true), set_config('pawl.tenant', $2, true),
    set_config('pawl.scope', $3, true), set_config('pawl.tracked', $4, true),
    case current_setting('synchronous_commit')
      when 'off' then set_config('synchronous_commit', 'on', true) end`,
  values: [
    requestRole,
    actor.tenantId,
    actor.scope ? JSON.stringify(actor.scope) : '',
    tracked ? 'on' : '',
  ],
});

/** After `enter`: puts the statements that follow under another actor's tenant and scope. */
export const switchTo = ({ tenantId, scope }: Actor): Statement => ({
  text: `select set_config('pawl.tenant', $1, true), set_config('pawl.scope', $2, true)`,
  values: [tenantId, scope ? JSON.stringify(scope) : ''],
});

/** Runs `work` on one snapshot of what `actor` may read. */
export const inSnapshot = <T>(
  tenancy: Tenancy,
  actor: Actor,
  work: (tx: Transaction) => Promise<T>,
) => transaction(tenancy.db, [beginSnapshot, enter(tenancy, actor)], work);
