import type { operations } from '../../../protocol/generated/kernel.js';
import { refusal } from '../../../protocol/index.js';
import type { Kernel } from '../../app/kernel.js';
import { action, events, type Handlers } from '../../model/handlers.js';
import { authorize } from '../../model/permissions.js';
import { readFeed } from '../replicas/feed.js';
import { noteSync } from './device-row.js';

export const syncHandlers = (kernel: () => Kernel): Handlers<operations> => ({
  push: action(({ actor, body }) => kernel().push(actor, body)),

  readReplica: action(async ({ actor, params, query }) => {
    const { store, signer, replicas } = kernel();
    const replica = replicas.get(params.name);
    if (!replica)
      throw refusal(
        'not_found',
        `There is no such replica. There are: ${[...replicas.keys()].join(', ')}.`,
      );
    authorize(replica.operation, actor);
    const request = { actor, replica, cursor: query.cursor, limit: query.limit as number };
    const { page, complete } = await readFeed(store, signer, request);
    if (complete && actor.deviceId) await noteSync(store, actor);
    return page;
  }),

  streamEvents: events({}),
});
