import type { Problem, PushMutation, PushResult, Spend } from '../../../protocol/index.js';

// These types are the stored format. Renaming a field or an event makes old stores unreadable.

/**
 * A write in the outbox. Its sequence number is not stored: it is `lastSeq` plus its position in
 * the queue, so the queue can be renumbered.
 */
export interface Entry {
  mutation: Omit<PushMutation, 'seq'>;
  /** When the write was made, by the device's estimate of the server's time. */
  atMs: number;
  /** The id of the record or child that it creates. */
  newId?: string;
  /** The replicas that it changes. Its local effect shows until they have been refreshed. */
  touches: string[];
  /** These two are its operation's, as the contract had them when the write was made. */
  money?: true;
  droppable?: string[];
  /** It may have reached the server. */
  sent?: true;
  /** It is sent again and has no local effect: it was refused, or the replicas still show it. */
  hidden?: boolean;
}

export type SettledResult = Pick<PushResult, 'id' | 'version' | 'recordId' | 'problem'>;

/** A settled write, with its outcome. */
export interface KeptWrite extends Entry, Pick<PushResult, 'seq' | 'version' | 'recordId'> {
  /** The server's time in the answer that settled it. */
  settledMs: number;
  /** The length of its mutation's JSON. */
  size: number;
  /** The code of its refusal. */
  refusedAs?: string;
}

/** The state of a `KeptWrites`. */
export interface KeptSnapshot {
  writes: KeptWrite[];
  droppedSeq: number;
  lostEdits: [recordAndVersion: string, mutationId: string][];
}

/** A number of writes that cannot be saved. It is unknown for a parcel that has no count. */
export type LostCount = number | 'unknown';

/** What became of a write. The package exports this type as `Verdict`. */
export type WriteOutcome =
  | { outcome: 'applied'; version?: number }
  | { outcome: 'refused'; problem: Problem }
  | { outcome: 'cancelled' }
  /**
   * The client locked or closed first. The write is still queued, unless a revoke or a sign-out
   * has discarded it.
   */
  | { outcome: 'interrupted' };

/** The server's time and the offline limit, from the last answer to a push. */
export interface Anchor {
  /** The server's time, signed by the server. Mutations carry it as proof of their age. */
  clock: string;
  serverMs: number;
  /** How long after `serverMs` the device locks, unless it syncs again. */
  limitMs: number;
}

/** The state of the connection to the server, as of the last attempt to sync. */
export interface Link {
  state: 'online' | 'offline' | 'sign_in_needed';
  /** The problem with which the server last refused or interrupted a sync. */
  problem?: Problem;
}

/** What one write has used of its operation's cap. `id` is its mutation id. */
export interface CapSpend extends Spend {
  id: string;
  operationId: string;
  windowMs: number;
}

/** The state of an `Outbox`, which replaces all earlier events in the log. */
export interface Snapshot {
  pending: Entry[];
  acknowledged: (Entry & { version?: number })[];
  refused: (Entry & { problem: Problem })[];
  recent: [id: string, outcome: WriteOutcome][];
  spends: CapSpend[];
  lastSeq: number;
  sends: number;
  anchor: Anchor | undefined;
  link: Link;
  /** Format 1 lacks this field and the next two. */
  kept?: Partial<KeptSnapshot>;
  rewinds?: number;
  lost?: LostCount;
}

/** The outbox is stored as a log of these. */
export type OutboxEvent =
  | { type: 'snapshot'; snapshot: Snapshot }
  | { type: 'queued'; entry: Entry }
  /** A capped write was accepted without an answer from the server, and counts toward its cap. */
  | { type: 'flagged'; spend: CapSpend }
  /** The first `count` pending writes are about to be sent. */
  | { type: 'sent'; count: number }
  /** The server has answered for these writes. With no results, it only corrects `lastSeq`. */
  | { type: 'settled'; results: SettledResult[]; lastSeq: number; atMs?: number }
  /**
   * The server has lost writes, and its count is now `lastSeq`. The kept writes from `fromSeq` on
   * return to the front of the queue.
   */
  | { type: 'rewound'; lastSeq: number; fromSeq: number }
  /** Sets the number of lost writes that the user has yet to hear of. */
  | { type: 'lost'; count: LostCount }
  /** The refreshed replicas contain every acknowledged write, so the outbox can forget those. */
  | { type: 'contained' }
  /** An unsent write was cancelled or, with `problem`, blocked by a cancelled one. */
  | { type: 'withdrawn'; id: string; problem?: Problem }
  /** A refused write left the refused list. */
  | { type: 'dismissed'; id: string }
  /** A tab asks the leader to sync, and to keep these replicas. */
  | { type: 'wanted'; replicas: readonly string[] }
  /** A tab has left a page unstored, because its rows do not fit that version of the app. */
  | { type: 'declined' }
  | { type: 'synced'; anchor: Anchor }
  | { type: 'link'; link: Link };
