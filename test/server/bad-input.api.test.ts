import { v7 } from 'uuid';
import { beforeAll, expect, test } from 'vitest';
import { useServer } from '../support/server.js';

const server = useServer();
const route = [
  { lat: 48, lon: -4 },
  { lat: 48, lon: -2 },
];
let owner, trip;

beforeAll(async () => {
  owner = await server.tenant();
  trip = await owner.create('/trips', { title: 'Unchanged', route });
});

const edit = (body, options) => owner.patch(`/trips/${trip.id}`, body, { version: 1, ...options });
const create = (fields) => owner.post('/trips', { title: 'New', route, ...fields });

const nested = (depth) => `{"title":${'['.repeat(depth)}${']'.repeat(depth)}}`;

test.each([
  ['cut-off JSON', () => edit('{"title": "a'), 400, 'malformed_json'],
  [
    'bytes that are not UTF-8',
    () => edit(Buffer.from('{"title":"caf\xe9"}', 'latin1')),
    400,
    'malformed_json',
  ],
  ['no body', () => edit(), 422, 'validation_failed', ''],
  ['null as the body', () => edit('null'), 422, 'validation_failed', ''],
  ['an array as text', () => edit(nested(63)), 422, 'validation_failed', '/title'],
  ['nesting past the limit', () => edit(nested(64)), 413, 'body_too_large'],
  ['a NUL in text', () => edit({ title: 'a\0b' }), 422, 'validation_failed', '/title'],
  ['half a surrogate pair', () => edit({ title: 'a\ud800' }), 422, 'validation_failed', '/title'],
  ['an unknown field', () => edit({ 'a/b': 1 }), 422, 'validation_failed', '/a~1b'],
  ['__proto__', () => edit('{"__proto__":{"title":"x"}}'), 422, 'validation_failed', '/__proto__'],
  [
    'a number as text',
    () => edit({ maxDistancePerDay: '90' }),
    422,
    'validation_failed',
    '/maxDistancePerDay',
  ],
  [
    'a number past any double',
    () => edit('{"maxDistancePerDay":1e999}'),
    422,
    'validation_failed',
    '/maxDistancePerDay',
  ],
  [
    'a latitude out of range',
    () => create({ route: [route[0], { lat: 91, lon: 0 }] }),
    422,
    'validation_failed',
    '/route/1/lat',
  ],
  [
    'null for a number',
    () => create({ route: [route[0], { lat: null, lon: 0 }] }),
    422,
    'validation_failed',
    '/route/1/lat',
  ],
  [
    'a day that does not exist',
    () => edit({ startDate: '2027-02-30' }),
    422,
    'validation_failed',
    '/startDate',
  ],
  ['the year 0', () => edit({ startDate: '0000-01-01' }), 422, 'date_out_of_range'],
  ['a bad id in the body', () => create({ id: 'trip-1' }), 422, 'invalid_id', '/id'],
  ['a bad id in the path', () => owner.delete("/trips/1'--"), 404, 'not_found'],
  ['a NUL in the path', () => owner.delete('/trips/%00'), 404, 'not_found'],
  ['a very long id', () => owner.delete(`/trips/${'a'.repeat(500)}`), 404, 'not_found'],
  ['broken percent-encoding', () => owner.get('/trips/%E0%A4%A'), 400, 'bad_request'],
  [
    'an unknown stage',
    () => owner.delete(`/trips/${trip.id}/stages/${v7()}`, { version: 1 }),
    404,
    'not_found',
  ],
  [
    'a page size out of range',
    () => owner.get('/trips?limit=0'),
    422,
    'validation_failed',
    '/limit',
  ],
  ['a mistyped parameter', () => owner.get('/trips?limt=5'), 422, 'validation_failed', '/limt'],
  ['a made-up cursor', () => owner.get('/trips?cursor=abc'), 422, 'validation_failed', '/cursor'],
  ['an oversized body', () => edit({ title: 'a'.repeat(1_100_000) }), 413, 'body_too_large'],
  [
    'a form',
    () => edit('title=a', { type: 'application/x-www-form-urlencoded' }),
    415,
    'unsupported_media_type',
  ],
  ['a path that does not exist', () => owner.post('/nothing', '{'), 404, 'not_found'],
])('%s gets a problem and changes nothing', async (_, send, status, code, pointer) => {
  const { body, headers } = await send();
  expect(body).toMatchObject({
    status,
    code,
    ...(pointer !== undefined && { errors: [{ pointer }] }),
  });
  expect(headers['content-type']).toContain('application/problem+json');
  expect((await owner.get('/trips')).body.items).toEqual([trip]);
});

test('a 422 lists each bad field', async () => {
  const { body } = await edit({ title: 7, fatigueFactor: -1, colour: 'red' });
  expect(body.errors.map(({ pointer }) => pointer).sort()).toEqual([
    '/colour',
    '/fatigueFactor',
    '/title',
  ]);
});

test('a merge patch as an editor saves it is accepted', async () => {
  const { id } = await owner.create('/trips', { title: 'Other', route });
  const saved = Buffer.from('\ufeff{\r\n  "title": "Côte d’Émeraude"\r\n}\r\n');
  const { body } = await owner.patch(`/trips/${id}`, saved, {
    version: 1,
    type: 'application/merge-patch+json; charset=UTF-8',
  });
  expect(body.title).toBe('Côte d’Émeraude');
  await owner.delete(`/trips/${id}`);
});
