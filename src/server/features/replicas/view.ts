import { type Queries, rowsOf } from '../../db/database.js';
import { aliased, numberedAfter } from '../../db/sql-text.js';
import type { Actor } from '../../model/actor.js';
import { viewerValues } from '../../model/load.js';
import { withoutScope } from '../../model/tenancy.js';
import { narrowingMarks } from '../../schema/past-visibility.js';
import type { Replica } from './replica.js';

type Ask = <T>(text: string, ...values: unknown[]) => Promise<T[]>;

/** One page's view of the database. */
export interface View {
  replica: Replica;
  /** The page's own snapshot. */
  snapshot: string;
  ask: Ask;
  /** For the queries in `replica.past`. */
  askPast: Ask;
  /** What the viewer has gained or lost records under, between two snapshots. */
  shifts(from: string, to: string, countsAll?: boolean): Promise<string | undefined>;
}

export function viewOf(replica: Replica, tx: Queries, actor: Actor, snapshot: string): View {
  const viewer = viewerValues(actor);
  const narrowing = replica.narrowing?.conditionFor(actor);
  function statementOf(text: string, own: unknown[]) {
    const values = [...viewer, ...own];
    const { present, past } = narrowingMarks;
    if (!narrowing || !(text.includes(present) || text.includes(past))) return { text, values };
    const condition = numberedAfter(values, narrowing);
    return {
      text: text
        .replaceAll(present, () => `(${condition.text})`)
        .replaceAll(past, () => `(${aliased(condition.text, [replica.kind.table])})`),
      values: condition.values,
    };
  }
  const askPast: Ask = async <T>(text: string, ...own: unknown[]) => {
    let found: T[] = [];
    const read = (rows: T[]) => {
      found = rows;
    };
    await tx.batch(withoutScope(actor, { ...statementOf(text, own), read }));
    return found;
  };
  const known = new Map<string, Promise<string | undefined>>();
  return {
    replica,
    snapshot,
    ask: (text, ...own) => rowsOf(tx, statementOf(text, own)),
    askPast,
    shifts: (from, to, countsAll = false) =>
      known.getOrInsertComputed(`${from} ${to}`, async () => {
        if (!replica.past.shifts) return undefined;
        const [[shifts] = []] = await askPast<[string]>(replica.past.shifts, from, to, countsAll);
        return shifts ?? undefined;
      }),
  };
}
