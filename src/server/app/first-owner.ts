import { NIL } from 'uuid';
import { Refusal } from '../../protocol/index.js';
import { rowsOf } from '../db/database.js';
import { createTenant } from '../features/identity/accounts.js';
import { mintPassword } from '../features/identity/passwords.js';
import { systemActor } from '../model/actor.js';
import type { Kernel } from './kernel.js';

/** The same in every database, so that a migration can give an adopted table's rows to it. */
export const firstTenantId = '00000000-0000-7000-8000-000000000001';

/** On an empty database, creates a tenant with an owner and gives the credentials, which are kept nowhere. */
export async function createFirstOwner(kernel: Kernel, email: string, tenantName = 'Pawl') {
  const [tenant] = await rowsOf(kernel.store.db, { text: 'select from pawl.tenants limit 1' });
  if (tenant) return undefined;
  const password = mintPassword();
  try {
    const created = await createTenant(
      kernel.contextOf(systemActor(NIL)),
      { tenantName, email, password },
      firstTenantId,
    );
    return { email, password, token: created.token, actor: created.actor };
  } catch (error) {
    // Another server that started at the same time has won, and prints its own.
    if (error instanceof Refusal && error.problem.code === 'already_exists') return undefined;
    throw error;
  }
}
