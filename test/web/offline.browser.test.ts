import { expect, test } from 'vitest';
import { laggingStandby } from '../support/lost-commits.js';
import {
  eventually,
  newMember,
  newOwner,
  openTab,
  password,
  signedIn,
  useStage,
} from './harness.js';

const stage = useStage();

const all = async ({ api }, path) => (await api.get(path)).body.items;

/** All that the page and the origin's storage hold, as text, and the addresses in its caches. */
const leftovers = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const db = await done(indexedDB.open('pawl'));
    const stores = {};
    for (const name of db.objectStoreNames)
      stores[name] = await done(db.transaction(name).objectStore(name).getAll());
    db.close();
    const decode = (_, value) =>
      value instanceof ArrayBuffer || ArrayBuffer.isView(value)
        ? new TextDecoder().decode(value)
        : value;
    const cached = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return {
      sizes: {
        outbox: stores.outbox.length,
        cache: stores.cache.length,
        secrets: stores.secrets.length,
      },
      cached: cached.flat().map(({ url }) => new URL(url).pathname),
      web: {
        ...localStorage,
        ...sessionStorage,
        ...(document.cookie && { cookie: document.cookie }),
      },
      text: JSON.stringify(stores, decode) + document.documentElement.outerHTML + location.href,
    };
  });

test('offline edits of two profiles are marked, survive a reload, and merge', async () => {
  const owner = await newOwner(stage);
  const member = await newMember(owner);
  const profiles = await Promise.all([signedIn(stage, owner), signedIn(stage, member)]);
  const [first, second] = profiles;
  for (const { go, setOffline } of profiles) {
    await go('Household');
    await setOffline(true);
  }
  await first.use('Edit Water the plants', { Title: 'Water the ferns' });
  await first.addItem('Buy compost');
  await second.use('Edit Water the plants', { Notes: 'Rainwater only' });
  await second.page.getByRole('checkbox', { name: 'Water the plants' }).click();
  await second.connection('Offline · 2 unsent');

  await first.page.reload();
  await first.connection('Offline · 2 unsent');
  for (const title of ['Water the ferns', 'Buy compost'])
    await first.row(title).getByText('Pending').waitFor();
  expect(await first.row('Mow the lawn').getByText('Pending').count()).toBe(0);
  expect(await all(owner, '/items')).toHaveLength(3);

  for (const { setOffline } of profiles) await setOffline(false);
  for (const { page, row } of profiles) {
    await row('Water the ferns').getByText('Rainwater only').waitFor();
    await row('Buy compost').waitFor();
    expect(await page.getByRole('checkbox', { name: 'Water the ferns' }).isChecked()).toBe(true);
    await eventually(() => page.getByText('Pending').count()).toBe(0);
  }
  expect(await all(owner, '/items')).toHaveLength(4);
});

test('an app that is too old for the rows says so, and keeps those that it has', async () => {
  const owner = await newOwner(stage);
  const { page, go, row, addItem, connection } = await signedIn(stage, owner);
  await go('Household');
  await row('Water the plants').waitFor();
  await page.context().route('**/sync/push', async (route) => {
    const json = await (await route.fetch()).json();
    const items = json.replicas?.items;
    if (items)
      Object.assign(items, { shape: 'next', rows: items.rows.map(({ title, ...rest }) => rest) });
    await route.fulfill({ json });
  });
  await addItem('Buy compost');
  await page.getByText('This app needs an update.').waitFor();
  await connection('Update required');
  for (const title of ['Water the plants', 'Buy compost']) await row(title).waitFor();
  expect(await all(owner, '/items')).toHaveLength(4);
  await page.context().unrouteAll({ behavior: 'ignoreErrors' });
});

test('events, meals and rewards are edited offline, and arrive', async () => {
  const owner = await newOwner(stage);
  const { page, go, use, button, submit, sees, row, setOffline } = await signedIn(stage, owner);
  const open = (name) => page.getByRole('button', { name }).first().click();
  await go('Household', 'Meals');
  await setOffline(true);
  await use('New meal', { Name: 'Soup', Ingredients: 'Leeks: 3\n\nStock' });
  await use('Shop for Soup');
  await go('Week');
  await row(/^Thu/).getByRole('button', { name: /^Meal/ }).click();
  await submit({ Meal: { option: 'Soup' }, 'Every Thursday': true });
  await open(/Add an event on Wed/);
  await submit({ Title: 'Choir', Time: '19:30', Repeats: { option: 'Every week' } });
  await open(/Choir/);
  await use('Delete');
  await button('Next week').click();
  await row(/^Thu/).getByText('Soup').waitFor();
  await button('Next week').click();
  await open(/Choir/);
  await page.getByLabel(/^Only from/).check();
  await submit({ Time: '20:00' });
  await sees('20:00 Choir Pending');
  await button('Previous week').click();
  await sees('19:30 Choir Pending');
  await go('Rewards');
  await use('New reward', { Title: 'Lie-in', 'Cost in points': '25' });
  await button('Claim Lie-in').click();
  await row(owner.email).getByText('5 points', { exact: true }).waitFor();
  await button('Claim Lie-in').click();
  await page.locator('.toast.failed').waitFor();

  await setOffline(false);
  expect(
    (await all(owner, '/events'))
      .filter(({ title }) => title === 'Choir')
      .sort((a, b) => a.startDate.localeCompare(b.startDate)),
  ).toMatchObject([{ startTime: '19:30', cancelledDates: { length: 1 } }, { startTime: '20:00' }]);
  expect((await all(owner, '/items')).slice(3)).toMatchObject([
    { title: 'Leeks', notes: '3' },
    { title: 'Stock' },
  ]);
  expect((await all(owner, '/weekly-meals')).map(({ weekday }) => weekday).sort()).toEqual([1, 4]);
  expect((await all(owner, '/claims')).filter(({ title }) => title === 'Lie-in')).toHaveLength(1);
});

test('an offline till sells, refunds and redeems until its cap refuses, and a shortfall is reviewed', async () => {
  const owner = await newOwner(stage);
  const [first, second] = await Promise.all([signedIn(stage, owner), signedIn(stage, owner)]);
  const { page, go, use, button, sees } = first;
  async function redeem(till, Amount) {
    await till.fill({ Code: 'gift-300', Amount }, till.page.getByRole('main'));
    await till.button('Redeem').click();
  }
  await go('Till', 'Cards');
  await use('Issue a card', { Code: 'GIFT300', Value: '300' });
  await second.go('Till', 'Cards');
  await second.sees('GIFT300');

  await first.setOffline(true);
  const allowance = page.getByRole('region', { name: 'Offline allowance' });
  await redeem(first, '150.10');
  await sees('Redeemed €150.10, from the offline allowance.');
  await allowance.getByText('€49.9019 of 20 left').waitFor();
  await redeem(first, '50');
  await sees('This is more than the till may still allow offline.');
  expect(await page.getByText('Redeemed €150.10').count()).toBe(0);
  await first.row('GIFT300').getByText('€149.90').waitFor();

  await go('Sell');
  await page.getByRole('button', { name: /^Inner tube/ }).click();
  await go('Cards');
  await button('Issue a card').waitFor();
  await go('Sync');
  await sees('Outbox');
  await go('Till');
  await button('One Inner tube more').click();
  await button('Charge').click();
  await sees('Sold for €12.00.');
  await go('Returns');
  await button('Return', first.row('€12.00')).click();
  await first.submit({ 'Inner tube': '1' });
  await allowance.getByText('€194.009 of 10 left').waitFor();

  await redeem(second, '200');
  await second.sees('Redeemed €200.00.');
  await first.setOffline(false);
  expect(await all(owner, '/sales')).toContainEqual(
    expect.objectContaining({ total: 1200, lines: [expect.objectContaining({ returned: 1 })] }),
  );
  const redemptions = (await all(owner, '/card-entries')).filter(
    ({ type }) => type === 'redemption',
  );
  expect(redemptions.map(({ amount, shortfall }) => [amount, shortfall]).sort()).toEqual([
    [15_010, 5010],
    [20_000, 0],
  ]);

  await second.go('Admin', 'Reviews');
  await second.button('Resolve', second.row('Card shortfall')).click();
  await second.submit({ 'What was done': 'Paid in cash' });
  await eventually(() => all(owner, '/review-items?status=resolved')).toMatchObject([
    { resolution: 'Paid in cash' },
  ]);
});

test('a till keeps its branch while another section shows, and a lock empties its basket', async () => {
  const owner = await newOwner(stage);
  const [{ legalEntityId }] = await all(owner, '/branches');
  const { id } = await owner.api.create('/branches', { legalEntityId, name: 'Zoo kiosk' });
  const { page, go, use, sees, signIn } = await signedIn(stage, owner);
  await go('Till');
  await page.getByLabel('Branch').selectOption(id);
  await page.getByRole('button', { name: /^Inner tube/ }).click();
  await go('Sync');
  await sees('Outbox');
  await go('Till');
  expect(await page.getByLabel('Branch').inputValue()).toBe(id);
  await use('Sign out');
  await signIn(owner);
  await sees('Choose a product to start a sale.');
});

test('a refusal is shown although its form was closed first', async () => {
  const owner = await newOwner(stage);
  const { page, context, go, button, dialog, fill } = await signedIn(stage, owner);
  await go('Till', 'Cards');
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await context.route('**/sync/push', (route) => released.then(() => route.continue()));
  await button('Issue a card').click();
  await fill({ Code: 'SAMPLECARD', Value: '10' });
  await button('Issue', dialog).click();
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'hidden' });
  release();
  await eventually(() => page.locator('.toast').allTextContents()).toEqual([
    'Another card of this legal entity has that code.',
  ]);
});

test('a device that the server has lost sends its work again, or says how much is gone', async () => {
  const owner = await newOwner(stage);
  const failOver = await laggingStandby(stage.server, (await owner.api.get('/me')).body.tenant.id);
  const device = await signedIn(stage, owner);
  await device.go('Household');
  await device.addItem('Saved twice');
  await eventually(() => all(owner, '/items')).toHaveLength(4);
  await device.connection('Online');

  await failOver();
  await device.page.reload();
  await device.sees('The server no longer accepts this device');
  await device.use('Sign in', { 'Your password': password });
  await eventually(() => all(owner, '/items')).toHaveLength(4);
  await device.connection('Online');

  await device.use('Sign out');
  await failOver();
  await device.signIn(owner);
  await device.sees('Lost: 1 change.');
  await device.button('Dismiss').click();
  await device.page.getByText('Lost: 1 change.').waitFor({ state: 'hidden' });
});

test('a revoke wipes and locks every tab, and the lock screen says what was lost', async () => {
  const owner = await newOwner(stage);
  const [admin, lost] = await Promise.all([
    signedIn(stage, owner),
    signedIn(stage, owner, { device: 'Lost phone' }),
  ]);
  await lost.go('Household');
  await lost.addItem('Sent in time');
  await eventually(() => all(owner, '/items')).toHaveLength(4);
  await lost.connection('Online');
  const other = await openTab(lost.context, stage.server);
  await other.go('Sync');
  await other.sees('Another tab');
  const deviceId = await other.page.locator('dd code').textContent();
  await other.setOffline(true);
  await lost.addItem('Never sent');
  await other.page.getByRole('region', { name: 'Outbox' }).getByText('createItem').waitFor();
  await lost.button('Edit Sent in time').click();

  // The user's own session is in memory only, so a reload asks for the password.
  await admin.page.reload();
  await admin.go('Admin', 'Devices');
  await admin.fill({ 'Your password': password }, admin.page);
  await admin.button('Continue').click();
  await admin.row('Lost phone').getByText('1 last acknowledged').waitFor();
  await admin.row('Lost phone').getByText(deviceId.slice(-6)).waitFor();
  await admin.use('Revoke Lost phone');
  await admin.row('Lost phone').getByText('Revoked').waitFor();

  await other.page.getByRole('switch').click();
  for (const { page, sees } of [lost, other]) {
    await sees('This device was revoked');
    await sees('1 unsent change was destroyed.');
    await eventually(async () => (await leftovers(page)).sizes).toEqual({
      outbox: 0,
      cache: 0,
      secrets: 0,
    });
    const { cached, web, text } = await leftovers(page);
    expect(web).toEqual({});
    expect(cached.filter((path) => !path.startsWith('/app/'))).toEqual([]);
    expect(text).not.toMatch(/Never sent|Sent in time|Harbour|example\.com/);
  }
  await lost.page.reload();
  await lost.sees('Any unsent work was destroyed.');
  expect(await all(owner, '/items')).toHaveLength(4);
});

test("a disabled user's locked device hands in its work, and an admin reads it", async () => {
  const owner = await newOwner(stage);
  const member = await newMember(owner);
  const [admin, device] = await Promise.all([signedIn(stage, owner), signedIn(stage, member)]);
  await device.go('Household');
  await device.setOffline(true);
  await device.addItem('<b>Never sent</b>');
  await device.connection('Offline · 1 unsent');
  await owner.api.patch(`/users/${member.id}`, { disabled: true });
  await device.page.clock.setSystemTime(Date.now() + 25 * 3_600_000);
  await device.page.reload();
  await device.sees('Locked after too long offline');
  await device.page.getByRole('switch').click();
  await device.page.reload();
  await eventually(async () => (await leftovers(device.page)).sizes.outbox).toBe(0);

  await admin.go('Admin', 'Reviews');
  await admin.row('Handed in').getByText('Details').click();
  await admin.sees('"title": "<b>Never sent</b>"');
});

test('the offline limit warns, then locks, and the unsent work arrives after a sign-in', async () => {
  const owner = await newOwner(stage);
  const profile = await signedIn(stage, owner);
  const { page, sees } = profile;
  await profile.go('Household');
  await profile.setOffline(true);
  await profile.addItem('Made offline');
  const hoursLater = (hours) => page.clock.setSystemTime(Date.now() + hours * 3_600_000);

  await hoursLater(23.5);
  await page.reload();
  await sees(/This device locks in (29|30) minutes/);
  await hoursLater(24.1);
  await sees('Locked after too long offline');
  await sees('1 unsent change is sealed and set aside');
  await eventually(async () => (await leftovers(page)).sizes).toMatchObject({
    cache: 0,
    secrets: 0,
  });
  expect((await leftovers(page)).text).not.toContain('Made offline');

  await page.getByRole('switch').click();
  await profile.signIn(owner);
  expect((await all(owner, '/items')).at(-1).title).toBe('Made offline');
});
