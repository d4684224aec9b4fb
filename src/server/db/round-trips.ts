import type { Queries, Row, Statement } from './database.js';

/** Lets tasks run side by side on one connection: the batches that they send in one turn share a round trip. */
export function sharingRoundTrips(connection: Queries) {
  let open: { statements: Statement[]; results: Promise<Row[][]> } | undefined;
  const batch: Queries['batch'] = async (own) => {
    if (!open) {
      const statements: Statement[] = [];
      // A tick runs once every task has got as far as it can without the database.
      const results = Promise.resolve()
        .then(() => new Promise(process.nextTick))
        .then(() => {
          open = undefined;
          return connection.batch(statements);
        });
      open = { statements, results };
    }
    const start = open.statements.push(...own) - own.length;
    return (await open.results).slice(start, start + own.length);
  };
  return {
    batch,
    /** `Promise.all`, but a failure waits for the other tasks, so that none outlives the transaction. */
    async all<T>(tasks: readonly Promise<T>[]): Promise<T[]> {
      await Promise.allSettled(tasks);
      return Promise.all(tasks);
    },
  };
}
