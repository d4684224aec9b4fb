import { JSDOM } from 'jsdom';
import { contract } from 'pawl/contract';
import { createOfflineClient, indexedDbStorage } from 'pawl/offline';
import {
  useAllowance,
  useMutation,
  usePendingWrites,
  useQuery,
  useRecord,
  useRefusals,
  useStatus,
} from 'pawl/react';
import { act, createElement, StrictMode } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useServer } from '../support/server.js';
import { eventually, household, unknownId } from './harness.js';

const server = useServer();

function Page({ client, listId, seen = {} }) {
  const { state } = useStatus(client);
  const items = useQuery(client, 'items', { where: { listId }, sort: 'title' });
  const list = useRecord(client, 'lists', listId);
  const counts = [usePendingWrites(client).length, useRefusals(client).length];
  const allowance = useAllowance(client, 'redeemCard');
  const add = useMutation(client, 'POST', '/items');
  Object.assign(seen, { add, items, allowance, renders: (seen.renders ?? 0) + 1 });
  const titles = items.rows.map(({ title }) => title);
  return createElement('p', null, [state, list.data?.name, titles, counts].join('|'));
}

/** Renders as a server does, then hydrates that under StrictMode. Any warning of React fails the test. */
async function hydrate(props, component = Page) {
  const page = createElement(StrictMode, null, createElement(component, props));
  const { window } = new JSDOM(`<main>${renderToString(page)}</main>`);
  vi.stubGlobal('window', window)
    .stubGlobal('document', window.document)
    .stubGlobal('navigator', window.navigator);
  const warned = vi.spyOn(console, 'error');
  const main = window.document.querySelector('main');
  const { hydrateRoot } = await import('react-dom/client');
  const root = hydrateRoot(main, page, { onRecoverableError: console.error });
  onTestFinished(() => {
    root.unmount();
    expect(warned).not.toHaveBeenCalled();
    warned.mockRestore();
  });
  return (text) => eventually(() => expect(main.textContent).toBe(text));
}

/** Runs `work`, and waits for every render that it causes. */
async function untilRendered(work) {
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  await act(work);
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', false);
}

test("a server renders without storage or network, and none of a signed-in client's data", async () => {
  const inert = createOfflineClient({ baseUrl: '', contract, storage: indexedDbStorage() });
  const { client, list } = await household(server);
  for (const own of [inert, client])
    expect(renderToString(createElement(Page, { client: own, listId: list.id }))).toBe(
      '<p>opening|||0,0</p>',
    );
});

test('under StrictMode the hooks open the client, and follow a write, its refusal and a lock', async () => {
  const { client, list, titles, sync, clock } = await household(server);
  await client.close();
  const seen = {};
  const shows = await hydrate({ client, listId: list.id, seen });
  await shows('syncing|Groceries||0,0');
  expect(seen.allowance).toEqual({ count: 20, amount: 20_000 });

  await seen.add.mutate({ body: { listId: list.id, title: 'Milk' } });
  await seen.add.mutate({ body: { listId: list.id, title: 'Bad', assigneeId: unknownId } });
  await shows('syncing|Groceries|Bad,Milk|2,0');
  await sync();
  await shows('online|Groceries|Milk|0,1');
  expect(seen.add).toMatchObject({ saving: false, error: { code: 'unknown_reference' } });
  expect(await titles()).toEqual(['Milk']);

  // Ticks that change nothing render nothing, and an unrelated change keeps the query's result.
  const { renders, items } = seen;
  await untilRendered(async () => {
    clock.advance(2000);
    // It is queued behind the tick's work on the storage.
    await client.cancel('no such write');
  });
  expect(seen.renders).toBe(renders);
  await client.POST('/lists', { body: { name: 'Other' } });
  await shows('syncing|Groceries|Milk|1,1');
  expect(seen.items).toBe(items);

  await client.signOut();
  await shows('locked|||0,0');
});

test('a component renders only when the part of its result that it uses changes', async () => {
  const { client, add, sync, owner } = await household(server);
  const [milk, bread] = [await add(client, 'Milk'), await add(client, 'Bread')];
  await sync();
  const [rendered, results] = [new Set(), {}];
  const titles = ({ rows }) => rows.map(({ title }) => title).join();
  const parts = {
    search: [() => useQuery(client, 'items', { q: 'milk', points: [0, 1] }), titles],
    inline: [() => useQuery(client, 'items', { where: (item) => item.id === bread.id }), titles],
    record: [() => useRecord(client, 'items', milk.id), ({ data }) => data?.title],
    age: [() => useQuery(client, 'lists'), ({ asOf }) => asOf && 'fresh'],
  };
  function Part({ name }) {
    const [useOwn, show] = parts[name];
    results[name] = useOwn();
    rendered.add(name);
    return `${show(results[name])}|`;
  }
  const all = () => Object.keys(parts).map((name) => createElement(Part, { name, key: name }));
  const shows = await hydrate({}, all);
  await shows('Milk|Bread|Milk|fresh|');
  async function rendersOf(work) {
    await untilRendered(async () => {});
    rendered.clear();
    await untilRendered(work);
    return [...rendered];
  }

  expect(await rendersOf(() => add(client, 'Eggs'))).toEqual([]);
  expect(await rendersOf(sync)).toEqual(['age']);
  expect(await rendersOf(() => add(client, 'Oat milk'))).toEqual(['search']);
  await rendersOf(sync);
  await owner.patch(`/items/${bread.id}`, { title: 'Rye' });
  expect(await rendersOf(sync)).toEqual(['inline', 'age']);
  await shows('Milk,Oat milk|Rye|Milk|fresh|');
  // A field that is first read later, as in an event handler, is current.
  await rendersOf(sync);
  expect(results.record.asOf).toBe(client.query('items').asOf);
});
