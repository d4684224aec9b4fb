import { arrayOf } from '../../db/database.js';
import { findBounds, followBounds, tallySince } from './bounds.js';
import { type Cursor, type Key, type Mark, phases, type Stamp, unseenRanges } from './cursor.js';
import type { View } from './view.js';

const json = JSON.stringify;
const aboveAll: Key = ['infinity', Number.MAX_SAFE_INTEGER];

export type Round = NonNullable<Cursor['round']>;

export const isOver = ({ phase }: Round) => phase >= phases.length;

/** A round toward the present, for a client at `from` or with nothing. */
export async function startRound(
  view: View,
  from: Mark | undefined,
  { asOf, windowEdge }: { asOf: string; windowEdge: Key },
): Promise<Round> {
  const tally = from && (await tallySince(view, from));
  const bounds =
    (tally && (await followBounds(view, from, tally, windowEdge))) ??
    (await findBounds(view, windowEdge, !!from?.truncated));
  const to = { snapshot: view.snapshot, asOf, ...bounds };
  // Most refreshes have nothing for the first phases, and many for none.
  if (tally?.shifted) return { to, phase: phases.indexOf('shifted') };
  if (tally?.departed) return { to, phase: phases.indexOf('departed') };
  const isIdle = tally?.changed === 0 && json(from?.edge) === json(to.edge);
  return { to, phase: isIdle ? phases.length : phases.indexOf('left') };
}

/**
 * Checks, before a later page, whether the viewer still sees what they saw at the round's goal. If not,
 * the page must leave out the rows that they did not see then: the next round would never remove those.
 */
export async function resumeRound(view: View, round: Round): Promise<Round> {
  if (!view.replica.isRestricted) return round;
  const { snapshot } = round.to;
  const [[departed, touched] = []] = await view.ask<boolean[]>(view.replica.past.touched, snapshot);
  const shifted = touched && (await view.shifts(snapshot, view.snapshot));
  if (shifted) return { ...round, to: { ...round.to, unsure: true }, overtaken: true };
  return departed ? { ...round, overtaken: true } : round;
}

/** A place in the phase's order, then a record, the id of a removed one, or null for nothing to tell. */
export type Found = [string, number, object | string | null];

/** The records that the viewer has gained or lost through other rows. */
async function findShifted(view: View, from: Mark, { to, after }: Round, most: number) {
  const { sql, past } = view.replica;
  const shifts = await view.shifts(from.snapshot, to.snapshot, from.unsure);
  if (!shifts) return [];
  const walked = await view.askPast<[number, string, 'gained' | 'lost' | null]>(
    past.shifted,
    ...[from.snapshot, to.snapshot, !!from.unsure, shifts],
    ...[after?.[1] ?? 0, most, json(from.edge), json(to.edge)],
  );
  const gained = walked.filter(([, , change]) => change === 'gained').map(([, id]) => id);
  const records = new Map(await view.ask<[string, object]>(sql.byIds, arrayOf(gained)));
  return walked.map(
    ([ordinal, id, change]): Found => [
      '',
      ordinal,
      change === 'lost' ? id : (records.get(id) ?? null),
    ],
  );
}

function findInPhase(view: View, from: Mark | undefined, round: Round, most: number) {
  const { replica, ask, askPast } = view;
  const { to, phase, after } = round;
  const { sql } = replica;
  const name = phases[phase];
  const entered = (below: Key, since: string) =>
    ask<Found>(sql.entered, json(to.edge), json(after ?? below), most, since, to.snapshot);
  // A first fill has nothing to remove, and takes each row as it is now.
  if (!from) return name === 'entered' ? entered(aboveAll, to.snapshot) : [];
  if (name === 'shifted') return findShifted(view, from, round, most);
  if (name === 'departed' || name === 'changed') {
    const unseen = unseenRanges(from.snapshot, after as Stamp);
    // Departures past the goal count too: such a record may have been missing from the phase before.
    return name === 'departed'
      ? askPast<Found>(
          replica.past.departed,
          unseen,
          view.snapshot,
          most,
          from.snapshot,
          to.snapshot,
        )
      : ask<Found>(sql.changed, unseen, to.snapshot, most, json(to.edge));
  }
  if (json(from.edge) === json(to.edge)) return [];
  if (name === 'left') return ask<Found>(sql.left, json(from.edge), json(after ?? to.edge), most);
  return entered(from.edge, from.snapshot);
}

async function onlySeenAtGoal({ replica, askPast }: View, { to }: Round, found: Found[]) {
  const idOf = (value: Found[2]) =>
    value && typeof value === 'object' ? replica.kind.decode(value).id : undefined;
  const ids = found.flatMap(([, , value]) => idOf(value) ?? []);
  const unseen = await askPast<[string]>(replica.past.unseen, to.snapshot, arrayOf(ids));
  const hidden = new Set<string | undefined>(unseen.flat());
  return found.map(
    ([place, n, value]): Found => [place, n, hidden.has(idOf(value)) ? null : value],
  );
}

/**
 * Takes a client from one mark toward the next, by up to `size` rows, through the `phases`. `next` is the
 * round if it is not done.
 */
export async function advance(view: View, from: Mark | undefined, start: Round, size: number) {
  const found: Found[] = [];
  let next: Round | undefined;
  for (
    let round = start;
    !next && !isOver(round);
    round = { ...round, phase: round.phase + 1, after: undefined }
  ) {
    const room = size - found.length;
    const rows = await findInPhase(view, from, round, room + 1);
    const taken = rows.slice(0, room);
    for (const row of taken) found.push(row);
    const last = taken.at(-1);
    if (rows.length > room) next = last ? { ...round, after: [last[0], last[1]] as Key } : round;
  }
  return { rows: start.overtaken ? await onlySeenAtGoal(view, start, found) : found, next };
}
