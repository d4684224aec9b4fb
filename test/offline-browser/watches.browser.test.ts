import { afterAll, expect, test } from 'vitest';
import { servePage } from '../../scripts/support/page.js';
import { createTrip } from '../offline/harness.js';
import { signInAgain, useServer } from '../support/server.js';
import { eventually, openProfile } from './browser.js';

const site = await servePage(`export { createClient } from 'pawl/client';`);
afterAll(site.close);
let streams = 0;
const server = useServer({
  env: { PAWL_CORS_ORIGINS: site.origin },
  extend: (app) =>
    app.server.on('request', ({ method, url }, response) => {
      if (method !== 'GET' || url !== '/sync/events') return;
      streams++;
      response.on('close', () => streams--);
    }),
});

/** A tab whose online client watches a trip. */
async function watchingTab(context, { token }, tripId) {
  const page = await context.newPage();
  await page.goto(site.origin);
  await page.evaluate(
    ([baseUrl, token, tripId]) => {
      Object.assign(window, {
        token,
        api: app.createClient({ baseUrl, token: () => window.token }),
      });
      window.watch = (tripId) =>
        api.watch('/trips/{tripId}', {
          params: { path: { tripId } },
          onRecord: ({ title }) => Object.assign(document, { title }),
        });
      watch(tripId);
    },
    [server.url, token, tripId],
  );
  return page;
}

const expectTitles = (tabs, title) =>
  eventually(async () =>
    expect(await Promise.all(tabs.map((tab) => tab.title()))).toEqual(tabs.map(() => title)),
  );

test('seven tabs with a watch share one stream, which another takes over when its tab closes', async () => {
  const [context, owner] = [await openProfile(), await server.tenant()];
  const { id } = await createTrip(owner);
  const tabs = [];
  while (tabs.length < 7) tabs.push(await watchingTab(context, owner, id));
  await expectTitles(tabs, 'Coast');
  await owner.patch(`/trips/${id}`, { title: 'Hills' }, { version: 1 });
  await expectTitles(tabs, 'Hills');
  await eventually(() => expect(streams).toBe(1));

  await tabs.shift().close();
  await owner.patch(`/trips/${id}`, { title: 'Lakes' }, { version: 2 });
  await expectTitles(tabs, 'Lakes');

  // A tab that turns to another user needs that user's events.
  const other = await server.tenant();
  const trip = await createTrip(other);
  await tabs[1].evaluate(
    ([token, id]) => void Object.assign(window, { token }).watch(id),
    [other.token, trip.id],
  );
  await eventually(() => expect(streams).toBe(2));
  await other.patch(`/trips/${trip.id}`, { title: 'Dunes' }, { version: 1 });
  await expectTitles([tabs[1]], 'Dunes');
});

test('seven tabs with tokens of their own keep three streams, and the others poll', async () => {
  const [context, owner] = [await openProfile(), await server.tenant()];
  const { id } = await createTrip(owner);
  const tabs = [];
  while (tabs.length < 7)
    tabs.push(await watchingTab(context, await signInAgain(server, owner), id));
  await expectTitles(tabs, 'Coast');
  await owner.patch(`/trips/${id}`, { title: 'Hills' }, { version: 1 });
  await expectTitles(tabs, 'Hills');
  await eventually(() => expect(streams).toBe(3));
});
