import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { seeded } from '../../scripts/stress/random.js';
import { examplesIn, urlOf } from '../../scripts/support/examples.js';
import { named, operations, requestOf, send, storeExamples } from '../support/examples.js';
import { useServer } from '../support/server.js';
import { damagedText, sometimesBroken, valuesOf } from './arbitraries.js';

const server = useServer();

/** Each test draws values of its own. A longer search: FUZZ_RUNS=500 FUZZ_SEED=2. */
const sample = (arbitrary, name) =>
  fc.sample(arbitrary, {
    seed: seeded(`${process.env.FUZZ_SEED ?? 1} ${name}`).below(2 ** 31),
    numRuns: Number(process.env.FUZZ_RUNS ?? 20),
  });

function parametersOf(operation, place) {
  const own = operation.parameters.filter((parameter) => parameter.in === place);
  const schema = {
    type: 'object',
    properties: Object.fromEntries(own.map(({ name, schema }) => [name, schema])),
    required: own.filter(({ required }) => required).map(({ name }) => name),
  };
  return sometimesBroken(valuesOf(schema, examplesIn(operation, place)), place === 'path' ? 10 : 4);
}

function bodiesOf(operation) {
  const { body } = operation;
  if (!body) return fc.constant(undefined);
  if (!body.json) return damagedText(requestOf(operation).body);
  return sometimesBroken(valuesOf(body.json, body.example), 3);
}

const mostly = (usual, ...others) =>
  fc.constantFrom(...Array(4 * others.length).fill(usual), ...others);

const inputsOf = (operation) =>
  fc.record({
    params: parametersOf(operation, 'path'),
    query: parametersOf(operation, 'query'),
    body: bodiesOf(operation),
    ifMatch: operation.guarded
      ? mostly('*', '"1"', 'W/"1"', '1', `"${'9'.repeat(30)}"`, undefined)
      : fc.constant(undefined),
  });

/** A tenant of its own, in which the operation's example has just what it needs. */
async function ownerFor(operation) {
  const owner = await server.tenant();
  await storeExamples(owner, [operation], v7());
  return owner;
}

const seen = { rest: new Set(), push: new Set() };

test.each(operations.map(({ id }) => id))(
  '%s answers as documented, and never with a 5xx',
  async (id) => {
    const operation = named(id);
    const owner = await ownerFor(operation);
    const caller = operation.requires.includes('device') ? await owner.device() : owner;
    for (const { params, query, body, ifMatch } of await sample(inputsOf(operation), id)) {
      const request = {
        url: urlOf(operation, params, query),
        body: operation.body?.json ? JSON.stringify(body) : body,
        options: { type: operation.body?.types[0], headers: ifMatch && { 'if-match': ifMatch } },
      };
      const label = JSON.stringify(request).slice(0, 2000);
      const response = await send(caller, operation, request).catch((cause) => {
        throw new Error(`${cause.message}, for ${label}`, { cause });
      });
      expect(response.status, label).toBeLessThan(500);
      expect(response.body?.stalled, label).toBeUndefined();
      seen.rest.add(`${id} ${response.status}`);
    }
  },
  300_000,
);

const queueable = operations.filter(({ offline }) => offline);

test.each(queueable.map(({ id }) => id))(
  'a pushed %s is settled, and never crashes its handler',
  async (id) => {
    const operation = named(id);
    const device = await (await ownerFor(operation)).device();
    const envelopes = fc.record(
      {
        offline: fc.boolean(),
        queuedAt: valuesOf({ type: 'string', format: 'date-time' }, '2999-01-01T00:00:00Z'),
      },
      { requiredKeys: [] },
    );
    const inputs = fc.tuple(inputsOf(operation), sometimesBroken(envelopes, 10));
    const pushed = await sample(inputs, `push ${id}`);
    let version = 1;
    // Several at a time, so that they meet each other's changes within one transaction.
    while (pushed.length > 0) {
      const mutations = pushed.splice(0, 4).map(([{ params, body }, envelope]) => ({
        operationId: id,
        params,
        body,
        ...envelope,
        version: operation.guarded ? version : undefined,
      }));
      const { body } = await device.send(mutations.map(device.queue));
      expect(
        [body.stalled, body.results?.length],
        JSON.stringify(mutations).slice(0, 4000),
      ).toEqual([undefined, mutations.length]);
      for (const result of body.results) {
        version = result.version ?? version;
        seen.push.add(`${id} ${result.outcome}`);
      }
    }
  },
  300_000,
);

test('a URL past the limit of Node is a problem too', async () => {
  const { body } = await server.as().get(`/trips?cursor=${'x'.repeat(20_000)}`);
  expect([body.code, body.detail]).toEqual(['bad_request', expect.stringContaining('at most')]);
});

test('the generated requests reach the handlers, and the refusals', () => {
  const share = (among, has) => among.filter(has).length / among.length;
  const withBody = operations.filter(({ body }) => body);
  expect(
    share(operations, ({ id, success }) => seen.rest.has(`${id} ${success.status}`)),
  ).toBeGreaterThan(0.9);
  expect(share(withBody, ({ id }) => seen.rest.has(`${id} 422`))).toBeGreaterThan(0.9);
  expect(share(queueable, ({ id }) => seen.push.has(`${id} applied`))).toBeGreaterThan(0.9);
});
