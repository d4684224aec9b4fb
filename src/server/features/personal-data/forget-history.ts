import { arrayOf, type Queries, rowsOf, type Statement } from '../../db/database.js';
import type { Edit } from '../../engine/edits.js';
import type { RecordSet } from '../../engine/follow-references.js';
import { type Rewriting, rewrite } from '../../engine/rewrite.js';
import type { Actor } from '../../model/actor.js';
import type { KindModel } from '../../model/kind-model.js';
import { deletesRecord } from '../../model/references.js';
import { reviews } from '../audit/handlers.js';

/** The deleted records of a kind whose field `key` once held one of `ids`. Only the trail still knows them. */
export async function deletedReferrers(
  tx: Queries,
  tenantId: string,
  { from: { name, table }, key, ids }: { from: KindModel; key: string; ids: Iterable<string> },
): Promise<string[]> {
  const rows = await rowsOf<[string]>(tx, {
    text: `select distinct record_id from pawl.trail where tenant_id = $1::uuid and kind = $2
      and coalesce(after, before) ->> $3 = any($4::text[])
      and not exists (select from ${table.sql} where ${table.field('id').select} = record_id and ${table.sql}.tenant_id = $1::uuid)`,
    values: [tenantId, name, key, arrayOf([...ids])],
    once: true,
  });
  return rows.flat();
}

/** Adds to `gone` what would have gone with it, had it not been deleted earlier. */
export async function addDeletedEarlier({ store, tx, cause }: Rewriting, gone: RecordSet) {
  const queue = [...gone].map(([kind, ids]) => ({ kind, ids: [...ids] }));
  for (const { kind, ids } of queue) {
    for (const { from, field } of ids.length > 0
      ? store.references.to(kind).filter(deletesRecord)
      : []) {
      const found = await deletedReferrers(tx, cause.input.actor.tenantId, {
        from,
        key: field.key,
        ids,
      });
      const fresh = found.filter((id) => !gone.of(from).has(id));
      for (const id of fresh) gone.of(from).add(id);
      queue.push({ kind: from, ids: fresh });
    }
  }
}

/** Empties the review items that are about one of the records. The items stay, since they may be about money. */
export async function emptyReviewItems(rewriting: Rewriting, gone: RecordSet): Promise<void> {
  const rows = await rowsOf<[string]>(rewriting.tx, {
    text: `select id from pawl.review_items where tenant_id = $1::uuid and ordinal > 0 and (record_id::text = any($2::text[])
      or lower(data #>> '{body,id}') = any($2::text[])
      or json_typeof(data -> 'params') = 'object' and exists (
        select from json_each_text(data -> 'params') where lower(value) = any($2::text[]))) for update`,
    values: [
      rewriting.cause.input.actor.tenantId,
      arrayOf([...gone.values()].flatMap((ids) => [...ids])),
    ],
    once: true,
  });
  const ids = rows.flat();
  await rewrite(rewriting, reviews.model, ids, (item) => ({ ...item, data: {} }));
  await rewriting.tx.batch([dropFromTrails(reviews.model, ids, ['data'])]);
}

/** What devices sent and an admin has decided on. An open item keeps it, since it may be money that is not booked. */
export async function dropReviewedBodies(
  rewriting: Rewriting,
  deviceIds: readonly string[],
): Promise<void> {
  const rows = await rowsOf<[string]>(rewriting.tx, {
    text: `select id from pawl.review_items where tenant_id = $1::uuid and ordinal > 0
      and device_id = any($2::uuid[]) and resolved_at is not null for update`,
    values: [rewriting.cause.input.actor.tenantId, arrayOf(deviceIds)],
  });
  const ids = rows.flat();
  await rewrite(rewriting, reviews.model, ids, (item) => {
    const { body, ...data } = item.data as Record<string, unknown>;
    return { ...item, data };
  });
  await rewriting.tx.batch([dropFromTrails(reviews.model, ids, ['data'])]);
}

/** Takes the fields whose path begins with one of `prefixes` out of the records' trails. */
function dropFromTrails(
  { name }: KindModel,
  ids: readonly string[],
  prefixes: readonly string[],
): Statement {
  const kept = (side: string) => `${side} = case when ${side} is not null then (
    select coalesce(json_object_agg(key, value), '{}') from json_each(${side}) where not key ^@ any($3::text[])) end`;
  return {
    text: `update pawl.trail set ${kept('before')}, ${kept('after')} where record_id = any($1::uuid[]) and kind = $2`,
    values: [arrayOf(ids), name, arrayOf(prefixes)],
  };
}

/** Takes the children that an edit has removed out of their record's trail. */
export function forgetChildren({ ref, children }: Edit): Statement[] {
  const removed = children
    .filter(({ after }) => !after)
    .map(({ child, id }) => `${child.name}/${id}/`);
  return removed.length > 0 ? [dropFromTrails(ref.kind, [ref.id], removed)] : [];
}

export const deleteTrails = (gone: RecordSet): Statement[] =>
  [...gone].map(([{ name }, ids]) => ({
    text: 'delete from pawl.trail where record_id = any($1::uuid[]) and kind = $2',
    values: [arrayOf([...ids]), name],
  }));

interface Act {
  actor: Actor;
  correlationId: string;
  operation: string;
  kind: KindModel;
  id: string;
  deletes?: boolean;
}

/** A trail entry that says who did it and when, and holds no value. */
export const noteInTrail = ({
  actor,
  correlationId,
  operation,
  kind,
  id,
  deletes,
}: Act): Statement => ({
  text: `insert into pawl.trail (tenant_id, kind, record_id, operation, user_id, correlation_id, before, after)
    values ($1::uuid, $2, $3::uuid, $4, $5::uuid, $6, '{}', ${deletes ? 'null' : `'{}'`})`,
  values: [
    actor.tenantId,
    kind.name,
    id,
    operation,
    actor.role === 'system' ? null : actor.userId,
    correlationId,
  ],
});
