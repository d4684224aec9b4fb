/** A queued mutation's input, as an app of some operation version sent it. */
export interface QueuedInput {
  params: Record<string, unknown>;
  body: unknown;
}

/** For each older version, the pure function that turns its value into that of the next version. */
export type UpgradeSteps<T> = Readonly<Record<number, (value: T) => T>>;

/** Takes a value from one version to another. Undefined if a step is missing, or `from` is newer. */
export function upgrade<T>(value: T, from: number, to: number, steps?: UpgradeSteps<T>) {
  if (from === to) return value;
  // A copy, so that a step which changes its argument leaves the stored value alone.
  let next: T = JSON.parse(JSON.stringify(value));
  for (let version = from; version !== to; version++) {
    const step = version < to && steps?.[version];
    if (!step) return undefined;
    next = step(next);
  }
  return next;
}
