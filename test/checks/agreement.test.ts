import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import * as fc from 'fast-check';
import { contract as shipped } from 'pawl/contract';
import { expect, test } from 'vitest';
import { bundle } from '../../scripts/support/page.js';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { targetOf } from '../../src/protocol/checks/schema.js';
import { inputChecks } from '../../src/server/contract/inputs.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import { createValidators } from '../../src/server/contract/validation.js';
import { readPushed } from '../../src/server/features/push/pushed.js';
import { petsContract } from '../contract/pets/api.js';
import { sometimesBroken, valuesOf } from '../operations/arbitraries.js';
import { operations as shippedOperations } from '../support/examples.js';
import { clientContractOf } from './generated.js';

const copy = (value) => JSON.parse(JSON.stringify(value));

/** What the server makes of a pushed write, up to its handler. */
function serverReader(operation) {
  const endpoint = {
    ...operation,
    ...inputChecks(operation, createValidators()),
    guarded: false,
    newIdField: undefined,
    permissions: [[]],
    referencesIn: () => [],
    handler: { spec: { locks: () => ({}) } },
  };
  const endpoints = new Map([[operation.id, endpoint]]);
  const actor = { role: 'owner', permissions: new Set() };
  return (write) => {
    const sent = { ...copy(write), operationId: operation.id };
    const { mutation } = readPushed(sent, { actor, endpoints, checkEnvelope: () => undefined });
    const { invalid, input, spec } = mutation;
    try {
      // A mutation with a bad path has a stand-in, which throws the refusal.
      spec.apply?.();
    } catch (error) {
      return { problem: error.problem };
    }
    return invalid ? { problem: invalid } : copy({ params: input.params, body: input.body });
  };
}

/** The same schema in the few keywords that `valuesOf` knows. */
function outline(source, depth = 0) {
  if (!source) return source;
  const { oneOf, allOf = [], ...schema } = targetOf(source) ?? source;
  if (depth > 4) return { type: 'null' };
  const parts = [...allOf, ...(oneOf ? [oneOf[depth % oneOf.length]] : [])];
  const outlines = parts.map((part) => outline(part, depth));
  const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => [
    key,
    outline(field, depth + 1),
  ]);
  return {
    ...Object.assign({}, ...outlines, schema),
    items: outline(schema.items, depth + 2),
    required: [...outlines, schema].flatMap(({ required }) => required ?? []),
    properties: Object.assign(Object.fromEntries(fields), ...outlines.map((one) => one.properties)),
  };
}

/** Ids in capitals, and times with an offset. */
const respelt = (write) =>
  JSON.parse(
    JSON.stringify(write)
      .replace(/"[\da-f]{8}-[\da-f-]{27}"/g, (id) => id.toUpperCase())
      .replace(/\.\d{3}Z"/g, '.5+0130"'),
  );

function writesOf({ parameters, body }) {
  const path = parameters.filter((one) => one.in === 'path');
  const params = fc.record(Object.fromEntries(path.map((one) => [one.name, valuesOf(one.schema)])));
  const writes = fc.record({
    params: sometimesBroken(params, 8),
    body: sometimesBroken(sometimesBroken(valuesOf(outline(body?.json), body?.example), 4), 4),
  });
  return fc.oneof(writes, writes.map(respelt));
}

const own = async (document) => [operationsOf(document), await clientContractOf(document)];
const parcels = () => readContract(fileURLToPath(new URL('openapi.yaml', import.meta.url)));

test.each([
  ['the shipped API', 100, async () => [shippedOperations, shipped]],
  ['a pet shop', 200, async () => own(await petsContract())],
  ['a parcel service', 1000, async () => own(await parcels())],
])('device and server give the same problem or the same values: %s', async (_, numRuns, load) => {
  const [operations, { check }] = await load();
  const reached = new Set();
  for (const operation of operations.filter(({ offline }) => offline)) {
    const onServer = serverReader(operation);
    const agree = (sent) => {
      const write = copy(sent);
      const problem = check(operation.id, write);
      expect(problem ? { problem } : copy(write)).toEqual(onServer(sent));
      // The server reads what the device has normalised as it would have read the original.
      if (!problem) expect(onServer(write)).toEqual(onServer(sent));
      const isChanged = JSON.stringify(write) !== JSON.stringify(sent);
      reached.add(problem ? 'refused' : isChanged ? 'normalised' : 'kept');
    };
    await fc.assert(fc.property(writesOf(operation), agree), { seed: 1, numRuns });
  }
  expect([...reached]).toEqual(expect.arrayContaining(['refused', 'normalised']));
});

test('a check fills in defaults, drops readOnly fields and normalises, at any depth', async () => {
  const { check } = await clientContractOf(await parcels());
  const id = '01900000-0000-7000-8000-0000000000ab';
  const inner = [{ label: 'x', payer: { kind: 'card', number: 7 } }];
  const byDepot = { [id]: 1 };
  const write = {
    params: { depot: '7', slots: id.toUpperCase() },
    body: {
      due: '2027-03-01 10:00:00.12345+01',
      payer: { kind: 'firm', number: 7 },
      inner,
      byDepot,
    },
  };
  expect(check('bookParcel', write)).toBeUndefined();
  expect(write).toEqual({
    params: { depot: 7, slots: [id] },
    body: {
      speed: 'slow',
      byDepot: { [id]: 1 },
      due: '2027-03-01T09:00:00.123Z',
      payer: { kind: 'firm' },
      inner: [{ speed: 'slow', payer: { kind: 'card', number: 7, currency: 'EUR' } }],
    },
  });

  const { params } = write;
  expect(check('bookParcel', { params, body: { code: 'ab' } }).errors).toEqual([
    { pointer: '/code', detail: 'has the wrong form: Such as "AB-1"' },
  ]);
  const nested = (depth) => (depth === 0 ? {} : { inner: [nested(depth - 1)] });
  expect(check('bookParcel', { params, body: nested(30) })).toBeUndefined();
  expect(check('bookParcel', { params, body: nested(31) }).code).toBe('body_too_large');
  const ofBytes = (count) => ({ params, body: { extras: { text: 'é'.repeat(count / 2) } } });
  expect(check('bookParcel', ofBytes(4_190_000))).toBeUndefined();
  expect(check('bookParcel', ofBytes(4 * 1024 * 1024)).code).toBe('body_too_large');
});

test('the checks run where code cannot be made from text', async () => {
  const input = await bundle(`import { contract } from 'pawl/contract';
    console.log(Object.keys(contract.operations).map((id) => contract.check(id, {})?.code).join(' '));`);
  const flags = ['--disallow-code-generation-from-strings', '--input-type=module'];
  const codes = execFileSync(process.execPath, flags, { input }).toString().trim().split(' ');
  expect(codes).toEqual(Object.keys(shipped.operations).map(() => 'validation_failed'));
});
