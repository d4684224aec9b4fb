import type { operations } from '../../protocol/generated/kernel.js';
import { refusal } from '../../protocol/index.js';
import { coalesce } from '../db/coalesce.js';
import type { Database } from '../db/database.js';
import { action, type Handlers } from '../model/handlers.js';
import type { Gate } from './gate.js';

const ok = { status: 'ok' } as const;

export function healthHandlers(db: Database, gate: () => Gate): Handlers<operations> {
  // Anyone may ask, without a limit, so however many do, they take one connection.
  const ping = coalesce<null, unknown>({
    concurrency: 1,
    run: () => db.batch([{ text: 'select' }]),
  });
  return {
    getLiveness: action(async () => ok),
    getHealth: action(async () => {
      gate().refuseIfDraining();
      await ping('', null).catch(() => {
        throw refusal('service_unavailable', 'The database is out of reach.', {
          retryAfterSeconds: 1,
        });
      });
      return ok;
    }),
  };
}
