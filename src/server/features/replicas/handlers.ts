import type { operations } from '../../../protocol/generated/kernel.js';
import { refusal } from '../../../protocol/index.js';
import { action, type Handlers } from '../../model/handlers.js';
import { authorize, type MayBrowse } from '../../model/permissions.js';
import { noteSync } from '../push/device-row.js';
import { type FeedSource, readFeed } from './feed.js';
import type { Replica } from './replica.js';

export interface ReplicaSource extends FeedSource {
  mayBrowse: MayBrowse;
  replicas: ReadonlyMap<string, Replica>;
}

export const replicaHandlers = (source: () => ReplicaSource): Handlers<operations> => ({
  readReplica: action(async ({ actor, params, query }) => {
    const { store, replicas } = source();
    const replica = replicas.get(params.name);
    if (!replica)
      throw refusal(
        'not_found',
        `There is no such replica. There are: ${[...replicas.keys()].join(', ')}.`,
      );
    authorize(replica.operation, actor);
    if (!source().mayBrowse(actor, replica.kind))
      throw refusal('forbidden', `You lack the permission to see ${params.name}.`);
    const request = { actor, replica, cursor: query.cursor, limit: query.limit as number };
    const { page, complete } = await readFeed(source(), request);
    if (complete && actor.deviceId) await noteSync(store, actor);
    return page;
  }),
});
