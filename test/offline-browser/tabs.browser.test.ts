import { expect, test } from 'vitest';
import { numbers } from '../offline/harness.js';
import { eventually, useBrowser } from './browser.js';

const launch = await useBrowser();

const leadersAmong = async (tabs) =>
  (await Promise.all(tabs.map((tab) => tab.status()))).filter(({ leader }) => leader).length;

test('three tabs queue 100 writes each offline, under one cap', async () => {
  const { tab, openTab, goOffline, network, list, shop, card, titles } = await launch();
  await goOffline();
  const tabs = [tab, await openTab(), await openTab()];
  const titlesOf = (index) => numbers(100).map((n) => `tab ${index}: ${n}`);
  const addEach = async ([listId, titles]) => {
    for (const title of titles) await client.POST('/items', { body: { listId, title } });
  };
  await Promise.all(tabs.map((tab, index) => tab.run(addEach, [list.id, titlesOf(index)])));
  const redeemed = await Promise.all(numbers(30).map((n) => tabs[n % 3].redeem(100)));
  expect(redeemed.filter(({ offline }) => offline)).toHaveLength(20);
  expect(redeemed.filter(({ error }) => error === 'offline_cap_reached')).toHaveLength(10);
  for (const tab of tabs) await tab.until({ pending: 320 });

  network.online = true;
  await tab.run(() => dispatchEvent(new Event('online')));
  for (const tab of tabs) await tab.until({ state: 'online', pending: 0, refused: 0 });
  const stored = await titles();
  expect(stored).toHaveLength(300);
  for (const [index, tab] of tabs.entries()) {
    expect(stored.filter((title) => title.startsWith(`tab ${index}`))).toEqual(titlesOf(index));
    expect((await tab.titles()).sort()).toEqual(stored.toSorted());
  }
  expect([await shop.balanceOf(card), await shop.reviews()]).toEqual([998_000, []]);
  expect(await leadersAmong(tabs)).toBe(1);
});

test('a leader that freezes in mid-push, and thaws after another tab took over, applies nothing twice', async () => {
  const { tab: first, openTab, network, titles, trailOf } = await launch();
  const second = await openTab();
  const held = network.holdAnswer();
  await first.add('first');
  const passOn = await held;
  const thaw = await first.freeze();
  await passOn();

  await second.add('second');
  await second.until({ leader: true, state: 'online', pending: 0 });
  expect(await titles()).toEqual(['first', 'second']);

  thaw();
  await first.add('third');
  for (const tab of [first, second]) {
    await tab.until({ state: 'online', pending: 0, refused: 0 });
    await eventually(async () => expect(await tab.titles()).toEqual(['first', 'second', 'third']));
  }
  expect(await trailOf('createItem')).toHaveLength(3);
  expect(await leadersAmong([first, second])).toBe(1);
});

test('when the leader closes in mid-push, another tab sends its writes, once each', async () => {
  const { tab: first, openTab, network, titles, trailOf } = await launch();
  const second = await openTab();
  const held = network.holdAnswer();
  await second.add('first');
  await held;
  await second.add('second');
  expect(await titles()).toEqual(['first']);
  await first.page.close();

  await second.until({ leader: true, state: 'online', pending: 0, refused: 0 });
  expect(network.pushed.map(({ body }) => body.title)).toEqual(['first', 'first', 'second']);
  expect(await titles()).toEqual(['first', 'second']);
  expect(await trailOf('createItem')).toHaveLength(2);
});
