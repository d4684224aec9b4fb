import type { FastifyBaseLogger } from 'fastify';
import { type Database, type Queries, rowsOf, type Statement } from '../db/database.js';
import { lookupDeadlineMs } from '../db/deadlines.js';
import { begin, transaction } from '../db/transaction.js';
import {
  allLost,
  beginEpoch,
  type Change,
  checkOfThisRun,
  findChange,
  findProbes,
  type Probes,
  runSql,
} from './epoch.js';
import { withSchemaLock } from './migrate.js';

/** What the operator says has happened to the database. A `move` has lost nothing. */
export type Declared = 'restore' | 'move';

/** How far into the database's history a reader has seen. */
export interface Position {
  epoch: string;
  /** In the write-ahead log, where the host allows that. All commits of Pawl that it saw were flushed. */
  insertedTo: string | null;
  flushedTo: string | null;
  /** The first transaction id that it has not seen. */
  nextXid: string;
  atMs: number;
}

/**
 * - `kept`: all that the reader saw is still there.
 * - `unsure`: it may not be, and the floor of versions allows for that.
 * - `lost`: commits are gone that nobody has noticed yet, as after a disk snapshot was put back.
 */
export type Survival = 'kept' | 'unsure' | 'lost';

/** Epochs are remembered for this long. */
export const epochsKeptMs = 45 * 86_400_000;

interface LineageOptions {
  log: FastifyBaseLogger;
  /** Runs in the transaction of the epoch that follows a restore. */
  afterRestore(tx: Queries): Promise<void>;
  onEpoch(): void;
}

/** Notices that the database is not the one that it was, and begins an epoch before anything is answered. */
export class Lineage {
  /** A check has failed, and the epoch that it calls for has not begun yet. */
  isInDoubt = false;
  private settling: Promise<void> | undefined;
  /** An SQL condition that raises an error unless the epoch is current. */
  check = 'pawl.refuse_unchecked()';

  constructor(
    private readonly db: Database,
    public probes: Probes,
    private readonly options: LineageOptions,
  ) {}

  /** At start: begins an epoch if one is due. `tx` must be able to wait and work for long. */
  async settleAtStart(tx: Queries, declared?: Declared): Promise<void> {
    this.check = await this.settleIn(tx, declared);
  }

  /** Gives the check that holds once `tx` has committed. */
  private async settleIn(tx: Queries, declared?: Declared): Promise<string> {
    const found = await findChange(tx, this.probes);
    const change = declared ? { ...allLost, reloaded: !!found?.reloaded } : found;
    if (change) await this.begin(tx, change);
    if (declared === 'restore' || (change?.reloaded && !declared))
      await this.options.afterRestore(tx);
    return checkOfThisRun(tx, this.probes);
  }

  private async begin(tx: Queries, change: Change): Promise<void> {
    await beginEpoch(tx, this.probes, change);
    if (change.mayHaveLost)
      this.options.log.warn(
        'the database has failed over, switched over or been restored: a new epoch begins',
      );
  }

  /** For a running server whose check has failed. Callers share one attempt, and the next caller tries again. */
  settle(): Promise<void> {
    this.isInDoubt = true;
    this.settling ??= this.attempt()
      .catch((err) => {
        this.options.log.warn({ err }, "the database's lineage could not be settled");
        throw err;
      })
      .finally(() => {
        this.settling = undefined;
      });
    return this.settling;
  }

  private async attempt(): Promise<void> {
    const { db } = this;
    const deadlineMs = 2 * lookupDeadlineMs;
    this.probes = await findProbes({ batch: (statements) => db.batch(statements, deadlineMs) });
    // Only a reload needs more than the installation's row, and more than a moment.
    const unlessReloaded = async (tx: Queries) =>
      (await findChange(tx, this.probes))?.reloaded ? undefined : this.settleIn(tx);
    this.check =
      (await transaction(db, [begin], unlessReloaded, deadlineMs)) ??
      (await withSchemaLock(db, (tx) => this.settleIn(tx)));
    this.isInDoubt = false;
    this.options.onEpoch();
  }

  /** Reads the position of this transaction's snapshot, and what has become of an `earlier` one. */
  locate(
    earlier: Position | undefined,
    found: (now: Position, survival: Survival) => void,
  ): Statement {
    const { insertedTo, flushedTo } = this.probes;
    const nextXid = 'pg_snapshot_xmax(pg_current_snapshot())';
    return {
      text: `select json_build_object('epoch', epoch, 'insertedTo', ${insertedTo}, 'flushedTo', ${flushedTo},
          'nextXid', ${nextXid}, 'atMs', floor(extract(epoch from clock_timestamp()) * 1000)),
        case when epoch = $1::uuid and $2::xid8 <= ${nextXid} and coalesce($3::pg_lsn <= ${insertedTo}, true) then 'kept'
          when $3::pg_lsn <= end_lsn then 'kept'
          when $4::pg_lsn <= end_lsn or $5::float8 * 1000 < first_version and epoch <> $1::uuid
            or $5::float8 < extract(epoch from now()) * 1000 - ${epochsKeptMs} then 'unsure'
          else 'lost' end
        from pawl.installation left join lateral (select end_lsn from pawl.epochs where id = $1::uuid limit 1) as ended on true
        where sole`,
      values: (['epoch', 'nextXid', 'insertedTo', 'flushedTo', 'atMs'] as const).map(
        (key) => earlier?.[key] ?? null,
      ),
      read: ([[now, survival]]: [[Position, Survival]]) => found(now, earlier ? survival : 'kept'),
    };
  }

  /** Begins an epoch in which all cursors reset, unless another request has ended `epoch` already. */
  async noteLoss(epoch: string, lostAtMs: number): Promise<void> {
    await transaction(this.db, [begin], async (tx) => {
      // The floor must pass the lost commits even if the clock was put back with the database.
      const current = await rowsOf(tx, {
        text: `update pawl.installation set first_version = greatest(first_version, ($2::float8 + 1000) * 1000)
          where sole and epoch = $1::uuid and run = ${runSql(this.probes)} returning sole`,
        values: [epoch, lostAtMs],
      });
      if (current.length > 0) await this.begin(tx, allLost);
    });
    this.options.onEpoch();
  }
}
