/** How long a write waits for its locks, in total. */
export const lockDeadlineMs = 3000;

/** For a lookup by key, which only a dead connection makes slow. */
export const lookupDeadlineMs = 1500;

/** For each statement of a migration, a backup, a restore or the pruning. */
export const maintenanceDeadlineMs = 6 * 3_600_000;

/** Work that others are queued behind counts as slow after this long. */
export const slowMs = 250;

/** Its code makes `databaseFailure` take it for an outage. */
export const timeoutError = (message: string) =>
  Object.assign(new Error(message), { code: 'QUERY_TIMEOUT' });

/** Gives the result of `work`, or after `deadlineMs` that of `onLate`. The work itself goes on. */
export function orAfter<T>(
  work: PromiseLike<T>,
  deadlineMs: number,
  onLate: () => T | Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(onLate()), deadlineMs);
    const then = (settle: (value: never) => void) => (value: unknown) => {
      clearTimeout(timer);
      settle(value as never);
    };
    work.then(then(resolve), then(reject));
  });
}
