import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/support/browser.js';
import { useServer } from '../support/server.js';

/** An empty page on another origin. */
async function serveOrigin() {
  const site = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end('<title>App</title>'),
  );
  await new Promise((resolve) => site.listen(0, '127.0.0.1', resolve));
  return { site, origin: `http://127.0.0.1:${site.address().port}` };
}

const [allowed, other] = [await serveOrigin(), await serveOrigin()];
const server = useServer({ env: { PAWL_CORS_ORIGINS: allowed.origin } });
let browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(async () => {
  await browser.close();
  for (const { site } of [allowed, other]) site.close();
});

async function openPage(url) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const origins = new Set();
  page.on(
    'request',
    (request) => request.url().startsWith('http') && origins.add(new URL(request.url()).origin),
  );
  await page.goto(url);
  return { page, origins };
}

test('a page on a second origin reads the headers and sends guarded edits', async () => {
  const { token } = await server.tenant();
  const { page } = await openPage(allowed.origin);
  const seen = await page.evaluate(
    async ([base, token]) => {
      const call = (method, path, body, headers) =>
        fetch(base + path, {
          method,
          body: JSON.stringify(body),
          headers: {
            authorization: `Bearer ${token}`,
            'content-type': 'application/json',
            ...headers,
          },
        });
      const created = await call('POST', '/trips', {
        title: 'Trip',
        route: [
          { lat: 48, lon: -4 },
          { lat: 48, lon: -1 },
        ],
      });
      const [path, tag] = [created.headers.get('location'), created.headers.get('etag')];
      const edited = await call('PATCH', path, { title: 'Edited' }, { 'if-match': tag });
      const stagePath = `${path}/stages/${(await edited.json()).stages[0].id}`;
      const stale = await call('DELETE', stagePath, undefined, { 'if-match': tag });
      const deleted = await call('DELETE', stagePath, undefined, {
        'if-match': edited.headers.get('etag'),
      });
      const guess = () =>
        call('POST', '/sessions', { email: 'nobody@example.com', password: 'guess' });
      const throttled = (await Promise.all(Array.from({ length: 11 }, guess))).find(
        ({ status }) => status === 429,
      );
      const stream = await call('GET', `${path}/events`);
      await stream.body.cancel();
      return [
        edited.status,
        stale.status,
        deleted.headers.get('etag'),
        Number(throttled.headers.get('retry-after')) > 0,
        stream.status,
      ];
    },
    [server.url, token],
  );
  expect(seen).toEqual([200, 412, '"3"', true, 200]);
});

test('a page on an origin that is not named reads nothing', async () => {
  const { page } = await openPage(other.origin);
  expect(
    await page.evaluate(
      (url) =>
        fetch(url).then(
          () => 'read',
          () => 'blocked',
        ),
      `${server.url}/health`,
    ),
  ).toBe('blocked');
});

test('Swagger UI needs no other host, and makes a guarded edit after Authorize', async () => {
  const owner = await server.tenant();
  await owner.post('/sample-data');
  const { page, origins } = await openPage(`${server.url}/docs`);
  await page.getByRole('button', { name: 'Authorize', exact: true }).click();
  await page.locator('.auth-container input').fill(owner.token);
  await page.getByRole('button', { name: 'Apply credentials' }).click();
  await page.getByRole('button', { name: 'Close', exact: true }).last().click();
  expect(await page.locator('.opblock').count()).toBe(server.kernel.endpoints.length);
  const operation = page.locator('[id$="-updateTrip"]');
  await operation.locator('.opblock-summary-control').click();
  expect(await operation.getByPlaceholder('If-Match').inputValue()).toBe('"1"');
  const status = () =>
    operation.locator('.live-responses-table .response .response-col_status').textContent();
  for (const expected of ['200', '412']) {
    await operation.getByRole('button', { name: 'Execute' }).click();
    await expect.poll(status, { timeout: 10_000 }).toContain(expected);
  }
  expect([...origins]).toEqual([server.url]);
});
