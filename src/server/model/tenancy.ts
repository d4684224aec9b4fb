import { type Database, type Pool, type Row, rowsOf, type Statement } from '../db/database.js';
import { beginSnapshot, type Transaction, transaction } from '../db/transaction.js';
import type { Actor } from './actor.js';

/** A database, and the role that requests run under in it. */
export interface Tenancy {
  /** For work that belongs to no single tenant. */
  db: Database;
  /** The tenant's share of the connections. */
  poolOf(tenantId: string): Pool;
  requestRole: string;
}

/** It takes four parameters. */
export const enterText = `select set_config('role', $1, true), set_config('pawl.tenant', $2, true),
    set_config('pawl.scope', $3, true), set_config('pawl.tracked', $4, true),
    case current_setting('synchronous_commit')
      when 'off' then set_config('synchronous_commit', 'on', true) end`;

/**
 * Puts the rest of the transaction under row-level security for `actor`. `tracked` promises that
 * only the kernel writes in it, which spares the triggers that follow other writers.
 */
export const enter = ({ requestRole }: Tenancy, actor: Actor, tracked = false): Statement => ({
  opens: true,
  text: enterText,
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

/** After `enter`: runs a statement that applies the actor's scope by itself, and must see past it. */
export const withoutScope = (actor: Actor, statement: Statement) =>
  actor.scope ? [switchTo({ ...actor, scope: null }), statement, switchTo(actor)] : [statement];

/** Runs `work` on one snapshot of what `actor` may read. */
export const inSnapshot = <T>(
  tenancy: Tenancy,
  actor: Actor,
  work: (tx: Transaction) => Promise<T>,
) => transaction(tenancy.poolOf(actor.tenantId), [beginSnapshot, enter(tenancy, actor)], work);

/** Runs statements as `actor` in one round trip, and gives the rows of the last. */
export const rowsAs = <T = Row>(tenancy: Tenancy, actor: Actor, ...statements: Statement[]) =>
  rowsOf<T>(tenancy.poolOf(actor.tenantId), enter(tenancy, actor), ...statements);
