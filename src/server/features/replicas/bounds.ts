import { type Key, type Mark, unseenRanges } from './cursor.js';
import { mostDeparturesProbed } from './past-sql.js';
import type { View } from './view.js';

const json = JSON.stringify;

type Bounds = Pick<Mark, 'edge' | 'truncated' | 'mostHeld'>;

/** What has happened since a mark. */
export interface Tally {
  /** The changed rows that the viewer sees, up to one more than the limit. */
  changed: number;
  /** Those of them that were created since, on the held side of the edge. */
  added: number;
  /** Some record was deleted or moved, so one may have become visible. */
  moved: boolean;
  /** The viewer saw one of those. */
  departed: boolean;
  /** The viewer has gained or lost records through other rows. */
  shifted: boolean;
}

export async function tallySince(view: View, from: Mark): Promise<Tally> {
  const { replica, snapshot } = view;
  const unseen = [unseenRanges(from.snapshot), snapshot];
  const [[changed, added, moved, touched]] = (await view.ask(
    replica.sql.tally,
    ...[...unseen, replica.policy.limit + 1, from.snapshot, json(from.edge)],
  )) as [[number, number, boolean, boolean]];
  const [[departed] = [moved]] =
    moved && replica.isRestricted
      ? await view.askPast<[boolean]>(
          replica.past.witnessed,
          ...unseen,
          mostDeparturesProbed + 1,
          from.snapshot,
        )
      : [];
  const shifted = touched && !!(await view.shifts(from.snapshot, snapshot, from.unsure));
  return { changed, added, moved, departed, shifted };
}

/** The bounds, where they follow from the last ones and the changes alone. */
export async function followBounds(
  { replica: { sql, policy }, ask }: View,
  from: Mark,
  { changed, added, departed, moved, shifted }: Tally,
  windowEdge: Key,
): Promise<Bounds | undefined> {
  if (shifted || changed > policy.limit) return undefined;
  // An update leaves a row on its side of the edge, unless it can change the row's key or audience.
  const isExact = changed === added || !(moved || policy.window);
  if (!from.truncated) {
    const mostHeld = from.mostHeld + (isExact ? added : changed);
    return mostHeld > policy.limit ? undefined : { edge: windowEdge, truncated: false, mostHeld };
  }
  // Both are PostgreSQL's text in UTC, which sorts by time.
  const windowCuts = policy.window && from.edge[0] <= windowEdge[0];
  if (departed || !isExact || windowCuts) return undefined;
  const [edge = from.edge] = added > 0 ? await ask<Key>(sql.above, json(from.edge), added) : [];
  return { edge, truncated: true, mostHeld: policy.limit };
}

/** The rows in the window, and of them the newest that fit. It walks up to `limit` index entries. */
export async function findBounds(
  { replica: { sql, policy }, ask }: View,
  windowEdge: Key,
  likelyTruncated: boolean,
): Promise<Bounds> {
  const values = [json(windowEdge), policy.limit];
  const cut = async (): Promise<Bounds | undefined> => {
    const [last, next] = await ask<Key>(sql.lastToFit, ...values);
    return last && next && { edge: last, truncated: true, mostHeld: policy.limit };
  };
  const whole = async (): Promise<Bounds | undefined> => {
    const [[count]] = (await ask(sql.count, ...values)) as [[number]];
    return count > policy.limit
      ? undefined
      : { edge: windowEdge, truncated: false, mostHeld: count };
  };
  // Exactly one holds, and each walks the index: the likelier goes first.
  const [first, second] = likelyTruncated ? [cut, whole] : [whole, cut];
  return ((await first()) ?? (await second())) as Bounds;
}
