import { randomBytes } from 'node:crypto';
import { type Queries, quoteText, rowsOf } from '../db/database.js';
import { wasRefused } from '../db/errors.js';
import { run } from './migrate.js';

/*
 * An epoch is one unbroken run of the primary database. A new one begins at each start, promotion and
 * restore, because each of those may have lost the newest commits.
 */

/** SQL for what the database tells of itself. Some hosts withhold these functions, and then it is null. */
export interface Probes {
  systemId: string;
  timeline: string;
  /** Where the last recovery or promotion ended in the write-ahead log. Null after a clean start. */
  recoveredTo: string;
  insertedTo: string;
  flushedTo: string;
}

export async function findProbes(db: Queries): Promise<Probes> {
  const ifAllowed = (sql: string, type: string, test = sql) =>
    db.batch([{ text: `select ${test}`, once: true }]).then(
      () => sql,
      (error) => (wasRefused(error) ? `null::${type}` : Promise.reject(error)),
    );
  const timeline = 'left(pg_walfile_name(pg_current_wal_lsn()), 8)';
  const log = [
    'pg_last_wal_replay_lsn()',
    'pg_current_wal_insert_lsn()',
    'pg_current_wal_flush_lsn()',
  ];
  // A standby refuses them too, but only until it is promoted. There this fails first, as an outage.
  await db.batch([{ text: 'select pg_current_xact_id()', once: true }]);
  const hasLog = (await ifAllowed(timeline, 'text', [timeline, ...log].join())) === timeline;
  const [recoveredTo, insertedTo, flushedTo] = log.map((sql) => (hasLog ? sql : 'null::pg_lsn'));
  return {
    systemId: await ifAllowed('(select system_identifier from pg_control_system())', 'bigint'),
    timeline: hasLog ? timeline : 'null::text',
    recoveredTo,
    insertedTo,
    flushedTo,
  } as Probes;
}

const databaseId = '(select oid from pg_database where datname = current_database())';

/** Where a row of `pawl.installation` lives: cluster, timeline, database and table, with ? for an unknown. */
const homeSql = ({ systemId, timeline }: Probes, tableId = 'tableoid') =>
  `concat_ws('/', coalesce(${systemId}::text, '?'), coalesce(${timeline}, '?'), ${databaseId}, ${tableId})`;

/** Differs after any start, recovery, promotion or restore. */
export const runSql = ({ recoveredTo }: Probes) =>
  `concat_ws('/', extract(epoch from pg_postmaster_start_time()), ${recoveredTo}, ${databaseId}, tableoid)`;

/** An SQL condition that raises an error once the database is no longer the one that `tx` runs on. It reads no table. */
export async function checkOfThisRun(tx: Queries, { recoveredTo }: Probes): Promise<string> {
  const [[id]] = (await rowsOf(tx, { text: `select ${databaseId}::text`, once: true })) as [
    [string],
  ];
  const sql = `concat_ws('/', extract(epoch from pg_postmaster_start_time()), ${recoveredTo},
    pg_describe_object('pg_database'::regclass, ${id}, 0), 'pawl.installation'::regclass::oid)`;
  const [[now]] = (await rowsOf(tx, { text: `select ${sql}`, once: true })) as [[string]];
  return `case when ${sql} = ${quoteText(now)} then true else pawl.refuse_unchecked() end`;
}

export interface Change {
  /** The rows were loaded anew, so their transaction ids are those of another database. */
  reloaded: boolean;
  mayHaveLost: boolean;
  /** Where the last epoch's commits end in the write-ahead log, if that is known. */
  endLsn: string | null;
}

/** Any commit may be gone: every cursor resets, and the floor of versions is lifted. */
export const allLost: Change = { reloaded: false, mayHaveLost: true, endLsn: null };

/** Locks the installation's row, and says how the database has changed since the epoch began, if at all. */
export async function findChange(tx: Queries, probes: Probes): Promise<Change | undefined> {
  const [[isCurrent, stored, now, recoveredTo, insertedTo]] = (await rowsOf(tx, {
    text: `select run = ${runSql(probes)}, home, ${homeSql(probes)},
      ${probes.recoveredTo}::text, ${probes.insertedTo}::text from pawl.installation where sole for update`,
    once: true,
  })) as [[boolean | null, string, string, string | null, string | null]];
  if (isCurrent && stored === now) return undefined;
  const [oldSystem, oldTimeline = '?', ...oldIds] = stored.split('/');
  const [system, timeline = '?', ...ids] = now.split('/');
  const isOtherSystem = oldSystem !== system && oldSystem !== '?' && system !== '?';
  const reloaded = isOtherSystem || oldIds.join() !== ids.join();
  // NaN where a timeline is unknown. After two promotions, only the second one's place is known.
  const promotions = Number.parseInt(timeline, 16) - Number.parseInt(oldTimeline, 16);
  const endLsn =
    promotions === 0 ? (recoveredTo ?? insertedTo) : promotions === 1 ? recoveredTo : null;
  return { reloaded, mayHaveLost: reloaded || promotions !== 0, endLsn: reloaded ? null : endLsn };
}

/** Gives every row a transaction id of this database. Only a logical restore needs it. */
async function restamp(tx: Queries): Promise<void> {
  // From the catalogue, so that it covers the modules that are switched off now.
  const tables = await rowsOf<[string]>(tx, {
    text: `select tgrelid::regclass::text from pg_trigger where tgname = 'pawl_stamp'`,
  });
  await run(tx, [`select set_config('pawl.tracked', 'on', true)`]);
  for (const [table] of tables) {
    await run(tx, [
      // The owner sees every tenant only while security is not forced; the transaction hides that.
      `alter table ${table} no force row level security`,
      `update ${table} set stamp = pg_current_xact_id(), first_stamp = pg_current_xact_id()`,
      `alter table ${table} force row level security`,
    ]);
  }
  await run(tx, ['delete from pawl.past_rows', 'delete from pawl.horizons']);
}

/**
 * Ends the epoch and begins the next. If commits may be lost, it lifts the floor of versions to the
 * clock in microseconds, which is above any version that the lost commits can have given out.
 */
export async function beginEpoch(
  tx: Queries,
  probes: Probes,
  { reloaded, mayHaveLost, endLsn }: Change,
): Promise<void> {
  if (reloaded) await restamp(tx);
  await tx.batch([
    // A cursor resets unless its epoch is the current one or has a row here.
    endLsn
      ? {
          text: 'insert into pawl.epochs (id, end_lsn) select epoch, $1::pg_lsn from pawl.installation where sole',
          values: [endLsn],
        }
      : { text: 'delete from pawl.epochs', once: true },
    {
      text: `update pawl.installation set epoch = gen_random_uuid(), home = ${homeSql(probes)}, run = ${runSql(probes)},
        first_version = case when $1::bool then greatest(first_version + 1, extract(epoch from now()) * 1e6)
          else first_version end where sole`,
      values: [mayHaveLost],
      once: true,
    },
  ]);
}

/** Gives the signing secret, which the first start draws. */
export async function ensureInstallation(tx: Queries, probes: Probes): Promise<string> {
  const home = homeSql(probes, `'pawl.installation'::regclass::oid`);
  const [created] = await rowsOf(tx, {
    text: `insert into pawl.installation (secret, home) values ($1, ${home}) on conflict do nothing returning sole`,
    values: [randomBytes(32).toString('base64')],
    once: true,
  });
  if (created) await run(tx, [`update pawl.installation set run = ${runSql(probes)}`]);
  const [[secret]] = (await rowsOf(tx, { text: 'select secret from pawl.installation' })) as [
    [string],
  ];
  return secret;
}
