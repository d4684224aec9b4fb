import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { petsApi } from '../contract/pets/api.js';
import { useServer } from '../support/server.js';
import { connectAgent, post } from './agent.js';

const server = useServer({ api: petsApi });
const newAgent = async () => connectAgent(server.url, (await server.tenant()).token);

test('a schema that refers to itself is self-contained, and asks for no read-only field', async () => {
  const agent = await newAgent();
  const { addPet, updatePet } = await agent.tools();
  const fits = new Ajv2020({ strict: false, validateFormats: false }).compile(addPet.inputSchema);
  const pet = (price) => ({ pin: '1234', details: { litter: [{ litter: [{ price }] }] } });
  const body = { id: await agent.newId(), ...pet(2) };
  expect(fits({ body })).toBe(true);
  expect(fits({ body: { ...body, ...pet('free') } })).toBe(false);
  expect(fits({ body: pet(2) })).toBe(false);
  expect(JSON.stringify(addPet.inputSchema)).not.toContain('createdAt');
  expect(JSON.stringify(updatePet.inputSchema)).not.toContain('"default"');

  const added = await agent.ok('addPet', { body });
  expect(added).toMatchObject({ details: body.details });
  expect(added).not.toHaveProperty('pin');
  expect((await agent.ok('adoptPet', { 'pet-id': body.id })).status).toBe('sold');
});

test('parameters of every style arrive as they were given', async () => {
  const agent = await newAgent();
  const args = {
    'X-Store': 7,
    'X-Flags': ['a', 'b c'],
    status: ['a,b', 'c&d=e'],
    tags: ['a b', 'c'],
    words: ['a,b', 'c+d'],
    ids: [1, 2],
    note: '',
    filter: { young: true, size: { min: 3 } },
    near: { lat: 1.5, lon: -2 },
    where: { a: [1, { b: null }] },
  };
  expect(await agent.ok('search', args)).toEqual(args);
  const line = { orderId: 5, line: [1, 2], format: 'tar.gz' };
  expect(await agent.ok('putLine', line)).toEqual(line);
  const unwritable = { 'X-Store': '1\r\nx: y', tags: ['a,b'], filter: { 'size][min': 1 } };
  const { errors } = await agent.refused('search', unwritable);
  expect(errors.map(({ pointer }) => pointer)).toEqual(['/X-Store', '/tags', '/filter']);
});

test('an integer that JavaScript cannot hold is refused, not rounded', async () => {
  const { token } = await server.tenant();
  const args = '{"orderId":9007199254740993,"line":[1],"format":"a"}';
  const message = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"putLine","arguments":${args}}}`;
  expect(await (await post(server.url, token, message)).text()).toContain('"pointer":"/orderId"');
});

test('text, other statuses, headers and redirects are results', async () => {
  const agent = await newAgent();
  const texts = async (name, args) => {
    const { isError, content } = await agent.call(name, args);
    expect(isError).toBeFalsy();
    return content.map(({ text }) => text);
  };
  expect(await texts('logIn', { limit: 5 })).toEqual(['Hello', 'X-Rate-Limit: 5']);
  expect(await texts('logIn', { limit: 0 })).toEqual(['Done, with status 202.']);
  expect(await texts('goHome')).toEqual(['Done, with status 302.', 'Location: /pets']);
  expect(Object.keys(await agent.tools()).filter((name) => /Photo/.test(name))).toEqual([]);
});
