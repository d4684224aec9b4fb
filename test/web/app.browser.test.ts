import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { spawnServer } from '../../scripts/support/process.js';
import { createDatabase } from '../support/database.js';
import {
  eventually,
  newOwner,
  openProfile,
  password,
  signedIn,
  startApp,
  useStage,
} from './harness.js';

const stage = useStage();

test('markup in a name stays text, under a policy that runs no inline script', async () => {
  const markup = '<img src=x onerror="window.ran=true"><b>bold</b>';
  const owner = await newOwner(stage);
  const { page, go, use, sees, addItem, faults } = await signedIn(stage, owner, { device: markup });
  await use('Settings', { Title: markup });
  for (const links of [['Roadbook'], ['Household'], ['Admin', 'Devices']]) {
    await go(...links);
    if (links[0] === 'Household') await addItem(markup);
    await sees(markup);
    expect(await page.locator('main :is(img, b)').count()).toBe(0);
  }

  const policy = (await fetch(`${stage.server.url}/app`)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|\*|data:/);
  await page.evaluate(() =>
    document.body.append(
      Object.assign(document.createElement('script'), { text: 'window.ran = true' }),
    ),
  );
  await eventually(() => faults).toEqual([expect.stringContaining('inline script')]);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  faults.length = 0;
});

test('a form shows an invalid field while it is open, also offline', async () => {
  const profile = await signedIn(stage, await newOwner(stage));
  const { button, dialog, fill, faults } = profile;
  await profile.setOffline(true);
  await button('Settings').click();
  // The browser's own checks let this pass.
  await fill({ Title: 'Pasted\0text' });
  await button('Save', dialog).click();
  await eventually(() => dialog.getByRole('alert').allTextContents()).toEqual([
    expect.stringMatching(/^title: must hold no NUL/),
  ]);
  expect(faults).toEqual([]);
});

test('it works by keyboard alone, and a dialog gives the focus back', async () => {
  const owner = await newOwner(stage);
  const { page, sees, connection, dialog } = await openProfile(stage);
  const { keyboard } = page;
  const focused = () =>
    page.evaluate(() => {
      const { ariaLabel, labels, textContent } = document.activeElement;
      return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
    });
  async function tabTo(name) {
    for (let presses = 0; presses < 60 && (await focused()) !== name; presses++)
      await keyboard.press('Tab');
    expect(await focused()).toBe(name);
  }
  async function press(name, key = 'Enter') {
    await tabTo(name);
    await keyboard.press(key);
  }

  await sees('Device name');
  await tabTo('Email');
  await keyboard.type(owner.email);
  await tabTo('Password');
  await keyboard.type(`${password}\n`);
  await sees('Add a day');
  await press('Edit day 2');
  await keyboard.type('By keyboard\n');
  await dialog.waitFor({ state: 'hidden' });
  expect(await focused()).toBe('Edit day 2');
  await press('Move day 2 earlier');
  await eventually(focused).toBe('Move day 1 earlier');
  await press('Delete day 1');
  await keyboard.press('Escape');
  await eventually(focused).toBe('Delete day 1');

  await press('Household');
  await sees('Water the plants');
  await press('Simulate offline', 'Space');
  await tabTo('New item');
  await keyboard.type('Typed\n');
  await sees('Typed');
  await press('Typed', 'Space');
  await press('Simulate offline', 'Space');
  await connection('Online');
  expect((await owner.api.get('/trips')).body.items[0].stages[0].label).toBe('By keyboard');
  expect((await owner.api.get('/items')).body.items.at(-1)).toMatchObject({
    title: 'Typed',
    completedAt: expect.any(String),
  });
});

test('an admin adds a member, who signs in after a sign-out and sees no administration', async () => {
  const owner = await newOwner(stage);
  const profile = await signedIn(stage, owner);
  const { page, go, use, sees } = profile;
  const email = `new-${owner.email}`;
  await go('Till');
  await use('New product', { Name: 'Bell', Price: '8.95' });
  await sees('Bell €8.95');

  // Both the device's token and the user's session expire.
  await stage.server.sql(
    'update pawl.credentials set expires_at = now() where user_id = (select id from pawl.users where email = $1)',
    owner.email,
  );
  await page.reload();
  await sees('Your sign-in has expired.');
  await use('Sign in', { 'Your password': password });
  await profile.connection('Online');

  await page.reload();
  await go('Admin');
  await use('New member', { Email: email, 'Their password': password, 'Your password': password });
  await sees(email);
  await use('Sign out');
  await sees('No change was waiting to be sent.');
  await profile.signIn({ email });
  await sees('No trips yet');
  expect(await page.getByText(/Admin|Add sample data/).count()).toBe(0);
});

test('it can be installed, loads with the server down, and picks up a new version', async () => {
  const root = mkdtempSync(join(tmpdir(), 'pawl-app-'));
  cpSync('dist/web', root, { recursive: true });
  const database = await createDatabase();
  let server = await startApp({ root, database });
  onTestFinished(async () => {
    await server?.stop();
    await database.drop();
    rmSync(root, { recursive: true });
  });
  const { url } = server;
  const own = { ...stage, server };
  const owner = await newOwner(own);
  const { page, context, go, sees, addItem, connection, button } = await signedIn(own, owner);
  await eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  const devTools = await context.newCDPSession(page);
  const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  await server.stop();
  server = undefined;
  await devTools.send('Network.clearBrowserCache');
  await page.goto(`${url}/app`);
  await sees('A sketch: the full route needs a connection.');
  // By this the page knows its own version, even if a new worker takes over before it listens.
  expect(
    await page.evaluate(
      () => performance.getEntriesByType('navigation')[0].serverTiming[0].description,
    ),
  ).toBe((await page.evaluate(() => caches.keys()))[0]);
  await go('Household');
  await addItem('Made with the server down');
  await connection('Offline · 1 unsent');

  server = await startApp({ root, database, env: { PORT: new URL(url).port } });
  await page.reload();
  await connection('Online');
  expect((await owner.api.get('/items')).body.items.at(-1).title).toBe('Made with the server down');

  const change = (name, from, to) =>
    writeFileSync(join(root, name), readFileSync(join(root, name), 'utf8').replace(from, to));
  change('index.html', '<html', '<html data-version="next"');
  change('service-worker.js', /"[0-9a-f]{16}"/, '"next"');
  await page.reload();
  await button('Reload').click();
  await page.locator('html[data-version=next]').waitFor();
  await eventually(() => page.evaluate(() => caches.keys())).toEqual([
    expect.stringContaining('next'),
  ]);
});

test('`pawl serve` leads from / to the app, which hides the modules that are off', async () => {
  const database = await createDatabase();
  const server = await spawnServer({ ...database.env, PAWL_MODULES: 'household' });
  onTestFinished(async () => {
    await server.stop();
    await database.drop();
  });
  const { page, fill, button, sees } = await openProfile({ ...stage, server });
  await page.goto(server.url);
  const printed = (name) => new RegExp(`${name}: +(\\S+)`).exec(server.output())[1];
  await fill({ Email: printed('Email'), Password: 'not the password' }, page);
  await button('Sign in').click();
  await page.getByRole('alert').waitFor();
  await fill({ Password: printed('Password') }, page);
  await button('Sign in').click();
  await sees('Water the plants');
  expect(
    await page.getByRole('navigation', { name: 'Sections' }).getByRole('link').allTextContents(),
  ).toEqual(['Household', 'Admin', 'Sync']);
});
