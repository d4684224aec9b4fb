import { MAX, NIL } from 'uuid';
import { arrayOf } from './database.js';

/*
 * Ids that are looked up and mostly not found. UUIDv7s of one batch lie close together, so one look
 * at their range mostly spares reading the array and looking up each.
 */

/** Three parameters: the ids, in lower case, and the least and the greatest of them. */
export function idSet(ids: Iterable<string>): [string, string, string] {
  const all = [...ids];
  let [least, greatest]: [string, string] = [MAX, NIL];
  for (const id of all) {
    if (id < least) least = id;
    if (id > greatest) greatest = id;
  }
  return [arrayOf(all), least, greatest];
}

/** The relation `wanted (id)`, for the set that begins at parameter `n`. As text, it is parsed only if it is read. */
export const wantedIds = (n: number) => `unnest($${n}::text::uuid[]) as wanted (id)`;

/** Whether one of `rows`, a table and a condition, has an `id` within the range of that set. */
export const anyInRange = (n: number, rows: string) =>
  `exists (select from ${rows} and id between $${n + 1}::uuid and $${n + 2}::uuid)`;
