import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/support/browser.js';
import { bundle } from '../../scripts/support/page.js';
import { writeGenerated } from '../../src/cli/contract/write-generated.js';
import { startServer } from '../support/server.js';

/** Without its package.json, so that `pawl/…` means this checkout. */
async function copyExample() {
  mkdirSync('.pawl', { recursive: true });
  const folder = mkdtempSync(resolve('.pawl/inspections-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const filter = (path) => !/(package\.json|node_modules|generated)$/.test(path);
  cpSync('examples/inspections', folder, { recursive: true, filter });
  await writeGenerated(join(folder, 'api/openapi.yaml'), join(folder, 'api/generated'), {});
  const recorded = (root) => readFileSync(join(root, 'api/offline-inputs.json'), 'utf8');
  expect(recorded(folder)).toBe(recorded('examples/inspections'));
  return folder;
}

async function serveExample(folder) {
  const site = createServer().listen(0, '127.0.0.1');
  await once(site, 'listening');
  onTestFinished(() => site.close().closeAllConnections());
  const origin = `http://127.0.0.1:${site.address().port}`;
  const { default: api } = await import(join(folder, 'api/index.ts'));
  const server = await startServer({ api, env: { PAWL_CORS_ORIGINS: origin } });
  onTestFinished(server.stop);
  const script = await bundle(`import ${JSON.stringify(join(folder, 'page/main.ts'))};`);
  const html = readFileSync(join(folder, 'page/index.html'), 'utf8');
  site.on('request', ({ url }, response) => {
    const isScript = url === '/main.js';
    response
      .setHeader('content-security-policy', "script-src 'self'")
      .setHeader('content-type', isScript ? 'text/javascript' : 'text/html')
      .end(isScript ? script : html.replace('http://127.0.0.1:3000', server.url));
  });
  return { server, origin };
}

test('the inspections form works offline, shows bad input at once and settles a conflict', async () => {
  const { server, origin } = await serveExample(await copyExample());
  const owner = await server.tenant();
  const region = await owner.create('/regions', { name: 'North' });
  const site = await owner.create('/sites', { regionId: region.id, name: 'Depot' });
  const questions = [{ key: 'exit', text: 'Is the exit clear?' }];
  const fields = { siteId: site.id, title: 'Fire safety', dueOn: '2030-03-01', questions };
  const seen = await owner.create('/inspections', fields);
  const login = { email: 'inspector@example.com', password: 'a long enough password' };
  await owner.create('/users', { ...login, role: 'admin' });

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const sees = (text) => page.getByText(text).waitFor();
  await page.goto(origin);
  await page.getByLabel('Email').fill(login.email);
  await page.getByLabel('Password').fill(login.password);
  await click('Sign in');
  await click('Fire safety');

  // The colleague's title arrives while the form is open.
  await owner.patch(`/inspections/${seen.id}`, { title: 'Alarms', seen });
  await sees('Alarms');
  await page.context().setOffline(true);
  await click('pass');
  await page.getByLabel('Title').fill('');
  await sees('/title must not be empty.');
  await page.getByLabel('Title').fill('Exits');
  await click('Save');
  await sees('2 unsent');

  await page.context().setOffline(false);
  await sees('You wrote “Exits”, they wrote “Alarms”.');
  await click('Keep mine');
  await expect
    .poll(async () => (await owner.get(`/inspections/${seen.id}`)).body, { timeout: 20_000 })
    .toMatchObject({ title: 'Exits', questions: [{ answer: { result: 'pass' } }] });
});
