import { rowsOf } from '../../db/database.js';
import { numberedAfter } from '../../db/sql-text.js';
import { beginSnapshot, transaction } from '../../db/transaction.js';
import type { Actor } from '../../model/actor.js';
import { viewerValues } from '../../model/load.js';
import { Serialized } from '../../model/operation-io.js';
import { enter, type Tenancy } from '../../model/tenancy.js';
import type { Lineage, Position, Survival } from '../../schema/lineage.js';
import type { Signer } from '../../schema/signer.js';
import { readInChunks, type Source } from '../lists/chunks.js';
import { isNewestFirst } from '../lists/list.js';
import { inIndexOrder } from '../lists/paging.js';
import { type Cursor, type Key, oldestUnseen, readCursor, writeCursor } from './cursor.js';
import type { Replica } from './replica.js';
import { advance, type Found, type Round, resumeRound, startRound } from './round.js';
import { viewOf } from './view.js';

type Opening = [snapshot: string, nowMs: number, horizon: string | null, windowStart: string];

/** Whether a past row that the cursor has not seen may have been pruned. */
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

export interface FeedSource {
  store: Tenancy;
  signer: Signer;
  lineage: Lineage;
}

interface Page {
  page: Serialized;
  complete: boolean;
}

/** One page of a replica. */
export async function readFeed(source: FeedSource, request: FeedRequest): Promise<Page> {
  const { actor, replica } = request;
  // All that decides which rows a client holds. A cursor signed for anything else resets.
  const purpose = JSON.stringify([
    'cursor',
    viewerValues(actor),
    replica.digest,
    replica.narrowing && numberedAfter([], replica.narrowing.conditionFor(actor)),
  ]);
  const cursor =
    request.cursor === undefined ? {} : readCursor(source.signer, purpose, request.cursor);
  const read = await readPage(source, request, purpose, cursor);
  if ('page' in read) return read;
  await source.lineage.noteLoss(read.lostBefore.epoch, cursor?.seen?.atMs ?? 0);
  return (await readPage(source, request, purpose, undefined)) as Page;
}

/** Reads from one snapshot, unless the cursor shows that the database has lost commits unnoticed. */
function readPage(
  { store, signer, lineage }: FeedSource,
  { actor, replica, limit }: FeedRequest,
  purpose: string,
  cursor: Cursor | undefined,
): Promise<Page | { lostBefore: Position }> {
  const { kind, policy } = replica;
  let [seen, survival] = [] as unknown as [Position, Survival];
  const locate = lineage.locate(cursor?.seen, (...found) => {
    [seen, survival] = found;
  });
  const opening = [beginSnapshot, locate, enter(store, actor), inIndexOrder];
  return transaction(store.poolOf(actor.tenantId), opening, async (tx) => {
    const [[snapshot, nowMs, horizon, windowStart]] = (await rowsOf(tx, {
      text: replica.sql.open,
      values: [actor.tenantId, replica.sources, policy.window?.ageMs ?? 0],
    })) as [Opening];
    if (survival === 'lost') return { lostBefore: seen };
    const reset = !cursor || survival !== 'kept' || isBehind(cursor, horizon);
    const { from, round: resumed } = reset ? ({} as Cursor) : cursor;

    const view = viewOf(replica, tx, actor, snapshot);
    const windowEdge: Key = [policy.window ? windowStart : '', 0];
    const asOf = new Date(nowMs).toISOString();
    const start = await (resumed
      ? resumeRound(view, resumed)
      : startRound(view, from, { asOf, windowEdge }));
    const removed = new Set<string>();
    const ordinals: unknown[] = [];
    const ordinalAt = kind.fields.findIndex(({ key }) => key === 'ordinal');
    const source: Source<Round, Found> = {
      fetch: (place, size) => advance(view, from, place, size),
      serialize(found) {
        const records: unknown[] = [];
        for (const [, , value] of found) {
          if (typeof value === 'string') removed.add(value);
          else if (value) records.push(value);
        }
        for (const record of records) ordinals.push((record as unknown[])[ordinalAt]);
        return replica.operation.serializeRows(kind, records);
      },
    };
    const { json: rows, next: round } = await readInChunks(source, start, limit);
    const rest = {
      ordinals,
      newestFirst: isNewestFirst(replica.operation),
      removed: [...removed],
      cursor: writeCursor(
        signer,
        purpose,
        round ? { seen, from, round } : { seen, from: start.to },
      ),
      hasMore: !!round,
      reset,
      truncated: start.to.truncated,
      asOf: start.to.asOf,
    };
    const page = new Serialized(`{"rows":${rows},${JSON.stringify(rest).slice(1)}`);
    return { page, complete: !round };
  });
}
