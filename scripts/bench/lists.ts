import type { components } from '../../src/generated/schema.js';
import { mintId } from '../../src/protocol/index.js';
import type { Couch } from './couch-sides.js';
import { check, connect, times } from './http.js';
import { median, type Side, type Workload } from './measure.js';
import { connectAs, pushSize, signUp } from './pawl-data.js';
import { stored } from './server-workloads.js';
import { lazy, type Stand } from './stand.js';

type Item = Pick<
  components['schemas']['Item'],
  'id' | 'listId' | 'title' | 'notes' | 'points' | 'deadline'
>;
type Page = { items: Item[]; nextCursor: string | null; total?: number };

const [listCount, pageSize, connections] = [100, 50, 32];

const minute = (n: number) => new Date(Date.UTC(2030, 0, 1, 0, n)).toISOString();

/** Titles and deadlines are unique, and in another order than that of creation. */
const itemsIn = (listIds: readonly string[]) =>
  times(
    stored.items,
    (n): Item => ({
      id: mintId(),
      listId: listIds[n % listCount] as string,
      title: `Item ${String((n * 7919) % stored.items).padStart(6, '0')}`,
      notes: 'From the market, if it is open',
      points: n % 11,
      deadline: n % 4 ? minute((n * 104_729) % stored.items) : null,
    }),
  );

/** The same page in Pawl's parameters and as a Mango query. */
interface Question {
  parameters: string;
  selector: object;
  expected: Item[];
}

const firstBy = (field: 'title' | 'deadline', items: Item[]) =>
  items.sort((a, b) => (String(a[field]) < String(b[field]) ? -1 : 1)).slice(0, pageSize);

const pages = [
  {
    name: 'A page of 50 among 100,000 items, of one list, by title',
    index: ['listId', 'title'],
    question(all: Item[], n: number): Question {
      const { listId } = all[n] as Item;
      return {
        parameters: `listId=${listId}&sort=title`,
        selector: { listId },
        expected: firstBy(
          'title',
          all.filter((item) => item.listId === listId),
        ),
      };
    },
  },
  {
    name: 'A page of 50 among 100,000 items, with points, from a deadline on',
    index: ['deadline'],
    question(all: Item[], n: number): Question {
      const from = minute(n * 900);
      const found = all.filter(
        ({ points, deadline }) => points >= 1 && deadline && deadline >= from,
      );
      return {
        parameters: `points.gte=1&deadline.gte=${from}&sort=deadline`,
        selector: { points: { $gte: 1 }, deadline: { $gte: from } },
        expected: firstBy('deadline', found),
      };
    },
  },
];

/** Each connection asks the questions in turn, and checks every row's place. */
const asking = (
  questions: Question[],
  open: () => (question: Question) => Promise<Item[]>,
): Side => ({
  steps: times(connections, (first) => {
    const ask = open();
    let n = first;
    return async () => {
      const question = questions[n++ % questions.length] as Question;
      const items = await ask(question);
      const inPlace = items.every(({ id }, at) => id === question.expected[at]?.id);
      check(items.length === pageSize && inPlace, 'a page has the right rows in order');
      return 1;
    };
  }),
  verify: async () => {},
});

async function storeItems({ origin, sql }: Stand) {
  const tenant = await signUp(origin);
  const { call } = connectAs(tenant);
  const post = <T>(path: string, body: object) =>
    call<T>({ method: 'POST', path, body, status: 201 });
  const listIds: string[] = [];
  while (listIds.length < listCount)
    listIds.push((await post<{ id: string }>('/lists', { name: 'List' })).id);
  const { token } = await post<{ token: string }>('/devices', { name: 'Benchmark' });
  const device = connectAs({ origin, token });
  const items = itemsIn(listIds);
  for (let done = 0; done < items.length; done += pushSize) {
    const queuedAt = new Date().toISOString();
    const mutations = items.slice(done, done + pushSize).map((body, n) => ({
      seq: done + n + 1,
      id: mintId(),
      operationId: 'createItem',
      queuedAt,
      body,
    }));
    await device.call({ method: 'POST', path: '/sync/push', body: { mutations }, status: 200 });
  }
  // Autovacuum does this within a minute. CouchDB's index is built before its first round too.
  await sql`analyze items`;
  return { tenant, items };
}

export const listReportName = 'Deep pages, searches and totals';

/** One tenant with 100 lists of 1,000 items, and CouchDB with the same documents. */
export function listBench(stand: Stand, couch: Couch) {
  const seeded = lazy(() => storeItems(stand));
  const documents = lazy(async () => couch.withDocuments((await seeded()).items));

  const workloads = pages.map(({ name, index, question }): Workload => {
    const questions = lazy(async () => {
      const { items } = await seeded();
      return times(listCount, (n) => question(items, n));
    });
    return {
      name,
      target: 3,
      async pawl() {
        const { tenant } = await seeded();
        return asking(await questions(), () => {
          const { call } = connectAs(tenant);
          return async ({ parameters }) =>
            (await call<Page>({ method: 'GET', path: `/items?${parameters}`, status: 200 })).items;
        });
      },
      async peer() {
        const db = await documents();
        await couch.addIndex(db, index);
        return asking(await questions(), () => {
          const { call } = connect(couch.origin);
          return async ({ selector }) => {
            const body = { selector, sort: index, limit: pageSize };
            const path = `${db}/_find`;
            return (await call<{ docs: Item[] }>({ method: 'POST', path, body, status: 200 })).docs;
          };
        });
      },
    };
  });

  async function report(): Promise<string> {
    const { tenant, items } = await seeded();
    const { call } = connectAs(tenant);
    const get = (query: string) =>
      call<Page>({ method: 'GET', path: `/items?${query}`, status: 200 });
    async function time(query: string, isRight: (page: Page) => boolean) {
      const timesMs: number[] = [];
      while (timesMs.length < 15) {
        const startMs = performance.now();
        check(isRight(await get(query)), `the answer to ${query}`);
        timesMs.push(performance.now() - startMs);
      }
      return `${median(timesMs).toFixed(1)} ms`;
    }
    const isFull = (page: Page) => page.items.length === pageSize;
    const lines = ['| `GET /items?` | First page | After 70,000 rows |', '|---|---|---|'];
    for (const sort of ['position', 'title', '-deadline,title', '-points', '-createdAt']) {
      let cursor: string | null = '';
      for (let skipped = 0; skipped < 70_000; skipped += 1000)
        cursor = (await get(`sort=${sort}&limit=1000&cursor=${cursor}`)).nextCursor;
      const deep = await time(`sort=${sort}&cursor=${cursor}`, isFull);
      lines.push(`| \`sort=${sort}\` | ${await time(`sort=${sort}`, isFull)} | ${deep} |`);
    }
    const others: Record<string, (page: Page) => boolean> = {
      'q=MARKET': isFull,
      'q=054321': (page) => page.items.length === 1,
      'total=true': (page) => page.total === stored.items,
      [`listId=${items[0]?.listId}&total=true`]: (page) => page.total === stored.items / listCount,
    };
    for (const [query, isRight] of Object.entries(others))
      lines.push(`| \`${query.replace(/[\w-]{36}/, '…')}\` | ${await time(query, isRight)} | |`);
    return lines.join('\n');
  }

  return { workloads, report };
}
