export type Fields = Record<string, unknown>;

/** One write as its device saw it. */
export interface Write {
  /** The mutation's id or the request's correlation id, which the trail repeats. */
  id: string;
  device: number;
  /** Of a pushed write. */
  seq?: number;
  recordId: string;
  /** What it sets. No other write sets the same values. */
  fields: Fields;
  /** The version that a guarded edit was made on, or the write that it comes after. */
  basedOn?: number | string;
  /** `unknown`: the connection broke, and the write may or may not have been applied. */
  outcome: 'applied' | 'refused' | 'unknown';
}

export type Row = Fields & { id: string };

export interface TrailEntry {
  correlationId: string;
  recordId: string;
  version: number | null;
  /** When its transaction began. */
  at: string;
}

/** What the devices saw, and what the database holds afterwards. */
export interface History {
  writes: Write[];
  /** Oldest first. */
  trail: TrailEntry[];
  records: Row[];
  /** After a change of primary, a record's next version may be more than one higher. */
  versionsMayJump?: boolean;
}
