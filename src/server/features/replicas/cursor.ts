import type { Position } from '../../schema/lineage.js';
import type { Signer } from '../../schema/signer.js';
import { badCursor } from '../lists/paging.js';

/** A row's place in a replica's order: its window field (if there is one), then its ordinal. */
export type Key = [field: string, ordinal: number];

/** A place in the order of changes: a transaction id, then an ordinal or a past row's id. */
export type Stamp = [xid: string, serial: number];

/** The state that a complete refresh leaves a client in. */
export interface Mark {
  /** A `pg_snapshot`: the client has every change that is visible in it. */
  snapshot: string;
  /** The client holds the rows from this key up. */
  edge: Key;
  /** The limit, not the window, set the edge. */
  truncated: boolean;
  /** At least as many rows as the client holds. */
  mostHeld: number;
  asOf: string;
  /** What the viewer sees changed between the pages, so the client may lack or keep some related rows. */
  unsure?: true;
}

/**
 * The parts of a refresh: what other rows have opened or closed, what was deleted or moved away, what the
 * edge left out, what changed, and what the edge let in.
 */
export const phases = ['shifted', 'departed', 'left', 'changed', 'entered'] as const;

export interface Cursor {
  /** The newest that the client has seen of the database. */
  seen?: Position;
  /** Missing during the first fill. */
  from?: Mark;
  /** A refresh that is under way. Its goal stays fixed across pages. */
  round?: {
    to: Mark;
    phase: number;
    after?: Key | Stamp | undefined;
    /** Since the goal, records may have become visible. */
    overtaken?: true;
  };
}

export const writeCursor = (signer: Signer, purpose: string, cursor: Cursor) =>
  signer.sign(purpose, Buffer.from(JSON.stringify(cursor)).toString('base64url'));

/** Gives undefined for a cursor of another caller, role, scope or replica. */
export function readCursor(signer: Signer, purpose: string, text: string): Cursor | undefined {
  if (!/^[\w-]+\.[\w-]{22}$/.test(text)) throw badCursor();
  const signed = signer.verify(purpose, text);
  return signed === undefined ? undefined : JSON.parse(Buffer.from(signed, 'base64url').toString());
}

export const oldestUnseen = (snapshot: string) => BigInt(snapshot.split(':')[0] as string);

/**
 * The transaction ids that `snapshot` does not see, as index ranges past `after`: each one that was
 * open then, and all that began later. Scanning from the oldest open one instead would let one
 * long transaction make every refresh slow.
 */
export function unseenRanges(snapshot: string, after: Stamp = ['0', 0]) {
  const [, next = '', open = ''] = snapshot.split(':');
  const ranges = open
    .split(',')
    .filter(Boolean)
    .map((xid) => [xid, xid] as const);
  return JSON.stringify(
    [...ranges, [next, '9223372036854775807'] as const]
      .filter(([, last]) => BigInt(last) >= BigInt(after[0]))
      .map(([first, last]) => {
        const [xid, serial] = BigInt(first) > BigInt(after[0]) ? [first, -1] : after;
        return { xid, serial, last };
      }),
  );
}
