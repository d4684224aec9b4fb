import { check, times } from '../http.js';
import { addItems, connectAs, signUp } from '../pawl-data.js';
import { feedPage } from '../pawl-sides.js';
import type { Site } from './site.js';

interface Page {
  items: { id: string }[];
  nextCursor: string | null;
}

const rules = [
  'FREQ=DAILY',
  'FREQ=WEEKLY;BYDAY=MO,TH',
  'FREQ=WEEKLY;INTERVAL=2',
  'FREQ=MONTHLY;BYDAY=-1FR',
  'FREQ=YEARLY',
];

export async function householdCorners({ origin, time }: Site) {
  const tenant = await signUp(origin);
  const { call } = connectAs(tenant);
  const get = (path: string) => call<Page>({ method: 'GET', path, status: 200 });

  await time('Push 50,000 items into one list', () => addItems(tenant, 50_000));
  const ids = await time('Page through them, 1,000 at a time', async () => {
    const seen: string[] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const page = await get(`/items?listId=${tenant.listId}&limit=1000&cursor=${cursor}`);
      seen.push(...page.items.map(({ id }) => id));
      cursor = page.nextCursor;
    }
    return seen;
  });
  check(ids.length === 50_000, 'the pages hold every item');
  const refresh = async (from: string) => {
    let page = await feedPage(call, from);
    while (page.hasMore) page = await feedPage(call, page.cursor);
    return page.cursor;
  };
  const cursor = await time('Fill their replica of items', () => refresh(''));
  const retitle = (id: string | undefined, n: number, by = call) =>
    by({ method: 'PATCH', path: `/items/${id}`, body: { title: `Title ${n}` }, status: 200 });
  await time('Patch one of them', (n) => retitle(ids[n * 97], n), 300);
  await time("Read an item's trail", (n) => get(`/trail/items/${ids[n * 97]}`), 50);
  await time('Read a page of the audit log', () => get('/audit?limit=1000'), 5);
  await time('32 connections patch one item 100 times each', () =>
    Promise.all(
      times(32, async (index) => {
        const own = connectAs(tenant);
        for (let n = 0; n < 100; n++) await retitle(ids[0], index * 100 + n, own.call);
      }),
    ),
  );
  await time('Delete the list of 50,000', () =>
    call({ method: 'DELETE', path: `/lists/${tenant.listId}`, status: 204 }),
  );
  await time('Refresh the replica after that', () => refresh(cursor));

  for (let n = 0; n < 90; n++) {
    const body = {
      title: `Event ${n}`,
      startDate: `${2005 + (n % 20)}-03-${10 + (n % 18)}`,
      startTime: '18:30',
      timeZone: n % 2 ? 'Europe/Paris' : 'America/Denver',
      rrule: rules[n % rules.length],
    };
    await call({ method: 'POST', path: '/events', body, status: 201 });
  }
  const year = await time(
    'A year of 90 recurring events',
    () => get('/occurrences?from=2030-01-01T00:00:00Z&to=2031-01-01T00:00:00Z'),
    5,
  );
  check(year.items.length > 7000, 'the year has its occurrences');

  const body = {
    title: 'Friday the 13th',
    startDate: '2030-01-01',
    timeZone: 'Europe/Paris',
    rrule: 'FREQ=DAILY;BYDAY=FR;BYMONTHDAY=13;COUNT=50',
  };
  await time(
    'Create an event whose `COUNT` takes 29 years to reach',
    () => call({ method: 'POST', path: '/events', body, status: 201 }),
    5,
  );
}
