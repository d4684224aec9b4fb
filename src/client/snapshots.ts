// The offline client hands out immutable snapshots, and the React hooks compare them by identity.

/** The status before the storage has been read. It is also what a server renders. */
export const openingStatus = Object.freeze({
  state: 'opening',
  lockReason: undefined,
  identity: undefined,
  pending: 0,
  drained: 0,
  refused: 0,
  lost: 0,
  unfilled: 0,
  fetchedRows: 0,
  locksAt: undefined,
  leader: false,
  problem: undefined,
  storageError: undefined,
});

/** The result of any read while the client is opening or locked. */
export const emptyRead = Object.freeze({
  rows: Object.freeze<never[]>([]),
  data: undefined,
  tag: undefined,
  asOf: null,
  pending: false,
  truncated: false,
});

/** Returns `earlier` if no field of `next` differs, so that a new object always means a change. */
export const reuseIfEqual = <T extends object>(earlier: T | undefined, next: T): T =>
  earlier && (Object.keys(next) as (keyof T)[]).every((key) => earlier[key] === next[key])
    ? earlier
    : next;

export const isSameList = (a: readonly unknown[], b: readonly unknown[]) =>
  a.length === b.length && a.every((item, index) => item === b[index]);
