interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Lane<Item, Result> {
  waiting: Waiter<Item, Result>[];
  running: number;
  /** The items of those runs. */
  taken: number;
  scheduled: boolean;
}

interface Options<Item, Result> {
  /** Answers each item, in order. */
  run(items: [Item, ...Item[]]): Promise<Result[]>;
  /** Runs in flight per key. */
  concurrency: number;
  /** How many of the first waiting items go together. */
  take?(waiting: readonly Item[]): number;
}

const mostPerRun = 500;
const smallestShare = 8;

/** Calls under one key that are already waiting run together. None waits for company. */
export function coalesce<Item, Result>({ run, concurrency, take }: Options<Item, Result>) {
  const lanes = new Map<string, Lane<Item, Result>>();

  function schedule(key: string, lane: Lane<Item, Result>) {
    if (lane.scheduled || lane.running >= concurrency) return;
    if (lane.waiting.length === 0) {
      if (lane.running === 0) lanes.delete(key);
      return;
    }
    lane.scheduled = true;
    // After this turn of the event loop, whose other sockets may hold more requests.
    setImmediate(start, key, lane);
  }

  async function start(key: string, lane: Lane<Item, Result>) {
    // Even shares, or one long run sets the pace while the others carry next to nothing.
    const share = Math.ceil((lane.waiting.length + lane.taken) / concurrency);
    const most = Math.min(Math.max(share, smallestShare), mostPerRun);
    const items = lane.waiting.slice(0, most).map((waiter) => waiter.item);
    if (take) items.length = take(items);
    const group = lane.waiting.splice(0, items.length);
    lane.scheduled = false;
    lane.running++;
    lane.taken += group.length;
    schedule(key, lane);
    try {
      const results = await run(items as [Item, ...Item[]]);
      for (const [index, waiter] of group.entries()) waiter.resolve(results[index] as Result);
    } catch (error) {
      for (const waiter of group) waiter.reject(error);
    }
    lane.running--;
    lane.taken -= group.length;
    schedule(key, lane);
  }

  return (key: string, item: Item) =>
    new Promise<Result>((resolve, reject) => {
      const lane = lanes.get(key) ?? { waiting: [], running: 0, taken: 0, scheduled: false };
      lanes.set(key, lane);
      lane.waiting.push({ item, resolve, reject });
      schedule(key, lane);
    });
}
