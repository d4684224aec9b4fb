import { type Queries, rowsOf } from '../../db/database.js';
import { findBounds, followBounds, tallySince } from './bounds.js';
import { type Cursor, type Key, type Mark, phases, type Stamp, unseenRanges } from './cursor.js';
import type { Replica } from './replica.js';

/** One page's view of the database. */
export interface View {
  replica: Replica;
  ask<T>(text: string, ...values: unknown[]): Promise<T[]>;
}

export const viewOf = (replica: Replica, tx: Queries, viewer: unknown[]): View => ({
  replica,
  ask: (text, ...values) => rowsOf(tx, { text, values: [...viewer, ...values] }),
});

const json = JSON.stringify;
const aboveAll: Key = ['infinity', Number.MAX_SAFE_INTEGER];

export type Round = NonNullable<Cursor['round']>;

/** A round toward the present, for a client at `from` or with nothing. */
export async function startRound(
  view: View,
  from: Mark | undefined,
  { snapshot, asOf, windowEdge }: Pick<Mark, 'snapshot' | 'asOf'> & { windowEdge: Key },
): Promise<Round> {
  const tally = from && (await tallySince(view, from, snapshot));
  const bounds =
    (tally && (await followBounds(view, from, tally, windowEdge))) ??
    (await findBounds(view, windowEdge, !!from?.truncated));
  const to = { snapshot, asOf, ...bounds };
  // Most refreshes have nothing for the first phases, and many for none.
  if (tally?.departed) return { to, phase: 0 };
  const isIdle = tally?.changed === 0 && json(from?.edge) === json(to.edge);
  return { to, phase: isIdle ? phases.length : 1 };
}

/** A place in the phase's order, then a record, the id of a removed one, or null for nothing to tell. */
export type Found = [string, number, object | string | null];

function findInPhase(
  { replica: { sql }, ask }: View,
  from: Mark | undefined,
  { to, phase, after }: Round,
  most: number,
) {
  const name = phases[phase];
  if (!from) {
    // A first fill has nothing to remove, and takes each row as it is now.
    return name === 'entered'
      ? ask<Found>(
          sql.entered,
          json(to.edge),
          json(after ?? aboveAll),
          most,
          to.snapshot,
          to.snapshot,
        )
      : [];
  }
  if (name === 'departed' || name === 'changed') {
    const unseen = [unseenRanges(from.snapshot, after as Stamp), to.snapshot, most];
    return name === 'departed'
      ? ask<Found>(sql.departed, ...unseen)
      : ask<Found>(sql.changed, ...unseen, json(to.edge));
  }
  if (json(from.edge) === json(to.edge)) return [];
  if (name === 'left') return ask<Found>(sql.left, json(from.edge), json(after ?? to.edge), most);
  return ask<Found>(
    sql.entered,
    json(to.edge),
    json(after ?? from.edge),
    most,
    from.snapshot,
    to.snapshot,
  );
}

/**
 * Takes a client from one mark toward the next, by up to `size` rows. In order: what departed, what
 * the edge left out, what changed, and what the edge let in. `next` is the round if it is not done.
 */
export async function advance(view: View, from: Mark | undefined, start: Round, size: number) {
  const found: Found[] = [];
  for (
    let round = start;
    round.phase < phases.length;
    round = { to: round.to, phase: round.phase + 1 }
  ) {
    const room = size - found.length;
    const rows = await findInPhase(view, from, round, room + 1);
    const taken = rows.slice(0, room);
    for (const row of taken) found.push(row);
    if (rows.length <= room) continue;
    const last = taken.at(-1);
    return { rows: found, next: last ? { ...round, after: [last[0], last[1]] as Key } : round };
  }
  return { rows: found, next: undefined };
}
