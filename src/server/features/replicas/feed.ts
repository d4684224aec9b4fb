import { rowsOf } from '../../db/database.js';
import type { Actor } from '../../model/actor.js';
import { viewerValues } from '../../model/load.js';
import { Serialized } from '../../model/operation-io.js';
import { inSnapshot, type Tenancy } from '../../model/tenancy.js';
import type { Signer } from '../../schema/signer.js';
import { readInChunks, type Source } from '../lists/chunks.js';
import { inIndexOrder } from '../lists/paging.js';
import { type Cursor, type Key, oldestUnseen, readCursor, writeCursor } from './cursor.js';
import type { Replica } from './replica.js';
import { advance, type Found, type Round, startRound, viewOf } from './round.js';

type Opening = [
  snapshot: string,
  nowMs: number,
  epoch: string,
  horizon: string | null,
  windowStart: string,
];

/** Whether a departure that the cursor has not seen may have been pruned. */
function isBehind({ from, round }: Cursor, horizon: string | null): boolean {
  const snapshot = (from ?? round?.to)?.snapshot;
  return !!horizon && !!snapshot && BigInt(horizon) >= oldestUnseen(snapshot);
}

export interface FeedRequest {
  actor: Actor;
  replica: Replica;
  cursor: string | undefined;
  limit: number;
}

/** One page of a replica, read from one snapshot. */
export function readFeed(
  tenancy: Tenancy,
  signer: Signer,
  { actor, replica, limit, ...request }: FeedRequest,
) {
  const { kind, policy } = replica;
  return inSnapshot(tenancy, actor, async (tx) => {
    const [[snapshot, nowMs, epoch, horizon, windowStart]] = (await rowsOf(tx, inIndexOrder, {
      text: replica.sql.open,
      values: [actor.tenantId, kind.name, policy.window?.ageMs ?? 0],
    })) as [Opening];
    const viewer = viewerValues(actor);
    // All that decides which rows a client holds. A cursor signed for anything else resets.
    const purpose = JSON.stringify(['cursor', epoch, viewer, policy, kind.audience?.rule]);
    const stored = request.cursor === undefined ? {} : readCursor(signer, purpose, request.cursor);
    const reset = !stored || isBehind(stored, horizon);
    const { from, round: resumed } = reset ? ({} as Cursor) : stored;

    const view = viewOf(replica, tx, viewer);
    const windowEdge: Key = [policy.window ? windowStart : '', 0];
    const asOf = new Date(nowMs).toISOString();
    const start = resumed ?? (await startRound(view, from, { snapshot, asOf, windowEdge }));
    const removed = new Set<string>();
    const source: Source<Round, Found> = {
      fetch: (place, size) => advance(view, from, place, size),
      serialize(found) {
        const records: unknown[] = [];
        for (const [, , value] of found) {
          if (typeof value === 'string') removed.add(value);
          else if (value) records.push(value);
        }
        return replica.operation.serializeRows(kind, records);
      },
    };
    const { json: rows, next: round } = await readInChunks(source, start, limit);
    const rest = {
      removed: [...removed],
      cursor: writeCursor(signer, purpose, round ? { from, round } : { from: start.to }),
      hasMore: !!round,
      reset,
      truncated: start.to.truncated,
      asOf: start.to.asOf,
    };
    const page = new Serialized(`{"rows":${rows},${JSON.stringify(rest).slice(1)}`);
    return { page, complete: !round };
  });
}
