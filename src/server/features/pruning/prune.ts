import { type Database, rowsOf } from '../../db/database.js';
import { maintenanceDeadlineMs } from '../../db/deadlines.js';
import { noTimeLimit } from '../../db/session-settings.js';
import { epochsKeptMs } from '../../schema/lineage.js';

const dayMs = 86_400_000;

export interface Keeping {
  /** Longer than any mutation may stay queued, so that its repeat still finds its outcome. */
  outcomesMs: number;
  /** A device that has not refreshed for this long fills its replicas anew. */
  pastRowsMs: number;
}

export const keepingFor = (longestRetentionMs: number): Keeping => ({
  outcomesMs: Math.max(longestRetentionMs + 60 * dayMs, 90 * dayMs),
  pastRowsMs: 45 * dayMs,
});

const ago = `now() - $1::float8 * interval '1 ms'`;

/** Deletes, in every tenant, the bookkeeping that nothing can ask for any more, and the trail past its retention. */
export async function prune(db: Database, { outcomesMs, pastRowsMs }: Keeping): Promise<void> {
  const statements = [
    {
      text: `with pruned as (delete from pawl.past_rows where at <= ${ago} returning tenant_id, source, stamp)
        insert into pawl.horizons as old select tenant_id, source, max(stamp) from pruned group by 1, 2
        on conflict (tenant_id, kind) do update set stamp = greatest(old.stamp, excluded.stamp)`,
      values: [pastRowsMs],
    },
    ...['outcomes', 'refused_creates', 'spends'].map((table) => ({
      text: `delete from pawl.${table} where at <= ${ago}`,
      values: [outcomesMs],
    })),
    {
      text: `delete from pawl.credentials where type = 'session' and expires_at <= ${ago}`,
      values: [30 * dayMs],
    },
    { text: `delete from pawl.epochs where ended_at <= ${ago}`, values: [epochsKeptMs] },
    {
      text: `delete from pawl.trail using pawl.tenants where trail.tenant_id = tenants.id
        and trail_retention_days is not null and at <= now() - trail_retention_days * interval '1 day'`,
    },
    { text: 'delete from pawl.attempts where ends_at <= now()' },
  ];
  const scan = { text: `select set_config('enable_seqscan', 'on', true)` };
  for (const statement of statements)
    await db.batch(
      [noTimeLimit('transaction'), scan, { ...statement, once: true }],
      maintenanceDeadlineMs,
    );
}

export const pruneJob = 'pawl.prune';

/** Queues the pruning if it is six hours old. Of several servers, one does. */
export async function schedulePruning(db: Database): Promise<void> {
  await rowsOf(db, {
    text: `with due as (
        update pawl.installation set pruned_at = now() where pruned_at < now() - interval '6 hours' returning epoch)
      insert into pawl.jobs (tenant_id, name, correlation_id)
      select '00000000-0000-0000-0000-000000000000', $1, gen_random_uuid() from due`,
    values: [pruneJob],
  });
}
