import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { operationsOf } from '../../src/server/contract/operations.js';

const lab = readFileSync(new URL('lab/openapi.yaml', import.meta.url), 'utf8');

async function generate(...replacements) {
  const folder = mkdtempSync(join(tmpdir(), 'pawl-spec-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, 'openapi.yaml'),
    replacements.reduce((text, [old, next]) => text.replace(old, next), lab),
  );
  return operationsOf(await readContract(join(folder, 'openapi.yaml')));
}

test.each([
  ['window: all, ', '', 'listCards: x-replica needs a window'],
  [', limit: 1000', '', 'listCards: x-replica needs a limit'],
  ['age: 30d', 'age: a month', 'x-replica.window.age must be a duration'],
  [
    'kind: guarded',
    'kind: merge',
    'editNote: x-offline.kind is "guarded" exactly when If-Match is required',
  ],
  [
    'x-offline: { kind: merge }',
    'x-ofline: { kind: merge }',
    'x-ofline looks like a misspelt x-offline',
  ],
  ['retention: 2d', 'retension: 2d', 'x-offline has no field "retension"'],
  [
    'operationId: deleteCard,',
    'operationId: deleteCard, x-requires: [admin],',
    'no read, sign-in or administration',
  ],
  ['operationId: getCard', 'operationId: getNote', 'Two operations have the id getNote'],
  ['  /cards:', '  /devices:', 'Pawl has its own path /devices'],
])('with %j as %j, generation fails', async (old, next, message) => {
  await expect(generate([old, next])).rejects.toThrow(message);
});

test('a queueable operation that moves money warns, until it has a cap or a reason', async () => {
  const money = [
    'id: *newId, text:',
    'id: *newId, amount: { type: integer, x-money: true }, text:',
  ];
  const warnings = async (cap = '') =>
    (await generate(money, ['retention: 2d', `retention: 2d${cap}`])).flatMap((o) => o.warnings);
  expect(await warnings()).toEqual([
    expect.stringContaining('createCard moves money offline without a cap'),
  ]);
  expect(await warnings(', cap: { count: 1, amount: 1, window: 1h }')).toEqual([]);
  expect(await warnings(', cap: { none: It has happened }')).toEqual([]);
});

test('the shipped contract has no warnings, and nothing built in is queueable', async () => {
  const operations = operationsOf(await readContract('openapi/openapi.yaml'));
  expect(operations.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(operations.filter(({ builtIn, offline }) => builtIn && offline)).toEqual([]);
});
