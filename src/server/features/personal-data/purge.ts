import { notFound, refusal, violation } from '../../../protocol/index.js';
import { rowsOf } from '../../db/database.js';
import { RecordSet } from '../../engine/follow-references.js';
import { rewrite } from '../../engine/rewrite.js';
import type { KindModel } from '../../model/kind-model.js';
import { reviews } from '../audit/handlers.js';
import { noteInTrail } from './forget-history.js';
import { readIdentifiers } from './identifiers.js';
import { inRemoval, lockRecord, type Report, type Request, removeAll } from './removal.js';

/** Deletes a record with its trail, and what its references take along. The record may be deleted already. */
export function purgeRecord(request: Request, kind: KindModel, id: string): Promise<Report> {
  const { actor } = request;
  if (kind.builtIn && kind !== reviews.model)
    throw violation('not_purgeable', `${kind.name} cannot be purged. Erase their user instead.`);
  if (!kind.purgeable)
    throw violation(
      'not_purgeable',
      `${kind.name} cannot be purged, because other records must agree with them.`,
    );
  return inRemoval(request, 'purgeRecord', async (rewriting) => {
    const { tx } = rewriting;
    const record = await lockRecord(rewriting, kind, id, actor);
    if (record && !kind.mayWrite(actor, record))
      throw refusal('forbidden', 'You may read this record but not change it.');
    if (!record) {
      const [isDeleted] = await rowsOf(tx, {
        text: `select from pawl.trail where record_id = $1::uuid and kind = $2
          and not exists (select from ${kind.table.sql} where ${kind.table.field('id').select} = $1::uuid) limit 1`,
        values: [id, kind.name],
      });
      if (!isDeleted) throw notFound();
    }
    const report = await removeAll(request, rewriting, {
      person: { id, ids: [id], identifiers: await readIdentifiers(tx, kind, id, record) },
      // Whoever may create such a record chooses its values, and must not reach other records by them.
      reach: 'linked',
      gone: new RecordSet([[kind, new Set([id])]]),
      remove: () => rewrite(rewriting, kind, [id], () => null),
      note: noteInTrail({ ...request, operation: 'purgeRecord', kind, id, deletes: true }),
    });
    return { ...report, deleted: report.deleted + (record ? 1 : 0) };
  });
}
