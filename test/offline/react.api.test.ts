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
async function hydrate(props) {
  const page = createElement(StrictMode, null, createElement(Page, props));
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
