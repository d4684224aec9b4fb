import { expect, test } from 'vitest';
import { foldText } from '../../src/protocol/index.js';
import { useServer } from '../support/server.js';
import { expectSpecimensToAgree, store } from './specimens/agreement.js';
import { specimensApi } from './specimens/api.js';
import { fromRest, pagesOf, urlOf } from './support.js';

const server = useServer({ api: specimensApi });
const shelfId = '01900000-0000-7000-8000-00000000000a';

async function listOf(rows) {
  const user = await server.tenant();
  await store(server, user, rows);
  return async (query, field = 'name') =>
    (await pagesOf(fromRest(user, '/specimens'), { limit: 3, ...query })).flatMap(({ items }) =>
      items.map((item) => item[field]),
    );
}

const named = (names) => names.map((name) => ({ name }));

test('REST and an offline device give the same pages, for columns of every type', () =>
  expectSpecimensToAgree(server, 80));

test('text sorts without regard to case and accents, and then by code point', async () => {
  const names = 'Äpfel apple Banana Émile end Øl Strasse Straßen zoo арбуз Яблоко ｚ 😀'.split(' ');
  const list = await listOf(named(names.toReversed()));
  expect(await list({ sort: 'name' })).toEqual(names);
  expect(await list({ sort: '-name', 'name.gte': 'B', 'name.lt': 'f' })).toEqual([
    'end',
    'Émile',
    'Banana',
  ]);
});

test('the database folds each character as a device does', async () => {
  const points = Array.from({ length: 0x2200 }, (_, at) => String.fromCodePoint(at + 1));
  const texts = [...points, '𐐀', 'É😀'.repeat(150), 'A'.repeat(300), `${'\u0301'.repeat(201)}a`];
  const rows = await server.sql(
    `select encode(pawl.sort_key(text), 'hex') as key from json_array_elements_text($1::json) as text`,
    JSON.stringify(texts),
  );
  expect(rows.map(({ key }) => Buffer.from(key, 'hex').toString())).toEqual(texts.map(foldText));
});

test('a search finds a literal part, in any letter case', async () => {
  const list = await listOf(named(['100%', 'a_b', 'axb', 'a\\b', 'a.*', 'ÉCLAIR', 'ΟΔΟΣ', '𐐀']));
  const found = {
    '%': '100%',
    a_b: 'a_b',
    '\\': 'a\\b',
    '.*': 'a.*',
    écl: 'ÉCLAIR',
    ος: 'ΟΔΟΣ',
    𐐨: '𐐀',
  };
  for (const [q, name] of Object.entries(found)) expect(await list({ q })).toEqual([name]);
});

test('numbers sort by value, enums as the contract lists them, and nulls last both ways', async () => {
  const list = await listOf([
    { name: 'a', price: '10', urgency: 'high' },
    { name: 'b', price: null, urgency: null },
    { name: 'c', price: '9', urgency: 'low' },
    { name: 'd', price: '-1', urgency: 'medium' },
  ]);
  const order = async (query) => (await list(query)).join('');
  expect(await order({ sort: 'price' })).toBe('dcab');
  expect(await order({ sort: '-price' })).toBe('acdb');
  expect(await order({ sort: 'urgency' })).toBe('cdab');
  expect(await order({ 'urgency.gte': 'medium' })).toBe('da');
});

test('a total counts only what the caller sees, within the list’s own condition', async () => {
  const [user, stranger] = [await server.tenant(), await server.tenant()];
  const colleague = await user.colleague();
  await store(server, stranger, [{ name: 'foreign', shelfId }]);
  await store(server, user, [
    { name: 'b', shelfId },
    { name: 'a', shelfId, legs: 6 },
    { name: 'private', shelfId, ownerId: colleague.userId },
    { name: 'elsewhere' },
  ]);
  const shelf = fromRest(user, `/shelves/${shelfId}/specimens`);
  expect(await shelf({ total: true, sort: 'name', limit: 1 })).toMatchObject({
    items: [{ name: 'a' }],
    total: 2,
  });
  expect(await shelf({ total: true, legs: 0 })).toMatchObject({ total: 1 });
  expect(await shelf({ total: false })).not.toHaveProperty('total');
  const search = { q: 'private', total: true };
  expect(await fromRest(user, '/specimens')(search)).toMatchObject({ total: 0 });
  expect(await fromRest(colleague, '/specimens')(search)).toMatchObject({ total: 1 });
});

test.each(['name', '-legs,label', 'label,-name', ''])(
  'paging by "%s" repeats and skips no row that the writes between its pages left alone',
  async (sort) => {
    const user = await server.tenant();
    const rows = (count, secret) =>
      Array.from({ length: count }, (_, n) => {
        return { name: `n${n % 7}`, legs: n % 3, label: n % 4 ? `l${n % 5}` : null, secret };
      });
    await store(server, user, [...rows(20, 'moves'), ...rows(40, 'stays'), ...rows(20, 'moves')]);
    const read = fromRest(user, '/specimens');
    const staying = await server.sql(
      `select id from specimens where tenant_id = $1 and secret = 'stays'`,
      user.tenantId,
    );
    const stays = (id) => staying.some((row) => row.id === id);
    const before = (await read({ sort, limit: 100 })).items.map(({ id }) => id).filter(stays);
    const pages = await pagesOf(
      async (query) => {
        const page = await read(query);
        // The row that the cursor was made from goes too, unless it stays. The last page may be empty.
        await server.sql(
          `delete from specimens where secret = 'moves' and id = $1`,
          page.items.at(-1)?.id ?? null,
        );
        await server.sql(
          `update specimens set name = 'n' || floor(random() * 7), legs = floor(random() * 3)
            where tenant_id = $1 and secret = 'moves'`,
          user.tenantId,
        );
        await store(server, user, rows(2, 'moves'));
        return page;
      },
      { sort, limit: 9 },
    );
    const seen = pages.flatMap(({ items }) => items.map(({ id }) => id));
    expect([before.length, seen.filter(stays)]).toEqual([40, before]);
  },
);

test('a bad parameter is a 422 that names it and says why', async () => {
  const user = await server.tenant();
  await store(server, user, named(['a', 'b']));
  const read = fromRest(user, '/specimens');
  const { nextCursor: cursor } = await read({ sort: 'name', limit: 1 });
  const forged = (text) => Buffer.from(text).toString('base64url');
  const cases = [
    [{ cursor, sort: '-name' }, '/cursor', /another sort/],
    [{ cursor }, '/cursor', /another sort/],
    [{ cursor: forged('k1'), sort: 'name' }, '/cursor', /another sort/],
    [{ cursor: '!' }, '/cursor', /not one that this list gave/],
    [{ cursor: forged('k1["legs","x"]'), sort: 'legs' }, '/cursor', /not one/],
    [{ cursor: forged('k1["name","\\u0000"]'), sort: 'name' }, '/cursor', /not one/],
    [{ cursor: forged('k1["name"]'), sort: 'name' }, '/cursor', /not one/],
    [{ sort: 'secret' }, '/sort', /out of shelfId, name/],
    [{ sort: 'name,-name' }, '/sort', /twice/],
    [{ sort: 'name,legs,price,alive,code' }, '/sort', /at most 4/],
    [{ secret: 'x' }, '/secret', /not a known/],
    [{ q: 'a\0' }, '/q', /NUL/],
    [{ q: 'x'.repeat(201) }, '/q', /at most 200/],
    [{ name: '\0' }, '/name', /NUL/],
    [{ shelfId: [shelfId, 'x'] }, '/shelfId', /UUID/],
    [{ legs: Array(101).fill(1) }, '/legs', /at most 100/],
    [{ 'legs.gt': [1, 2] }, '/legs.gt', /only once/],
    [{ 'legs.gt': '1e30' }, '/legs.gt', /whole number/],
    [{ 'price.lt': 'NaN' }, '/price.lt', /decimal/],
    [{ urgency: 'none' }, '/urgency', /one of low, medium, high/],
    [{ foundOn: '2027-02-30' }, '/foundOn', /a date/],
    [{ 'seenAt.gt': '2027-03-01T10:00:00 01:00' }, '/seenAt.gt', /%2B/],
    [{ 'seenAt.gt': '0001-01-01T00:00:00+01:00' }, '/seenAt.gt', /RFC 3339/],
    [{ total: 'yes' }, '/total', /true or false/],
  ];
  for (const [query, pointer, detail] of cases) {
    const { status, body } = await user.get(urlOf('/specimens', query));
    expect([query, status, body.errors]).toEqual([
      query,
      422,
      [{ pointer, detail: expect.stringMatching(detail) }],
    ]);
  }
});
