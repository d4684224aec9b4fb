import { Ajv2020 } from 'ajv/dist/2020.js';
import { v7 } from 'uuid';
import { beforeAll, describe, expect, test } from 'vitest';
import { clientTableOf } from '../../src/cli/contract/client-table.js';
import { plainEffect } from '../../src/client/offline/replicas/effects.js';
import { bindEndpoints } from '../../src/server/contract/endpoints.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import { toolFor } from '../../src/server/http/mcp/tools.js';
import { useServer } from '../support/server.js';
import { petsApi, petsContract } from './pets/api.js';

const origin = 'https://app.example';
const server = useServer({
  api: petsApi,
  env: { PAWL_LOG_LEVEL: 'silent', PAWL_CORS_ORIGINS: origin },
});
let owner;
beforeAll(async () => {
  owner = await server.tenant();
});

async function call(method, path, body, headers = {}) {
  const isJson = body?.constructor === Object;
  const response = await fetch(server.url + path, {
    method,
    redirect: 'manual',
    headers: {
      authorization: `Bearer ${owner.token}`,
      ...(isJson && { 'content-type': 'application/json' }),
      ...headers,
    },
    body: isJson ? JSON.stringify(body) : body,
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  const type = response.headers.get('content-type');
  const json = bytes.length > 0 && /[/+]json/.test(type) ? JSON.parse(bytes) : undefined;
  return { status: response.status, headers: response.headers, type, bytes, json };
}

const asJson = { 'content-type': 'application/json' };
const addPet = async (fields) =>
  (await call('POST', '/pets', { pin: 'secret-pin', ...fields })).json;
const pointers = ({ json }) => json.errors?.map(({ pointer }) => pointer);

describe('one schema for both directions', () => {
  test('a writeOnly field is stored, and is in no answer, list, replica, trail or export', async () => {
    const details = { doorCode: 'secret-door', litter: [{ chip: 1, doorCode: 'secret-deep' }] };
    const pet = await addPet({ name: 'Rex', details });
    const [stored] = await server.sql('select pin, details from pets where id = $1', pet.id);
    expect(stored).toEqual({ pin: 'secret-pin', details });
    expect(pet.details).toEqual({ litter: [{ chip: 1 }] });
    for (const path of [
      `/pets/${pet.id}`,
      '/pets',
      '/sync/replicas/pets',
      `/trail/pets/${pet.id}`,
      `/users/${owner.userId}/export`,
    ]) {
      const text = String((await call(path.endsWith('export') ? 'POST' : 'GET', path)).bytes);
      expect(text).toContain('Rex');
      expect(text).not.toContain('secret');
    }
  });

  test("the audit log shows that a writeOnly field changed, and not a deleted record's value", async () => {
    const { id } = await addPet({ name: 'Gone' });
    await call('DELETE', `/pets/${id}`);
    const [deletion] = (await call('GET', `/audit?recordId=${id}`)).json.items;
    expect(deletion.changes).toContainEqual({ field: 'name', from: 'Gone', to: null });
    expect(deletion.changes).toContainEqual({ field: 'pin', from: null, to: null });
  });

  test('the review item of a refused write has no writeOnly field', async () => {
    const device = await owner.device();
    const body = { name: 'Lost', pin: 'secret', details: [{ doorCode: 'secret' }] };
    await device.push({ operationId: 'retiredOperation', body });
    const { items } = (await call('GET', '/review-items')).json;
    expect(items.map(({ data }) => data.body)).toEqual([{ name: 'Lost', details: [{}] }]);
  });

  test("a device's own view has no writeOnly field either", async () => {
    const table = /contract: Contract<Api> = (.*);/s.exec(clientTableOf(await petsContract()))[1];
    const { operations } = new Function('check', `return ${table}`)();
    const rows = new Map();
    const local = { get: (_, id) => rows.get(id), put: (_, row) => rows.set(row.id, row) };
    const body = { name: 'Rex', pin: 'secret', details: { chip: 1, doorCode: 'secret' } };
    for (const operation of [operations.addPet, operations.updatePet]) {
      plainEffect(operation, { params: { 'pet-id': 'a' }, body, newId: 'a' }, local);
      expect(rows.get('a')).toMatchObject({ name: 'Rex', details: { chip: 1 } });
      expect(JSON.stringify(rows.get('a'))).not.toMatch(/pin|secret/);
    }
  });

  test('an agent gets a whole schema for a body that refers to itself', async () => {
    const { inputSchema } = toolFor(
      server.kernel.endpoints.find(({ id }) => id === 'updatePet'),
    ).definition;
    const fits = new Ajv2020({ strict: false, validateFormats: false }).compile(inputSchema);
    const withChip = (chip) => ({
      'pet-id': v7(),
      body: { details: { litter: [{ litter: [{ chip }] }] } },
    });
    expect([fits(withChip(1)), fits(withChip('one'))]).toEqual([true, false]);
  });

  test('a readOnly field is not required, and never reaches the handler', async () => {
    const pet = await addPet({ createdAt: '2001-01-01T00:00:00Z' });
    expect(pet.createdAt).toMatch(/^20[2-9]/);
    expect((await call('PUT', `/pets/${pet.id}`, { ...pet, createdAt: 5 })).json).toEqual(pet);
    expect(pointers(await call('POST', '/pets', {}))).toEqual(['/pin']);
  });

  test('a default applies to a create, and never to a patch, by REST or in a push', async () => {
    const { id, status } = await addPet();
    expect(status).toBe('available');
    expect((await call('POST', `/pets/${id}:adopt`)).json.status).toBe('sold');
    const mergePatch = { 'content-type': 'application/merge-patch+json' };
    const patched = await call('PATCH', `/pets/${id}`, { name: 'A' }, mergePatch);
    expect(patched.json).toMatchObject({ name: 'A', status: 'sold' });
    const device = await owner.device();
    const body = { name: 'B', createdAt: 'ignored' };
    await device.push({ operationId: 'updatePet', params: { 'pet-id': id }, body });
    expect((await call('GET', `/pets/${id}`)).json).toMatchObject({ name: 'B', status: 'sold' });
  });

  test('null, a price and a free-form object come back as they were sent', async () => {
    expect((await addPet({ details: null })).details).toBeNull();
    const details = { price: 19.99, extra: { any: [{ thing: 6.02e23 }] } };
    expect((await addPet({ details })).details).toEqual(details);
  });

  test('x-ref holds inside a union and a schema that refers to itself', async () => {
    const litter = [{ friendId: (await addPet()).id }, { litter: [{ friendId: v7() }] }];
    expect(await addPet({ details: { litter } })).toMatchObject({
      code: 'unknown_reference',
      errors: [{ pointer: '/details/litter/1/litter/0/friendId' }],
    });
  });
});

describe('an integer that JavaScript cannot hold', () => {
  const big = '9007199254740993';

  test.each([
    [`{"chip":${big}}`, '/details/chip'],
    [`{"chip":-${big}}`, '/details/chip'],
    [`{"chip":${big}.0}`, '/details/chip'],
    [`{"price":${big}}`, '/details/price'],
    [`{"extra":{"a":[${big}]}}`, '/details/extra'],
    [`{"unlisted":${big}}`, '/details'],
  ])('is refused in the body %s', async (details, pointer) => {
    const answer = await call('POST', '/pets', `{"pin":"${big}","details":${details}}`, asJson);
    expect(pointers(answer)).toContain(pointer);
    expect(pointers(answer)).not.toContain('/pin');
  });

  test('is refused in a query, a header and a path', async () => {
    const search = (query, store = '1') =>
      call('GET', `/search?${query}`, undefined, { 'x-store': store });
    expect(pointers(await search(`ids=${big}&weight=${big}`))).toEqual(['/ids/0', '/weight']);
    expect(pointers(await search('', big))).toEqual(['/X-Store']);
    expect((await call('PUT', `/orders/${big}/lines/1.csv`)).status).toBe(404);
    expect((await call('PUT', '/orders/9007199254740991/lines/1,2.tar.gz')).json).toEqual({
      orderId: 9007199254740991,
      line: [1, 2],
      format: 'tar.gz',
    });
  });

  test('refuses its own mutation in a push, and no other', async () => {
    const device = await owner.device();
    const create = (extra) => ({ operationId: 'addPet', body: { pin: '', details: { extra } } });
    const line = (orderId) => ({
      operationId: 'putLine',
      params: { orderId, line: [1], format: 'a' },
    });
    const mutations = [create({ a: 'BIG' }), line('BIG'), line(big), line(7), create({ a: big })];
    const body = JSON.stringify({ mutations: mutations.map(device.queue) });
    const { results } = (await device.post('/sync/push', body.replaceAll('"BIG"', big))).body;
    expect(results.map(({ problem }) => problem?.code)).toEqual([
      ...Array(3).fill('validation_failed'),
      undefined,
      undefined,
    ]);
  });
});

describe('parameters', () => {
  const search = (query, headers) =>
    call('GET', `/search?${query}`, undefined, { 'x-store': '7', ...headers });

  test.each([
    ['status=a,b&status=c', { status: ['a,b', 'c'] }],
    ['tags=a,b', { tags: ['a', 'b'] }],
    ['tags=a&tags=b', { tags: ['a', 'b'] }],
    ['words=a%20b&ids=1|2', { words: ['a', 'b'], ids: [1, 2] }],
    ['filter[young]=true&filter[size][min]=3', { filter: { young: true, size: { min: 3 } } }],
    ['lat=1.5&lon=-2', { near: { lat: 1.5, lon: -2 } }],
    ['where={"a":[1]}', { where: { a: [1] } }],
    ['note=&weight=', { note: '' }],
  ])('?%s is read by its style', async (query, expected) => {
    const { json, type } = await search(query);
    expect(json).toEqual({ ...expected, 'X-Store': 7 });
    expect(type).toBe('application/vnd.api+json; charset=utf-8');
  });

  test.each([
    ['weight=0x10', '/weight'],
    ['weight=Infinity', '/weight'],
    ['weight=1&weight=2', '/weight'],
    ['filter[old]=1', '/filter/old'],
    ['filter[__proto__][young]=true', '/filter/__proto__'],
    ['filter[size]=1&filter[size][min]=1', '/filter[size][min]'],
    ['where={', '/where'],
    ['other[a]=1', '/other[a]'],
  ])('?%s is refused', async (query, pointer) => {
    expect(pointers(await search(query))).toContain(pointer);
  });

  test('headers are checked, and reach the handler under their declared names', async () => {
    expect((await search('', { 'x-flags': 'a, b' })).json['X-Flags']).toEqual(['a', 'b']);
    expect((await call('GET', '/search')).json.errors).toEqual([
      { pointer: '/X-Store', detail: 'is required' },
    ]);
  });
});

describe('media types', () => {
  test('with XML listed first, JSON is served and XML is refused', async () => {
    const { type } = await call('GET', `/pets/${(await addPet()).id}`);
    expect(type).toBe('application/json; charset=utf-8');
    const refused = await call('POST', '/pets', '<pet/>', { 'content-type': 'application/xml' });
    expect([refused.status, refused.json.detail]).toEqual([415, expect.stringContaining('json')]);
  });

  test('a form gives the handler what JSON would', async () => {
    const form = new URLSearchParams({ name: 'Zoë & 1', pin: '', details: '{"chip":5}' });
    expect((await call('POST', '/pets', form)).json).toMatchObject({
      name: 'Zoë & 1',
      status: 'available',
      details: { chip: 5 },
    });
    expect(pointers(await call('POST', '/pets', new URLSearchParams('status=lost')))).toEqual([
      '/status',
      '/pin',
    ]);
    const type = { 'content-type': 'application/x-www-form-urlencoded' };
    expect((await call('POST', '/pets', 'pin=%ff', type)).status).toBe(400);
    expect((await call('POST', '/pets', 'a=1&'.repeat(2000), type)).status).toBe(413);
  });

  test('a multipart form has files, whose type and size are checked', async () => {
    function upload(content, type) {
      const form = new FormData();
      form.append(
        'files',
        typeof type === 'string' ? new File([content], 'a.png', { type }) : content,
      );
      form.append('rating', '5');
      form.append('place', new Blob(['{"city":"Oslo"}'], { type: 'application/json' }));
      return call('POST', '/photos', form);
    }
    expect((await upload('png', 'image/png')).json).toEqual({
      files: ['a.png: png'],
      rating: 5,
      place: { city: 'Oslo' },
    });
    expect(pointers(await upload('png', 'text/html'))).toEqual(['/files']);
    expect(pointers(await upload('far too long', 'image/png'))).toEqual(['/files/0']);
    expect(pointers(await upload('no file'))).toEqual(['/files/0']);
    const long = new FormData();
    long.append('place', 'x'.repeat(1_100_000));
    expect((await call('POST', '/photos', long)).json.detail).toContain('Beside its files');
    const broken = { 'content-type': 'multipart/form-data; boundary=x' };
    expect((await call('POST', '/photos', 'nothing', broken)).status).toBe(400);
  });

  test('a range takes the types within it, and bytes get no charset', async () => {
    const bytes = Buffer.of(0x89, 0);
    const put = (type) => call('PUT', '/photos', bytes, { 'content-type': type });
    expect(await put('image/png')).toMatchObject({ type: 'image/png', bytes });
    expect((await put('text/html')).status).toBe(415);
    expect((await call('PUT', '/photos')).status).toBe(200);
    expect(await call('GET', '/photos')).toMatchObject({
      type: 'application/octet-stream',
      bytes: Buffer.of(0xff, 0),
    });
  });
});

describe('responses', () => {
  test('with 200 beside 201, a write that creates is the 201', async () => {
    const path = `/pets/${v7()}`;
    const [first, second] = [await call('PUT', path, {}), await call('PUT', path, {})];
    expect([first.status, first.headers.get('location')]).toEqual([201, path]);
    expect([second.status, second.headers.get('location')]).toEqual([200, null]);
  });

  test('a handler gives headers, another status or a redirect', async () => {
    const { headers, type, bytes } = await call('GET', '/login?limit=5', undefined, { origin });
    expect([headers.get('x-rate-limit'), type, String(bytes)]).toEqual([
      '5',
      'text/plain; charset=utf-8',
      'Hello',
    ]);
    expect(headers.get('access-control-expose-headers')).toContain('X-Rate-Limit');
    expect((await call('GET', '/login?limit=0')).status).toBe(202);
    const moved = await call('GET', '/home');
    expect([moved.status, moved.headers.get('location')]).toEqual([302, '/pets']);
    expect((await call('GET', '/logout')).status).toBe(204);
  });

  test('the served document lists only the bodies that are taken and given', async () => {
    const { paths } = (await call('GET', '/openapi.json')).json;
    const { requestBody, responses } = paths['/pets'].post;
    expect(Object.keys(requestBody.content)).not.toContain('application/xml');
    expect(Object.keys(responses.default.content)).toEqual(['application/problem+json']);
  });

  test('an answer whose header is missing or invalid is not sent', async () => {
    expect((await call('GET', '/login')).status).toBe(500);
    expect((await call('GET', '/login?limit=3000000000')).status).toBe(500);
  });
});

describe('a server does not start', () => {
  test('with a handler that cannot give what its operation answers', async () => {
    const { contract, modules } = await petsApi();
    const handlers = { ...modules[0].handlers, goHome: modules[0].handlers.getPet };
    const operations = operationsOf(contract).filter(({ builtIn }) => !builtIn);
    expect(() => bindEndpoints(operations, [{ handlers }], () => ({}))).toThrow(
      'goHome answers with the header Location',
    );
  });
});

describe('RFC 9110', () => {
  test('a wrong method is 405 with Allow, and an unknown path 404', async () => {
    const { status, headers, json } = await call('DELETE', '/pets?limit=1');
    expect([status, headers.get('allow'), json.code]).toEqual([
      405,
      'GET, HEAD, POST',
      'method_not_allowed',
    ]);
    expect((await call('GET', '/orders/1/lines/1.csv')).headers.get('allow')).toBe('PUT');
    expect((await call('DELETE', '/pets/1/2')).status).toBe(404);
  });

  test('If-None-Match on a read may be a list or *', async () => {
    const path = `/pets/${(await addPet()).id}`;
    const tag = (await call('GET', path)).headers.get('etag');
    const status = async (tags, at = path) =>
      (await call('GET', at, undefined, { 'if-none-match': tags })).status;
    expect(await status(`"other", ${tag}`)).toBe(304);
    expect(await status(tag.slice(2))).toBe(304);
    expect(await status('*')).toBe(304);
    expect(await status('"other"')).toBe(200);
    expect(await status('*', `/pets/${v7()}`)).toBe(404);
  });

  test('If-None-Match: * lets a write create, and never replace', async () => {
    const path = `/pets/${v7()}`;
    const put = (name, tags = '*') => call('PUT', path, { name }, { 'if-none-match': tags });
    const answers = await Promise.all(['A', 'B', 'C'].map((name) => put(name)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 412, 412]);
    expect((await put('D', '"1"')).json.code).toBe('unversioned_target');
    expect((await put('D', 'unquoted')).status).toBe(400);
    expect((await call('GET', path)).json).toEqual(
      answers.find(({ status }) => status === 201).json,
    );
  });
});
