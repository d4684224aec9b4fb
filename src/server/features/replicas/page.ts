import { type Queries, rowsOf } from '../../db/database.js';
import type { Actor } from '../../model/actor.js';
import type { Position } from '../../schema/lineage.js';
import { readInChunks, type Source } from '../lists/chunks.js';
import { isNewestFirst } from '../lists/list.js';
import { type Cursor, type Key, oldestUnseen } from './cursor.js';
import type { Replica } from './replica.js';
import { advance, type Found, isOver, type Round, resumeRound, startRound } from './round.js';
import { viewOf } from './view.js';

type Opening = [snapshot: string, nowMs: number, horizon: string | null, windowStart: string];

/** Whether a past row that the cursor has not seen may have been pruned. */
function isBehind({ from, round }: Cursor, horizon: string | null): boolean {
  const snapshot = (from ?? round?.to)?.snapshot;
  return !!horizon && !!snapshot && BigInt(horizon) >= oldestUnseen(snapshot);
}

/** What an answer may still take. Its pages share it. */
export interface Room {
  rows: number;
  chars: number;
}

/** A page that knows what it aims at, and has read no rows yet. */
export interface OpenPage {
  isFill: boolean;
  /** Reads as many rows as there is room for. */
  read(room: Room, seen: Position): Promise<{ json: string; hasMore: boolean }>;
}

interface Opener {
  actor: Actor;
  replica: Replica;
  /** Undefined for one that was given to another caller, role or scope. */
  cursor: Cursor | undefined;
  /** After the transaction's first round trip: whether the database still has all that the cursor saw. */
  holds(): boolean;
  sign(cursor: Cursor): string;
}

export async function openPage(tx: Queries, opener: Opener): Promise<OpenPage> {
  const { actor, replica, cursor, sign } = opener;
  const { kind, policy } = replica;
  const [[snapshot, nowMs, horizon, windowStart]] = (await rowsOf(tx, {
    text: replica.sql.open,
    values: [actor.tenantId, replica.sources, policy.window?.ageMs ?? 0],
  })) as [Opening];
  const reset = !cursor || !opener.holds() || isBehind(cursor, horizon);
  const { from, round: resumed } = reset ? ({} as Cursor) : cursor;
  const view = viewOf(replica, tx, actor, snapshot);
  const windowEdge: Key = [policy.window ? windowStart : '', 0];
  const asOf = new Date(nowMs).toISOString();
  const start = await (resumed
    ? resumeRound(view, resumed)
    : startRound(view, from, { asOf, windowEdge }));

  async function read(room: Room, seen: Position) {
    const removed = new Set<string>();
    const ordinals: unknown[] = [];
    const ordinalAt = kind.fields.findIndex(({ key }) => key === 'ordinal');
    const source: Source<Round, Found> = {
      fetch: (place, size) => advance(view, from, place, size),
      serialize(found) {
        room.rows -= found.length;
        const records: unknown[] = [];
        for (const [, , value] of found) {
          if (typeof value === 'string') removed.add(value);
          else if (value) records.push(value);
        }
        for (const record of records) ordinals.push((record as unknown[])[ordinalAt]);
        return replica.operation.serializeRows(kind, records);
      },
    };
    const { json: rows, next: round } = isOver(start)
      ? { json: '[]', next: undefined }
      : await readInChunks(source, start, room.chars > 0 ? room.rows : 0, room.chars);
    room.chars -= rows.length;
    const rest = {
      ordinals,
      newestFirst: isNewestFirst(replica.operation),
      shape: replica.shape,
      rowVersion: policy.version,
      removed: [...removed],
      cursor: sign(round ? { seen, from, round } : { seen, from: start.to }),
      hasMore: !!round,
      reset,
      truncated: start.to.truncated,
      asOf: start.to.asOf,
    };
    return { json: `{"rows":${rows},${JSON.stringify(rest).slice(1)}`, hasMore: !!round };
  }

  return { isFill: !from, read };
}
