import { NIL } from 'uuid';
import type { operations } from '../../protocol/generated/kernel.js';
import { refusal } from '../../protocol/index.js';
import { coalesce } from '../db/coalesce.js';
import { lookupDeadlineMs, orAfter, slowMs } from '../db/deadlines.js';
import { lookUpTokens } from '../features/identity/token-lookup.js';
import { systemActor } from '../model/actor.js';
import { action, type Handlers } from '../model/handlers.js';
import { enter, type Tenancy } from '../model/tenancy.js';
import type { Services } from './services.js';

const ok = { status: 'ok' } as const;
const inDoubt =
  'The database has changed, and its lineage is not settled yet. It may be a standby: see the log.';
const unreachable = 'The database is out of reach.';

/** Does what every request does: it looks a token up, and takes on the role for requests. */
async function databaseFault(store: Tenancy): Promise<string | undefined> {
  const statements = [
    lookUpTokens([], () => {}),
    enter(store, systemActor(NIL)),
    { text: `select current_setting('transaction_read_only')::bool` },
  ];
  const readOnly = (await store.db.batch(statements, lookupDeadlineMs)).at(-1)?.[0]?.[0];
  return readOnly ? 'The database takes no writes.' : undefined;
}

export function healthHandlers(services: () => Services): Handlers<operations> {
  // Anyone may ask, without a limit, so those who ask together share a connection.
  const check = coalesce<null, string | undefined>({
    concurrency: 1,
    slowMs,
    async run(callers) {
      const fault = await databaseFault(services().store).catch(() => unreachable);
      return callers.map(() => fault);
    },
  });
  return {
    getLiveness: action(async () => ok),
    getHealth: action(async () => {
      const { gate, lineage } = services();
      gate.refuseIfDraining();
      const fault = gate.isFull
        ? 'The server is overloaded.'
        : await orAfter(check('', null), lookupDeadlineMs, () => unreachable);
      if (!fault) return ok;
      const detail = lineage.isInDoubt ? inDoubt : fault;
      throw refusal('service_unavailable', detail, { retryAfterSeconds: 1 });
    }),
  };
}
