import * as fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { clientTableOf } from '../../src/cli/contract/client-table.js';
import { startDevice } from '../../src/testing/device.js';

/** The table that `pawl generate` writes for the offline client. */
export const tableOf = (contract) =>
  new Function('check', `return ${clientTableOf(contract).split('Contract<Api> = ')[1]}`)();

export async function deviceOf(server, user, contract, options = {}) {
  const device = await startDevice({ baseUrl: server.url, contract }, user.token, options);
  onTestFinished(() => device.close());
  return device;
}

/** Pieces that collations, case rules and patterns treat in different ways. */
const pieces = [
  ...'aAbBzZeEsSkKiI19 -_%\\.*[(^$|"\',{}\n',
  ...'éÉäÄßẞøØİıſ\u212aǅǆσςΣяЯйЙёЁ中\u0301\ue000\ufffd😀𐐀𐐨',
  'ss',
  'e\u0301',
  'x'.repeat(198),
];

export const texts = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 })
  .map((parts) =>
    parts
      .join('')
      .slice(0, 200 + 2 * parts.length)
      .toWellFormed(),
  );

export const orNull = (values) => fc.option(values, { freq: 4 });

export const urlOf = (path, query) =>
  `${path}?${new URLSearchParams(
    Object.entries(query).flatMap(([name, values]) => [values].flat().map((one) => [name, one])),
  )}`;

/** Random queries of a list. `values` has an arbitrary for each field that it filters by. */
export function queries({ filters, sorts, types }, values) {
  const filter = fc.constantFrom(...filters).chain((field) => {
    const { any, nullable } = values[field];
    const ranges = ['id', 'boolean'].includes(types[field]) ? [] : ['gt', 'gte', 'lt', 'lte'];
    return fc.oneof(
      fc.tuple(fc.constant(field), fc.oneof(any, fc.array(any, { minLength: 2, maxLength: 6 }))),
      ...ranges.map((operator) => fc.tuple(fc.constant(`${field}.${operator}`), any)),
      ...(nullable ? [fc.tuple(fc.constant(`${field}.null`), fc.boolean())] : []),
    );
  });
  const sort = fc
    .uniqueArray(fc.tuple(fc.constantFrom('', '-'), fc.constantFrom(...sorts)), {
      maxLength: 3,
      selector: ([, field]) => field,
    })
    .map((keys) => keys.map((key) => key.join('')).join());
  const search = fc.oneof(
    { weight: 3, arbitrary: fc.constant('') },
    { weight: 1, arbitrary: fc.constantFrom(...pieces) },
  );
  return fc
    .tuple(fc.array(filter, { maxLength: 2 }), sort, search, fc.integer({ min: 7, max: 40 }))
    .map(([filters, sort, q, limit]) => ({ ...Object.fromEntries(filters), sort, q, limit }));
}

export const fromRest = (user, path) => async (query) => {
  const { status, body } = await user.get(urlOf(path, query));
  expect(status, JSON.stringify(body)).toBe(200);
  return body;
};

export const fromDevice = (device, path) => async (query) => {
  const { data, error, asOf } = await device.GET(path, { params: { query } });
  expect([error, asOf]).toEqual([undefined, expect.any(String)]);
  return data;
};

export async function pagesOf(read, query) {
  const pages = [await read({ ...query, total: true })];
  while (pages.at(-1).nextCursor)
    pages.push(await read({ ...query, cursor: pages.at(-1).nextCursor }));
  return pages;
}

/** Checks that REST and a device without a network give the same pages, cursors and totals. */
export async function expectAgreement({ user, device, path, queries, numRuns }) {
  device.goOffline();
  const reached = { empty: 0, paged: 0, found: 0 };
  await fc.assert(
    fc.asyncProperty(queries, async (query) => {
      const pages = await pagesOf(fromRest(user, path), query);
      expect(await pagesOf(fromDevice(device, path), query)).toEqual(pages);
      const items = pages.flatMap((page) => page.items);
      expect(new Set(items.map(({ id }) => id)).size).toBe(pages[0].total);
      const { limit, ...unpaged } = query;
      expect((await fromDevice(device, path)(unpaged)).items).toEqual(items);
      if (items.length === 0) reached.empty++;
      if (pages.length > 1 && query.sort) reached.paged++;
      if (items.length > 0 && query.q) reached.found++;
    }),
    { seed: 1, numRuns: Number(process.env.LIST_RUNS ?? numRuns) },
  );
  expect(Math.min(...Object.values(reached)), JSON.stringify(reached)).toBeGreaterThan(0);
}
