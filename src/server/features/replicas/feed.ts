import { databaseFailure } from '../../db/errors.js';
import { sharingRoundTrips } from '../../db/round-trips.js';
import { numberedAfter } from '../../db/sql-text.js';
import { beginSnapshot, transaction } from '../../db/transaction.js';
import type { Actor } from '../../model/actor.js';
import { viewerValues } from '../../model/load.js';
import { enter, type Tenancy } from '../../model/tenancy.js';
import type { Lineage, Position, Survival } from '../../schema/lineage.js';
import type { Signer } from '../../schema/signer.js';
import { mostPageChars } from '../lists/chunks.js';
import { inIndexOrder } from '../lists/paging.js';
import { type Cursor, readCursor, writeCursor } from './cursor.js';
import { openPage } from './page.js';
import type { Replica } from './replica.js';

export interface FeedRequest {
  actor: Actor;
  cursors: ReadonlyMap<Replica, string | undefined>;
  /** For all the pages together. */
  limit: number;
}

export interface FeedSource {
  store: Tenancy;
  signer: Signer;
  lineage: Lineage;
}

/** The error is one of the module's code, such as its `present`. */
export type Page = { json: string; hasMore: boolean } | { error: unknown };

type Pages = Map<Replica, Page>;

const failedPage = (error: unknown) => (databaseFailure(error) ? Promise.reject(error) : { error });

interface Wanted {
  replica: Replica;
  cursor: Cursor | undefined;
  sign(cursor: Cursor): string;
}

/** All that decides which rows a client holds. A cursor signed for anything else resets. */
const purposeOf = (actor: Actor, { digest, narrowing }: Replica) =>
  JSON.stringify([
    'cursor',
    viewerValues(actor),
    digest,
    narrowing && numberedAfter([], narrowing.conditionFor(actor)),
  ]);

/** The next page of each replica, all from one snapshot. */
export async function readFeed(source: FeedSource, request: FeedRequest): Promise<Pages> {
  const wanted = [...request.cursors].map(([replica, text]): Wanted => {
    const purpose = purposeOf(request.actor, replica);
    return {
      replica,
      cursor: text === undefined ? {} : readCursor(source.signer, purpose, text),
      sign: (cursor) => writeCursor(source.signer, purpose, cursor),
    };
  });
  const read = await readPages(source, request, wanted);
  if (read instanceof Map) return read;
  await source.lineage.noteLoss(read.epoch, read.lostAtMs);
  const afresh = wanted.map((one) => ({ ...one, cursor: undefined }));
  return (await readPages(source, request, afresh)) as Pages;
}

/** Reads the pages, unless a cursor shows that the database has lost commits unnoticed. */
function readPages(
  { store, lineage }: FeedSource,
  { actor, limit }: FeedRequest,
  wanted: readonly Wanted[],
): Promise<Pages | { epoch: string; lostAtMs: number }> {
  let seen!: Position;
  const survivals = new Map<Wanted, Survival>();
  // Cursors that one answer gave have the same position.
  const byPosition = Map.groupBy(wanted, ({ cursor }) => JSON.stringify(cursor?.seen));
  const locating = [...byPosition.values()].map((same) =>
    lineage.locate(same[0]?.cursor?.seen, (now, survival) => {
      seen = now;
      for (const one of same) survivals.set(one, survival);
    }),
  );
  const opening = [beginSnapshot, ...locating, enter(store, actor), inIndexOrder];
  return transaction(store.poolOf(actor.tenantId), opening, async (tx) => {
    const shared = sharingRoundTrips(tx);
    const opened = await shared.all(
      wanted.map(async (one) => {
        const holds = () => survivals.get(one) === 'kept';
        return [one.replica, await openPage(shared, { ...one, actor, holds })] as const;
      }),
    );
    const lost = wanted.filter((one) => survivals.get(one) === 'lost');
    if (lost.length > 0) {
      const times = lost.map(({ cursor }) => cursor?.seen?.atMs ?? 0);
      return { epoch: seen.epoch, lostAtMs: Math.max(...times) };
    }
    const pages: Pages = new Map();
    const room = { rows: limit, chars: mostPageChars };
    // Changes go first, so that a long fill does not hold them up.
    for (const [replica, page] of opened.toSorted(([, a], [, b]) => +a.isFill - +b.isFill))
      pages.set(replica, await page.read(room, seen).catch(failedPage));
    return pages;
  });
}
