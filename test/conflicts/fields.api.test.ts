import { fileURLToPath } from 'node:url';
import { jsonb, numeric, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import {
  defineKind,
  defineModule,
  instant,
  list,
  mergePatch,
  recordColumns,
  recordKeys,
  write,
} from 'pawl/server';
import { beforeAll, describe, expect, test } from 'vitest';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import { clientContractOf } from '../checks/generated.js';
import { connectAgent } from '../mcp/agent.js';
import { deviceOf, unknownId } from '../offline/harness.js';
import { laggingStandby } from '../support/lost-commits.js';
import { useServer } from '../support/server.js';

const table = pgTable(
  'clients',
  {
    ...recordColumns(),
    name: text('name').notNull(),
    pin: text('pin'),
    rate: numeric('rate', { precision: 8, scale: 2 }),
    visitAt: instant('visit_at'),
    referrerId: uuid('referrer_id'),
    address: jsonb('address'),
  },
  (t) => recordKeys(t),
);
const clients = defineKind({ name: 'clients', table, present: (client) => client });
const trimmed = (client) => ({ ...client, name: client.name.trim() });
const empty = { pin: null, rate: null, visitAt: null, referrerId: null, address: null };
const bodies = [];

const handlers = {
  listClients: list({ of: clients }),
  addClient: write({
    locks: ({ body }) => clients.create(body.id),
    apply: ({ body }, blank) => trimmed({ ...empty, ...body, ...blank }),
  }),
  updateClient: write({
    locks: ({ params }) => clients.byId(params.clientId),
    apply({ body }, client) {
      bodies.push(body);
      return trimmed(mergePatch(client, body));
    },
  }),
};

const document = await readContract(fileURLToPath(new URL('openapi.yaml', import.meta.url)));
const migrations = new URL('drizzle', import.meta.url);
const server = useServer({
  api: () => ({
    contract: document,
    modules: [defineModule({ name: 'clients', migrations, kinds: [clients], handlers })],
  }),
});

let contract;
beforeAll(async () => {
  contract = await clientContractOf(document);
});

async function setUp() {
  const owner = await server.tenant();
  const address = { street: 'High St', city: 'Leeds' };
  const row = await owner.create('/clients', { name: 'Ann', pin: '1', address });
  const stored = async () => (await owner.get('/clients')).body.items[0];
  const patch = (fields, was = row) => owner.patch(`/clients/${row.id}`, { ...fields, was });
  async function addDevice() {
    const device = await deviceOf(server, owner, { contract, effects: {}, replicas: ['clients'] });
    const { client } = device;
    const shown = () => client.get('clients', row.id).data;
    const params = { path: { clientId: row.id } };
    const edit = (fields, was = shown()) =>
      client.PATCH('/clients/{clientId}', { params, body: { ...fields, was } });
    const conflicts = () => client.refused().map(({ problem }) => problem.conflicts ?? problem);
    return { ...device, shown, edit, conflicts };
  }
  return { owner, row, stored, patch, addDevice };
}

describe('by REST', () => {
  test('a field that both have changed refuses the whole merge, with both values', async () => {
    const { patch, stored } = await setUp();
    await patch({ name: 'Anna' });
    const { status, body } = await patch({ name: 'Anne', rate: '2' });
    expect([status, body.code]).toEqual([409, 'field_conflict']);
    expect(body.conflicts).toEqual([{ pointer: '/name', yours: 'Anne', theirs: 'Anna' }]);
    expect(await stored()).toMatchObject({ name: 'Anna', rate: null });
    expect(bodies.filter((one) => 'was' in one)).toEqual([]);
  });

  test('different fields and members merge, and equal new values agree', async () => {
    const { patch, stored } = await setUp();
    const patches = [
      { name: 'Anna', rate: '1.5' },
      { address: { street: 'Low St' } },
      { address: { city: null, zip: 'LS1' } },
      { name: ' Anna ', rate: '1.5', address: { zip: 'LS1' } },
    ];
    for (const fields of patches) expect((await patch(fields)).status).toBe(200);
    expect((await stored()).address).toEqual({ street: 'Low St', zip: 'LS1' });
    expect((await patch({ address: null })).body.conflicts).toEqual([
      { pointer: '/address/street', yours: null, theirs: 'Low St' },
      { pointer: '/address/zip', yours: null, theirs: 'LS1' },
    ]);
  });

  test('a caller cannot overwrite by saying nothing, nor learn a secret', async () => {
    const { owner, row, patch } = await setUp();
    const { body } = await owner.patch(`/clients/${row.id}`, { name: 'Bo' });
    expect(body.errors).toEqual([{ pointer: '/was', detail: 'is required' }]);
    expect((await patch({ name: 'Bo' }, {})).body.code).toBe('field_conflict');
    expect((await patch({ pin: '2' }, { pin: 'a guess' })).status).toBe(200);
  });

  test('of racing merges of one field, one is applied', async () => {
    const { patch, stored } = await setUp();
    const answers = await Promise.all([...'ABCDEFGH'].map((name) => patch({ name })));
    const applied = answers.filter(({ status }) => status === 200);
    expect(applied.map(({ body }) => body.name)).toEqual([(await stored()).name]);
  });
});

test('an agent must say what it saw too', async () => {
  const { owner, row, patch } = await setUp();
  await patch({ name: 'Anna' });
  const { ok, call } = await connectAgent(server.url, owner.token);
  const told = async (body) =>
    JSON.stringify(await call('updateClient', { clientId: row.id, body }));
  expect(await told({ name: 'Anne' })).toContain('was is required');
  expect(await told({ name: 'Anne', was: row })).toMatch(/field_conflict.*Anna/);
  const body = { name: 'Anne', was: { name: 'Anna' } };
  expect(await ok('updateClient', { clientId: row.id, body })).toMatchObject({ name: 'Anne' });
});

describe('on a device', () => {
  test('a form that was opened before a refresh conflicts, and can be resubmitted', async () => {
    const { patch, stored, addDevice } = await setUp();
    const { client, shown, edit, sync, conflicts } = await addDevice();
    const inForm = shown();
    await patch({ name: 'Anna' });
    await sync();
    // The dropped reference makes the server read the mutation a second time.
    await edit({ name: 'Anne', referrerId: unknownId }, inForm);
    expect(client.pending()[0].body.was).toEqual({ name: 'Ann', referrerId: null });
    expect(shown()).toEqual({ ...inForm, name: 'Anne', referrerId: unknownId });
    await sync();
    expect(conflicts()).toEqual([[{ pointer: '/name', yours: 'Anne', theirs: 'Anna' }]]);

    const [{ mutationId, body, current }] = client.refused();
    await client.resubmit(mutationId, { body: { ...body, was: current } });
    await sync();
    expect([conflicts(), (await stored()).name]).toEqual([[], 'Anne']);
  });

  test('successive edits do not conflict, whatever the server makes of their values', async () => {
    const { stored, addDevice } = await setUp();
    const { edit, sync, conflicts } = await addDevice();
    for (const n of [1, 2, 3]) {
      await edit({ name: ` No. ${n} `, rate: `${n}.5`, visitAt: `2027-03-0${n}T10:00:00+01:00` });
      if (n === 1) await sync();
    }
    await sync();
    expect(conflicts()).toEqual([]);
    expect(await stored()).toMatchObject({ name: 'No. 3', rate: '3.50' });
  });

  test("a form that saves again from the same row conflicts only with another's edit", async () => {
    const { row, patch, stored, addDevice } = await setUp();
    const { edit, sync, conflicts } = await addDevice();
    const save = (name) => edit({ name, address: { city: name } }, row);
    await Promise.all([save('B'), save('C')]);
    await sync();
    await save('D');
    await sync();
    expect([conflicts(), (await stored()).name]).toEqual([[], 'D']);

    await patch({ name: 'Theirs' }, await stored());
    await save('E');
    await sync();
    expect(conflicts()).toEqual([[{ pointer: '/name', yours: 'E', theirs: 'Theirs' }]]);
  });

  test('edits that a failover has lost apply again, unless their field has changed since', async () => {
    const { patch, stored, addDevice } = await setUp();
    const { client, edit, sync, conflicts } = await addDevice();
    const failOver = await laggingStandby(server, client.status().identity.tenant.id);
    for (const fields of [{ rate: '1' }, { rate: '2' }, { name: 'Anne' }]) await edit(fields);
    await sync();
    await failOver();
    await patch({ name: 'Anna' });
    await sync();
    await sync();
    expect(await stored()).toMatchObject({ name: 'Anna', rate: '2.00' });
    expect(conflicts()).toEqual([[{ pointer: '/name', yours: 'Anne', theirs: 'Anna' }]]);
  });
});

test.each([
  ['must require was', (body) => delete body.allOf[1].required],
  ['nickname is missing', (body) => (body.allOf[1].properties.nickname = { type: 'string' })],
  [
    'at the top of the body',
    ({ allOf: [, { properties }] }) => (properties.was = { properties: { deep: properties.was } }),
  ],
])('a declaration that could not hold is refused: %s', (message, spoil) => {
  const copy = structuredClone(document);
  const { content } = copy.paths['/clients/{clientId}'].patch.requestBody;
  for (const { schema } of Object.values(content)) spoil(schema);
  expect(() => operationsOf(copy)).toThrow(message);
});
