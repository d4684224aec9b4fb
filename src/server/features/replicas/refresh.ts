import type { FastifyBaseLogger } from 'fastify';
import { type PushRequest, problem, Refusal } from '../../../protocol/index.js';
import type { Actor } from '../../model/actor.js';
import { readFeed } from './feed.js';
import { type ReplicaSource, replicaFor } from './handlers.js';
import type { Replica } from './replica.js';

export const refreshFailed = problem(
  'internal_error',
  "A replica could not be read. The server's log has the cause.",
);

/** The members that a push's `refresh` adds to its answer, as JSON. A replica that fails holds up no other. */
export async function refreshAll(
  source: ReplicaSource & { log: FastifyBaseLogger },
  actor: Actor,
  refresh: NonNullable<PushRequest['refresh']>,
): Promise<string> {
  const members: string[] = [];
  const cursors = new Map<Replica, string | undefined>();
  for (const [name, cursor] of Object.entries(refresh.cursors)) {
    try {
      cursors.set(replicaFor(source, actor, name), cursor || undefined);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      members.push(`${JSON.stringify(name)}:null`);
    }
  }
  let failure = '';
  const request = { actor, cursors, limit: refresh.limit };
  for (const [{ kind }, page] of cursors.size > 0 ? await readFeed(source, request) : []) {
    if ('json' in page) members.push(`${JSON.stringify(kind.name)}:${page.json}`);
    else {
      source.log.error({ err: page.error, replica: kind.name }, 'a replica could not be read');
      failure = `,"refreshProblem":${JSON.stringify(refreshFailed)}`;
    }
  }
  return `"replicas":{${members}}${failure}`;
}
