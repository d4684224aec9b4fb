import { yieldToEventLoop } from './time-budget.js';

interface Call<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Queue<Item, Result> {
  waiting: Call<Item, Result>[];
  running: number;
  /** Those of the runs that have taken longer than `slowMs`. */
  slow: number;
  /** The items of all runs. */
  taken: number;
  scheduled: boolean;
}

interface Options<Item, Result> {
  /** Answers each item, in order. */
  run(items: [Item, ...Item[]]): Promise<Result[]>;
  /** Runs in flight per key. */
  concurrency: number;
  /** Picks the calls of the next run: at least one, and at most `most`. The default is the first ones. */
  choose?<C extends { item: Item }>(waiting: readonly C[], most: number): C[];
  /** After this long a run stops holding up the next, in case its connection has gone silent. */
  slowMs?: number;
}

const mostPerRun = 500;
const smallestShare = 8;
const mostSlowRuns = 2;

/** Calls under one key that are already waiting run together. A call never waits for others to join it. */
export function coalesce<Item, Result>(options: Options<Item, Result>) {
  const { run, concurrency, slowMs, choose = (waiting, most) => waiting.slice(0, most) } = options;
  const queues = new Map<string, Queue<Item, Result>>();

  function schedule(key: string, queue: Queue<Item, Result>) {
    if (queue.scheduled || queue.running >= concurrency + Math.min(queue.slow, mostSlowRuns))
      return;
    if (queue.waiting.length === 0) {
      if (queue.running === 0) queues.delete(key);
      return;
    }
    // Much of a run's cost is fixed. So a few items wait for a large run to end, and do not start one beside it.
    if (queue.slow === 0 && queue.waiting.length * queue.running < queue.taken / 2) return;
    queue.scheduled = true;
    // The sockets that are read before then may hold more requests.
    void yieldToEventLoop().then(() => start(key, queue));
  }

  async function start(key: string, queue: Queue<Item, Result>) {
    // Even shares, or one long run sets the pace while the others carry next to nothing.
    const share = Math.ceil((queue.waiting.length + queue.taken) / concurrency);
    const most = Math.min(Math.max(share, smallestShare), mostPerRun);
    const calls = choose(queue.waiting, most);
    const chosen = calls.length < queue.waiting.length && new Set(calls);
    queue.waiting = chosen ? queue.waiting.filter((call) => !chosen.has(call)) : [];
    const items = calls.map(({ item }) => item);
    queue.scheduled = false;
    queue.running++;
    queue.taken += items.length;
    schedule(key, queue);

    let isSlow = false;
    const markSlow = () => {
      isSlow = true;
      queue.slow++;
      schedule(key, queue);
    };
    const timer = slowMs && setTimeout(markSlow, slowMs);
    try {
      const results = await run(items as [Item, ...Item[]]);
      for (const [index, call] of calls.entries()) call.resolve(results[index] as Result);
    } catch (error) {
      for (const call of calls) call.reject(error);
    }
    clearTimeout(timer);
    if (isSlow) queue.slow--;
    queue.running--;
    queue.taken -= items.length;
    schedule(key, queue);
  }

  return (key: string, item: Item) =>
    new Promise<Result>((resolve, reject) => {
      let queue = queues.get(key);
      if (!queue) {
        queue = { waiting: [], running: 0, slow: 0, taken: 0, scheduled: false };
        queues.set(key, queue);
      }
      queue.waiting.push({ item, resolve, reject });
      schedule(key, queue);
    });
}
