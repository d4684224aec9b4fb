import type { operations } from '../../../protocol/generated/kernel.js';
import { refusal } from '../../../protocol/index.js';
import type { Actor } from '../../model/actor.js';
import { action, type Handlers } from '../../model/handlers.js';
import { Serialized } from '../../model/operation-io.js';
import { authorize, type MayBrowse } from '../../model/permissions.js';
import { noteSync } from '../push/device-row.js';
import { type FeedSource, type Page, readFeed } from './feed.js';
import type { Replica } from './replica.js';

export interface ReplicaSource extends FeedSource {
  mayBrowse: MayBrowse;
  replicas: ReadonlyMap<string, Replica>;
}

/** Throws a refusal if there is no such replica, or the actor may not read it. */
export function replicaFor(
  { replicas, mayBrowse }: ReplicaSource,
  actor: Actor,
  name: string,
): Replica {
  const replica = replicas.get(name);
  if (!replica)
    throw refusal(
      'not_found',
      `There is no such replica. There are: ${[...replicas.keys()].join(', ')}.`,
    );
  authorize(replica.operation, actor);
  if (!mayBrowse(actor, replica.kind))
    throw refusal('forbidden', `You lack the permission to see ${name}.`);
  return replica;
}

export const replicaHandlers = (source: () => ReplicaSource): Handlers<operations> => ({
  readReplica: action(async ({ actor, params, query }) => {
    const replica = replicaFor(source(), actor, params.name);
    const request = {
      actor,
      cursors: new Map([[replica, query.cursor]]),
      limit: query.limit as number,
    };
    const page = (await readFeed(source(), request)).get(replica) as Page;
    if ('error' in page) throw page.error;
    if (!page.hasMore && actor.deviceId) await noteSync(source().store, actor);
    return new Serialized(page.json);
  }),
});
