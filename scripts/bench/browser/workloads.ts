import { launchProfile } from '../../support/browser.js';
import { servePage } from '../../support/page.js';
import type { Couch } from '../couch-sides.js';
import { check, connect } from '../http.js';
import { alternate, median, type Side, type Timing, type Workload } from '../measure.js';
import { addItems, signUp } from '../pawl-data.js';
import { lazy, type Stand } from '../stand.js';
import type * as Page from './page/index.js';
import { rowCount } from './page/work.js';

declare const app: typeof Page;

/** CouchDB has to allow this origin. */
export const pageOrigin = process.env.PAGE_ORIGIN ?? 'http://127.0.0.1:3000';

export const queueName = 'Chromium: queue a write behind 10 or 10,000 others';

/** A round is timed in the page, and checks what it has stored. */
const side = (round: (seconds: number) => Promise<number>): Side => ({
  steps: [],
  round,
  verify: async () => {},
});

const sameIds = (stored: readonly { id: string }[], ids: readonly string[]) =>
  stored.map(({ id }) => id).join() === ids.join();

/** `seed` stores the items that the server is to hold already. */
export function browserBench({ origin, sql }: Stand, couch: Couch, seed: () => Promise<unknown>) {
  const closers: (() => unknown)[] = [];
  const page = lazy(async () => {
    const source = `export * from './scripts/bench/browser/page/index.js';`;
    const site = await servePage(source, { port: Number(new URL(pageOrigin).port), minify: true });
    closers.push(site.close);
    const { context, close } = await launchProfile();
    closers.push(close);
    const page = await context.newPage();
    await page.goto(pageOrigin);
    return page;
  });
  const inPage = async <Given, Result>(work: (given: Given) => Promise<Result>, given: Given) =>
    (await page()).evaluate(work as (given: unknown) => Promise<Result>, given as unknown);

  const empty = lazy(() => signUp(origin));
  const filled = lazy(async () => {
    const tenant = await signUp(origin);
    await addItems(tenant, rowCount);
    return tenant;
  });
  const couchUrl = (db: string) => new URL(process.env.COUCHDB_URL ?? '').origin + db;

  async function drainPawl() {
    const tenant = await signUp(origin);
    const { ids, rate } = await inPage((account) => app.pawl.drain(account), tenant);
    const stored = await sql<{ id: string }[]>`
      select id from items where list_id = ${tenant.listId} order by ordinal`;
    check(sameIds(stored, ids), 'the server has every item once, in order');
    return rate;
  }

  async function drainPouch() {
    const url = new URL(couchUrl(await couch.createDatabase()));
    const { ids, rate } = await inPage((url) => app.pouch.drain(url), url.href);
    const path = `${url.pathname}/_all_docs`;
    const { rows } = await connect(url.origin).call<{ rows: { id: string }[] }>({
      method: 'GET',
      path,
      status: 200,
    });
    check(sameIds(rows, ids), 'the server has every document once');
    return rate;
  }

  const workloads: Workload[] = [
    {
      name: 'Chromium: one durable local write',
      target: 1.2,
      pawl: async () =>
        side(async (seconds) =>
          inPage((given) => app.pawl.write(...given), [await empty(), seconds] as const),
        ),
      peer: async () => side((seconds) => inPage((seconds) => app.pouch.write(seconds), seconds)),
    },
    {
      name: 'Chromium: drain 10,000 writes',
      target: 8,
      pawl: () => seed().then(() => side(drainPawl)),
      peer: async () => side(drainPouch),
    },
    {
      name: 'Chromium: fill 10,000 rows',
      target: 25,
      pawl: () =>
        seed().then(() =>
          side(async () => inPage((account) => app.pawl.fill(account), await filled())),
        ),
      async peer() {
        const url = couchUrl(await couch.withItems(rowCount));
        return side(() => inPage((url) => app.pouch.fill(url), url));
      },
    },
    {
      name: 'Chromium: open and read 10,000 rows',
      target: 12,
      pawl: async () =>
        side(async () => inPage((account) => app.pawl.read(account), await filled())),
      peer: async () => side(() => inPage(() => app.pouch.read(), undefined)),
    },
  ];

  async function queueReport(timing: Timing) {
    const behind = (pending: number) =>
      side(async () =>
        inPage((given) => app.pawl.queue(...given), [await empty(), pending] as const),
      );
    const rates = await alternate([behind(10), behind(rowCount)], timing);
    const [few = 0, many = 0] = rates.map((rate) => 1000 / median(rate));
    return `${queueName}: ${few.toFixed(2)} ms and ${many.toFixed(2)} ms, which is ${(many / few).toFixed(2)}×.`;
  }

  async function close() {
    for (const closer of closers) await closer();
  }

  return { workloads, queueReport, close };
}
