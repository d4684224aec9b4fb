import type { operations } from '../../../protocol/generated/kernel.js';
import type { Secrets } from '../../contract/secrets.js';
import { type ActionContext, action, type Handlers } from '../../model/handlers.js';
import { kindNamed } from '../../model/kind-model.js';
import { Streamed } from '../../model/operation-io.js';
import { rowsAs } from '../../model/tenancy.js';
import { users } from '../identity/kinds.js';
import { checkRank } from '../identity/users.js';
import { eraseUser } from './erase.js';
import { exportUser } from './export.js';
import { noteInTrail } from './forget-history.js';
import { purgeRecord } from './purge.js';
import type { Request } from './removal.js';
import { spooled } from './spool.js';

export function personalDataHandlers(
  kernel: () => Pick<Request, 'store' | 'modules'> & { secrets: Secrets },
): Handlers<operations> {
  function requestOf({ actor, correlationId }: ActionContext): Request {
    const { store, modules } = kernel();
    return { store, modules, actor, correlationId };
  }
  return {
    exportUser: action(async ({ params, actor }, context) => {
      const request = requestOf(context);
      const user = await context.load(users.read(params.userId));
      checkRank(await context.load(users.read(actor.userId)), [user.role]);
      await rowsAs(
        request.store,
        actor,
        noteInTrail({ ...request, operation: 'exportUser', kind: users.model, id: user.id }),
      );
      const lines = exportUser({ ...request, secrets: kernel().secrets }, user);
      return new Streamed(spooled(lines), `user-${user.id}.ndjson`);
    }),

    eraseUser: action(({ params }, context) => eraseUser(requestOf(context), params.userId)),

    purgeRecord: action(async ({ params }, context) => {
      const kind = kindNamed(kernel().store.kinds, params.kind);
      return purgeRecord(requestOf(context), kind, params.recordId);
    }),
  };
}
