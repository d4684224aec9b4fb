/** Does a piece of the work, checks its answer, and gives how many units that was. */
export type Step = () => Promise<number>;

/** One side of a workload. */
export interface Side {
  /** One per connection. */
  steps: Step[];
  /** In place of steps: runs and times one round by itself, and gives its rate. */
  round?(seconds: number): Promise<number>;
  /** Checks what is stored afterwards. */
  verify(): Promise<void>;
}

export interface Workload {
  name: string;
  /** The ratio to reach. */
  target: number;
  pawl(): Promise<Side>;
  peer(): Promise<Side>;
  /** Its peer is a library, and so runs without CouchDB. */
  hasOwnPeer?: true;
}

export interface Timing {
  seconds: number;
  rounds: number;
}

export const median = (values: readonly number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] as number;

/** Units per second, with every connection busy for `seconds`. */
export async function rateOf({ steps, round }: Side, seconds: number): Promise<number> {
  if (round) return round(seconds);
  const startMs = performance.now();
  let units = 0;
  await Promise.all(
    steps.map(async (step) => {
      while (performance.now() - startMs < seconds * 1000) {
        const done = await step();
        units += done;
      }
    }),
  );
  return (units / (performance.now() - startMs)) * 1000;
}

/** Warms each side up, then alternates them. Gives each side's rates. */
export async function alternate(
  sides: readonly Side[],
  { seconds, rounds }: Timing,
): Promise<number[][]> {
  for (const side of sides) await rateOf(side, Math.min(seconds, 2));
  const rates = sides.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) rates[index]?.push(await rateOf(side, seconds));
  }
  for (const side of sides) await side.verify();
  return rates;
}

const whole = (value: number) => Math.round(value).toLocaleString('en');

const spread = (rates: readonly number[]) =>
  `${whole(median(rates))} (${whole(Math.min(...rates))}–${whole(Math.max(...rates))})`;

export const tableHead =
  '| Workload | Pawl, per second | Peer, per second | Ratio | Target |\n|---|---|---|---|---|';

export function tableRow(
  { name, target }: Pick<Workload, 'name' | 'target'>,
  ours: number[],
  theirs?: number[],
) {
  if (!theirs) return `| ${name} | ${spread(ours)} | not run | | ${target}× |`;
  const ratio = median(ours) / median(theirs);
  return `| ${name} | ${spread(ours)} | ${spread(theirs)} | ${ratio.toFixed(1)}× | ${target}×${ratio < target ? ', missed' : ''} |`;
}
