import { refusal } from '../../protocol/index.js';
import { arrayOf, rowsOf } from '../db/database.js';
import type { KindModel } from '../model/kind-model.js';
import { findVisible } from '../model/load.js';
import { deletesRecord, namesAnyOf, type Reference, without } from '../model/references.js';
import { type Rewriting, rewrite } from './rewrite.js';

/** Ids by kind. */
export class RecordSet extends Map<KindModel, Set<string>> {
  of = (kind: KindModel) => this.getOrInsertComputed(kind, () => new Set());
}

type Group = [kind: KindModel, ids: string[]];

/** Their ids are held in memory, and their locks until the commit. */
const mostReferrers = 500_000;
const idsPerQuery = 10_000;
const mostRounds = 10;

/** What one look at the database finds. It has locked all of it, and changed nothing. */
interface Plan {
  /** The records to delete, each group after those that it refers to. */
  deletes: Group[];
  /** The records that lose an id, a child or an item. */
  changes: [Reference, string[]][];
  refusing: [Reference, string[]][];
}

async function lockReferrers(
  { tx, cause }: Rewriting,
  reference: Reference,
  ids: string[],
  most: number,
) {
  const { table } = reference.from;
  const found = new Set<string>();
  for (let start = 0; start < ids.length && found.size <= most; start += idsPerQuery) {
    // A write that holds one of them may be waiting for the target. The short lock time-out ends that.
    const rows = await rowsOf<[string]>(tx, {
      text: `select ${table.field('id').select} from ${table.sql} where ${namesAnyOf(reference)} limit $3::int for update`,
      values: [
        cause.input.actor.tenantId,
        arrayOf(ids.slice(start, start + idsPerQuery)),
        most + 1,
      ],
    });
    for (const [id] of rows) found.add(id);
  }
  return [...found];
}

/** Walks the cascades outwards from `gone`, and adds to it. A record is locked before its own referrers are sought. */
async function plan(rewriting: Rewriting, gone: RecordSet): Promise<Plan> {
  const found: Plan = { deletes: [], changes: [], refusing: [] };
  const queue = [...gone].map(([kind, ids]): Group => [kind, [...ids]]);
  let left = mostReferrers;
  for (const [kind, ids] of queue) {
    for (const reference of rewriting.store.references.to(kind)) {
      const known = gone.of(reference.from);
      const locked = await lockReferrers(rewriting, reference, ids, left + known.size);
      const fresh = locked.filter((id) => !known.has(id));
      if (fresh.length === 0) continue;
      left -= fresh.length;
      if (left < 0) {
        const detail = `More than ${mostReferrers} records refer to this one. Delete some of them first.`;
        throw refusal('still_referenced', detail);
      }
      if (reference.onDelete === 'refuse') found.refusing.push([reference, fresh]);
      else if (!deletesRecord(reference)) found.changes.push([reference, fresh]);
      else {
        for (const id of fresh) known.add(id);
        for (const list of [queue, found.deletes]) list.push([reference.from, fresh]);
      }
    }
  }
  return found;
}

/** Without the referrers that are deleted anyway. */
const staying = (referrers: Plan['changes'], gone: RecordSet): Plan['changes'] =>
  referrers.flatMap(([reference, ids]) => {
    const left = ids.filter((id) => !gone.of(reference.from).has(id));
    return left.length > 0 ? [[reference, left]] : [];
  });

/** The refusal names only kinds of which the caller sees a referrer. */
async function checkRefusals({ tx, cause }: Rewriting, found: Plan, gone: RecordSet) {
  const refusing = staying(found.refusing, gone);
  if (refusing.length === 0) return;
  const { actor } = cause.input;
  const names = new Set<string>();
  await tx.batch(
    refusing.map(([{ from: kind }, ids]) =>
      findVisible(
        kind,
        ids.slice(0, 100).map((id) => ({ id, actor })),
        () => names.add(kind.name),
      ),
    ),
  );
  const among = names.size > 0 ? ` among ${[...names].join(', ')}` : '';
  throw refusal(
    'still_referenced',
    `Other records${among} refer to this one, or to one that would be deleted with it. Nothing was changed.`,
  );
}

/**
 * Does to other records what the delete of `gone` calls for, and adds those that it deletes to `gone`.
 * The caller has locked the first ones, and deletes them afterwards. If this throws, it must roll back.
 */
export async function followReferences(rewriting: Rewriting, gone: RecordSet): Promise<void> {
  // It looks again until it finds nothing, because a write may copy an id from a record that was not locked yet.
  for (let round = 0; round < mostRounds; round++) {
    const found = await plan(rewriting, gone);
    await checkRefusals(rewriting, found, gone);
    const changes = staying(found.changes, gone);
    if (changes.length + found.deletes.length === 0) return;
    for (const [kind, own] of Map.groupBy(changes, ([{ from }]) => from)) {
      const references = [...new Set(own.map(([reference]) => reference))];
      await rewrite(rewriting, kind, new Set(own.flatMap(([, ids]) => ids)), (record) =>
        references.reduce(
          (next, reference) => without(next, reference, gone.of(reference.to)),
          record,
        ),
      );
    }
    for (const [kind, ids] of found.deletes.toReversed())
      await rewrite(rewriting, kind, ids, () => null);
  }
  throw new Error(
    'References to a deleted record keep coming back. Does a trigger undo their clearing?',
  );
}
