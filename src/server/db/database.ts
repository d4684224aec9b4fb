export type Row = unknown[];

export interface Statement {
  text: string;
  values?: readonly unknown[];
  /** Gets the statement's rows once the whole batch has succeeded. */
  read?: (rows: never) => void;
  /** For text that is built at run time: it is not kept prepared. */
  once?: boolean;
  /** Rows as objects by column name, not arrays. */
  named?: boolean;
  /** Large: in a commit it ends a round trip, so that the driver never encodes many at once. */
  bulky?: boolean;
  /** A `select` without `from`, before which nothing is written. A `where` may be added to it. */
  opens?: boolean;
}

export interface Queries {
  /** One round trip. Outside a transaction, the statements commit together. */
  batch(statements: readonly Statement[]): Promise<Row[][]>;
}

export interface Connection extends Queries {
  release(): void;
}

/** `deadlineMs` replaces the default limit on the wait for a connection, and on each round trip. */
export interface Pool extends Queries {
  batch(statements: readonly Statement[], deadlineMs?: number): Promise<Row[][]>;
  reserve(deadlineMs?: number): Promise<Connection>;
}

/** All that differs between PostgreSQL and the embedded engine. */
export interface Database extends Pool {
  readonly engine: 'postgres' | 'embedded';
  /**
   * Sessions without time limits, past any pooler that pools by transaction: for migrations, backups
   * and restores. There are two at most, and each use costs an extra round trip.
   */
  readonly direct: Pool;
  /** `onResume` runs after a reconnect, when messages may have been missed. */
  listen(channel: string, onMessage: (text: string) => void, onResume: () => void): Promise<void>;
  close(): Promise<void>;
}

/** A pool whose every batch has a connection to itself, so that it never waits behind another's. */
export const poolFrom = (reserve: Pool['reserve']): Pool => ({
  reserve,
  async batch(statements, deadlineMs) {
    const connection = await reserve(deadlineMs);
    return connection.batch(statements).finally(connection.release);
  },
});

/** Sends `extra` along with `statements`, before all but a `begin`: no query may precede the isolation level. */
export async function batchAfter(db: Queries, extra: Statement, statements: readonly Statement[]) {
  const at = beginsTransaction(statements) ? 1 : 0;
  return (await db.batch(statements.toSpliced(at, 0, extra))).toSpliced(at, 1);
}

export const beginsTransaction = ([first]: readonly Statement[]) =>
  !!first?.text.startsWith('begin');

export async function rowsOf<T = Row>(db: Queries, ...statements: Statement[]): Promise<T[]> {
  return (await db.batch(statements)).at(-1) as T[];
}

/** An array literal of values that need no quoting, such as ids and numbers. */
export const arrayOf = (values: readonly (string | number)[]) => `{${values.join(',')}}`;

export const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;

export const quoteText = (text: string) => `'${text.replaceAll("'", "''")}'`;
