import { afterAll, beforeAll, expect, inject, onTestFinished, vi } from 'vitest';
import { servePage } from '../../scripts/support/page.js';
import { allOf } from '../offline/harness.js';
import { openShop } from '../retail/shop.js';
import { useServer } from '../support/server.js';
import { startChromium } from './drivers/chromium.js';
import { startFirefox } from './drivers/firefox.js';
import { throwawayHome } from './drivers/home.js';
import { startWebKit } from './drivers/webkit.js';
import { openNetwork } from './network.js';

const drivers = { chromium: startChromium, firefox: startFirefox, webkit: startWebKit };
let browser = startChromium();

export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 50 });

/** Serves the page, and starts the project's browser, for all tests of a file. */
export async function useSite() {
  const site = await servePage(`export * from './test/offline-browser/app.js';`);
  afterAll(site.close);
  const home = throwawayHome();
  afterAll(home.remove);
  beforeAll(async () => {
    browser = await drivers[inject('browser') ?? 'chromium'](home);
  });
  return site;
}

/** Empty storage for one test, which fails if a page has an uncaught error. */
export async function openProfile() {
  const errors = [];
  const { context, close } = await browser.openProfile(errors);
  onTestFinished(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  return context;
}

function tabOf(page, start, { list, card, network }) {
  const run = (work, given) => page.evaluate(work, given);
  const post = (path, options) => run((given) => app.plain(client.POST(...given)), [path, options]);
  const tab = {
    page,
    run,
    post,
    reload: () => page.reload().then(start),
    /** Only in Chromium. */
    cdp: () => page.context().newCDPSession(page),
    /** Gives what thaws the tab. */
    async freeze() {
      const stalled = network.stalled();
      await run((url) => app.freezeUntilAnswered(url), `${network.url}/stall`);
      return stalled;
    },
    status: () =>
      run(() => ({ ...client.status(), storageError: client.status().storageError?.code })),
    until: (fields) => eventually(async () => expect(await tab.status()).toMatchObject(fields)),
    /** A round now, in place of the one that would follow a back-off. */
    sync: () => run(() => client.sync()),
    settled: () => tab.until({ state: 'online', pending: 0 }),
    query: (replica) => run((replica) => client.query(replica), replica),
    titles: async () => (await tab.query('items')).rows.map(({ title }) => title),
    rawStores: () => run(() => app.rawStores()),
    add: (title, more) => post('/items', { body: { listId: list.id, title, ...more } }),
    redeem: (amount) =>
      post('/cards/{cardId}/redemptions', {
        params: { path: { cardId: card.id } },
        body: { amount },
      }),
    async signIn({ token }) {
      const { data, error } = await run((token) => client.signIn({ getToken: () => token }), token);
      expect(error).toBeUndefined();
      return data;
    },
  };
  return tab;
}

/** Gives the function that makes a tenant and a browser whose first tab is signed in, and leads. */
export async function useBrowser() {
  const site = await useSite();
  const server = useServer({ env: { PAWL_CORS_ORIGINS: site.origin } });
  const replicas = ['lists', 'items', 'customers', 'sales', 'cards'];

  return async ({ build, before } = {}) => {
    const owner = await server.tenant();
    const shop = await openShop(owner);
    const list = await owner.create('/lists', { name: 'Groceries' });
    const card = await shop.issue(1_000_000);
    const context = await openProfile();
    const network = await openNetwork(server.url);
    async function openTab(build) {
      const page = await context.newPage();
      await page.goto(site.origin);
      await before?.(page);
      const start = () =>
        page.evaluate((given) => app.start(...given), [network.url, { replicas, ...build }]);
      await start();
      return tabOf(page, start, { list, card, network });
    }
    const tab = await openTab(build);
    const { deviceId } = await tab.signIn(owner);
    await tab.until({ state: 'online', leader: true });
    return {
      ...{ owner, shop, list, card, network, tab, openTab, deviceId, origin: site.origin },
      titles: async () => (await allOf(owner, '/items')).map(({ title }) => title),
      /** The ids of the records that an operation has changed, in the server's order. */
      async trailOf(operation) {
        const text = `select record_id from pawl.trail where tenant_id = $1::uuid and operation = $2 order by id`;
        return (await server.sql(text, owner.tenantId, operation)).map((row) => row.record_id);
      },
      async goOffline() {
        network.online = false;
        expect(await tab.sync()).toBe(false);
      },
    };
  };
}
