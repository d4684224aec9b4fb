import { fileURLToPath } from 'node:url';
import { defineModule, refusal, write } from 'pawl/server';
import { v7 } from 'uuid';
import { beforeEach, describe, expect, test } from 'vitest';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { readDroppable } from '../../src/server/contract/policies.js';
import { cards, quietly } from '../kernel/lab/api.js';
import { itemsOf, verdictsOf } from '../retail/shop.js';
import { useServer } from '../support/server.js';

// Both collections and labels are stored as the lab's cards.
const store = write({
  locks: ({ body }) => cards.create(body.id),
  apply({ body }, blank) {
    if (body.note === 'crash') throw new Error('on purpose');
    if (body.note === 'forbid') throw refusal('forbidden', 'On purpose.');
    return { ...blank, text: JSON.stringify(body) };
  },
});

const server = useServer({
  env: quietly,
  api: async () => ({
    contract: await readContract(fileURLToPath(new URL('openapi.yaml', import.meta.url))),
    modules: [
      defineModule({
        name: 'lab',
        migrations: new URL('../kernel/lab/drizzle', import.meta.url),
        kinds: [cards],
        handlers: {
          collect: store,
          createLabel: store,
          voidCollection: write({
            locks: ({ params }) => cards.byId(params.collectionId),
            apply: () => null,
          }),
        },
      }),
    ],
  }),
});

let owner, device;
beforeEach(async () => {
  owner = await server.tenant();
  device = await owner.device();
});

const reviews = () => itemsOf(owner, '/review-items');
const collect = (fields, more) => ({
  operationId: 'collect',
  body: { id: v7(), payment: 500, stops: [], ...fields },
  ...more,
});
const label = (fields) => ({ operationId: 'createLabel', body: { id: v7(), ...fields } });
const stored = async ({ body }) =>
  JSON.parse((await server.sql('select text from cards where id = $1::uuid', body.id))[0].text);

describe('a refused mutation that moves money', () => {
  test.each([
    ['validation_failed', collect({ payment: -1 })],
    ['validation_failed', collect({}, { version: 'malformed' })],
    ['unknown_reference', collect({ routeId: v7() })],
    ['blocked', collect({}, { after: v7() })],
    ['forbidden', collect({ note: 'forbid' })],
    ['handler_failed', collect({ note: 'crash' })],
    ['mutation_expired', collect({}, { queuedAt: '2020-01-01T00:00:00Z' })],
    ['unsupported_operation_version', collect({}, { operationVersion: 2 })],
    ['unknown_operation', collect({}, { operationId: 'collectInOldApp' })],
    ['not_found', { operationId: 'voidCollection', params: { collectionId: v7() } }],
  ])(
    'raises one review item with its payload, however often it is sent: %s',
    async (code, sent) => {
      const mutation = device.queue(sent);
      let results;
      for (let times = 0; times < 4; times++) ({ results } = (await device.send([mutation])).body);
      expect(verdictsOf(results)).toEqual([code]);
      expect(await reviews()).toMatchObject([
        {
          type: 'offline_action_refused',
          operation: sent.operationId,
          deviceId: device.deviceId,
          data: {
            mutationId: mutation.id,
            userId: owner.userId,
            code,
            params: sent.params ?? {},
            body: sent.body ?? null,
          },
        },
      ]);
    },
  );

  test('is reviewed even with text that the database cannot store', async () => {
    await device.push(collect({ note: 'a\0b\ud800', 'odd\0': 1 }));
    const [{ data }] = await reviews();
    expect(data.body).toMatchObject({ note: 'a\ufffdb\ufffd', 'odd\ufffd': 1, payment: 500 });
  });

  test('raises none if the contract says that it moves no money, or if it came by REST', async () => {
    expect(verdictsOf(await device.push(label({ price: -1 })))).toEqual(['validation_failed']);
    expect((await device.post('/collections', collect({ payment: -1 }).body)).status).toBe(422);
    expect(await reviews()).toEqual([]);
  });
});

describe('a droppable reference', () => {
  test('is left out of a pushed mutation if its record is missing or was refused', async () => {
    const [good, bad, taken, unknown] = [label(), label({ price: -1 }), label(), v7()];
    // The id of the third is another's record, which the collection must not be tied to.
    await owner.post('/labels', { id: taken.body.id, price: 1 });
    const ids = [good.body.id, bad.body.id, taken.body.id, unknown];
    const mutation = collect({ stops: ids.map((labelId) => ({ labelId })) });
    const sent = [good, bad, taken, mutation, collect()].map(device.queue);
    await device.send(sent);
    const { results } = (await device.send(sent)).body;
    expect(verdictsOf(results)).toEqual([
      'applied',
      'validation_failed',
      'already_exists',
      'applied',
      'applied',
    ]);
    const { stops } = await stored(mutation);
    expect(stops.map(({ labelId }) => labelId)).toEqual([good.body.id, null, null, null]);
    expect(await reviews()).toMatchObject(
      ids.slice(1).map((labelId) => ({
        type: 'reference_dropped',
        recordId: mutation.body.id,
        data: { labelId },
      })),
    );
  });

  test('stays in the payload if the mutation is refused after all, and REST refuses it', async () => {
    const mutation = collect({ stops: [{ labelId: v7() }], note: 'forbid' });
    await device.push(mutation);
    expect(await reviews()).toMatchObject([{ data: { code: 'forbidden', body: mutation.body } }]);
    expect((await device.post('/collections', mutation.body)).body.code).toBe('unknown_reference');
  });

  test.each([
    [{ type: 'string', 'x-droppable': true }, 'is for a property that has x-ref'],
    [{ type: 'string', 'x-ref': 'cards', 'x-droppable': true }, 'optional or may be null'],
  ])('is refused at start where it cannot be dropped', (labelId, message) => {
    expect(() => readDroppable({ required: ['labelId'], properties: { labelId } })).toThrow(
      message,
    );
  });
});
