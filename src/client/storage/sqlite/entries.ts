import {
  type Bytes,
  type Change,
  newerFormat,
  type Range,
  type Stored,
  type StoreName,
} from '../storage.js';

export type SqliteValue = string | number | Uint8Array | null;

/** One connection to a database that nothing else uses. It gets one call at a time. */
export interface SqliteConnection {
  /** Runs one statement with `?` parameters, and returns its rows, if any. */
  query(sql: string, params: SqliteValue[]): unknown[] | Promise<unknown[]>;
  close(): void | Promise<void>;
}

interface Row {
  part: number;
  key: string;
  value: string | Bytes | null;
}

/** The version of the table. That of its content is an entry in it. */
const layout = 1;

const settings = [
  'busy_timeout = 5000',
  'journal_mode = wal',
  'synchronous = full',
  // On Apple's systems, a plain fsync leaves the data in the disk's own cache.
  'fullfsync = on',
  // The server hands the same key out again, so deleted ciphertext must not stay in the file.
  'secure_delete = on',
];

const inRange = 'store = ? and key between ? and ?';
const ignore = () => {};

/** The four stores, as one table. */
export class Entries {
  constructor(private readonly connection: SqliteConnection) {}

  private async query<T>(sql: string, ...params: SqliteValue[]): Promise<T[]> {
    return (await this.connection.query(sql, params)) as T[];
  }

  async setUp(): Promise<void> {
    for (const setting of settings) await this.query(`pragma ${setting}`);
    const [found] = await this.query<{ user_version: number }>('pragma user_version');
    if (found?.user_version === layout) return;
    if (found?.user_version) throw newerFormat();
    await this.transaction(async () => {
      await this.query(
        'create table if not exists entries (store text not null, key text not null, value, primary key (store, key))',
      );
      await this.query(`pragma user_version = ${layout}`);
    });
  }

  /** No other connection writes while `work` runs. */
  async transaction<T>(work: () => Promise<T>): Promise<T> {
    await this.query('begin immediate');
    try {
      const result = await work();
      await this.query('commit');
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled back already.
      await this.query('rollback').catch(ignore);
      throw error;
    }
  }

  /** One statement, so all ranges are read as of one moment. */
  async read(ranges: readonly Range[]): Promise<Stored[][]> {
    const selects = ranges.map(
      (_, part) => `select ${part} as part, key, value from entries where ${inRange}`,
    );
    const rows = await this.query<Row>(
      `${selects.join(' union all ')} order by key`,
      ...ranges.flatMap(({ store, from, to }) => [store, from, to]),
    );
    const parts = ranges.map((): Stored[] => []);
    // Some drivers store empty bytes as null.
    for (const { part, key, value } of rows) parts[part]?.push([key, value ?? new Uint8Array()]);
    return parts;
  }

  async text(store: StoreName, key: string): Promise<string | undefined> {
    const sql = 'select value from entries where store = ? and key = ?';
    return (await this.query<{ value: string }>(sql, store, key))[0]?.value;
  }

  async apply(changes: readonly Change[]): Promise<void> {
    for (const change of changes) {
      if ('key' in change) {
        const value = change.value as string | Bytes;
        await this.query('replace into entries values (?, ?, ?)', change.store, change.key, value);
      } else {
        const { store, from, to } = change;
        await this.query(`delete from entries where ${inRange}`, store, from, to);
      }
    }
  }

  /** Empties the write-ahead log, which still has the old pages. It may fail on a full disk. */
  async dropOldPages(): Promise<void> {
    await this.query('pragma wal_checkpoint(truncate)').catch(ignore);
  }

  async close(): Promise<void> {
    await this.connection.close();
  }
}
