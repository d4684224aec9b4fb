import { expect, test } from 'vitest';
import { eventually, useBrowser } from './browser.js';

const launch = await useBrowser();

/** What holds when the tab comes to the commit that it never makes. */
const stops = {
  stored: 'client.pending().some(({ sent }) => !sent)',
  sent: 'false',
  answered: 'client.pending().some(({ sent }) => sent)',
  acknowledged: 'client.status().drained > 0',
  removed: 'false',
};

test.each(Object.keys(stops))('a reload once writes are %s gives one effect', async (step) => {
  const { tab, shop, list, network, titles, trailOf } = await launch();
  const customer = await shop.add('/customers', { name: 'Before' });
  await tab.sync();
  await tab.run(`void (globalThis.stopWhen = () => ${stops[step]})`);
  const held = step === 'sent' && network.holdAnswer();
  const results = await tab.run(
    ([listId, customerId]) => {
      const header = { 'If-Match': client.get('customers', customerId).tag };
      const params = { path: { customerId }, header };
      const writes = [
        client.POST('/items', { body: { listId, title: 'Milk' } }),
        client.PATCH('/customers/{customerId}', { params, body: { name: 'After' } }),
      ];
      return Promise.all(writes.map(app.plain));
    },
    [list.id, customer.id],
  );
  if (held) await held;
  else if (step === 'removed') await tab.settled();
  else await eventually(async () => expect(await tab.run('globalThis.stopped')).toBe(true));
  expect(await titles()).toEqual(step === 'stored' ? [] : ['Milk']);

  await tab.reload();
  expect(await tab.titles()).toEqual(['Milk']);
  await tab.until({ state: 'online', pending: 0, refused: 0 });
  expect(await trailOf('createItem')).toEqual([results[0].id]);
  expect(await trailOf('updateCustomer')).toEqual([customer.id]);
  expect((await tab.query('customers')).rows).toMatchObject([{ name: 'After', version: 2 }]);
  expect(network.pushed).toHaveLength(step === 'sent' || step === 'answered' ? 4 : 2);
});

/** It holds fewer replicas, in another shape, and can queue an operation that is gone since. */
const previousBuild = {
  replicas: ['items'],
  shapes: { items: 'previous' },
  operations: { archiveAll: { method: 'post', path: '/archive', version: 1 } },
};

test.each(['stays open', 'closes'])(
  'the next version sends or lists each entry, while the old tab %s',
  async (fate) => {
    const {
      tab: old,
      openTab,
      network,
      goOffline,
      titles,
    } = await launch({ build: previousBuild });
    await goOffline();
    await old.add('old 1');
    await old.post('/archive', { body: { reason: 'Spring' } });
    const next = await openTab();
    await next.add('next');
    await old.add('old 2');
    if (fate === 'closes') await old.page.close();
    network.online = true;

    await next.until({ state: 'online', pending: 0, unfilled: 0, leader: fate === 'closes' });
    expect(await titles()).toEqual(['old 1', 'next', 'old 2']);
    expect(await next.titles()).toEqual(await titles());
    expect((await next.query('lists')).rows).toHaveLength(1);
    expect(await next.run(() => client.refused())).toMatchObject([
      {
        operationId: 'archiveAll',
        body: { reason: 'Spring' },
        problem: { code: 'unknown_operation' },
      },
    ]);
  },
);

test('an old tab lets a newer format open, and then leaves it alone', async () => {
  const { tab, goOffline } = await launch();
  await goOffline();
  await tab.add('Milk');
  const upgrade = () =>
    new Promise((resolve) => {
      indexedDB.open('pawl', 2).onsuccess = ({ target }) => resolve(target.result.close());
    });
  await tab.run(upgrade);
  const before = await tab.rawStores();
  await tab.until({ state: 'locked', lockReason: 'newer_format' });
  expect((await tab.add('Tea')).error).toBe('locked');
  await tab.reload();
  await tab.until({ lockReason: 'newer_format' });
  expect(await tab.rawStores()).toEqual(before);
  expect(before.outbox).not.toEqual([]);
});
