import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { narrowing } from '../../src/cli/contract/narrowing.js';
import { writeGenerated } from '../../src/cli/contract/write-generated.js';
import { checkUpgrades } from '../../src/server/contract/upgrades.js';
import { writeContract } from './files.js';

const text = { type: 'string' };
const object = (properties, more) => ({ type: 'object', properties, ...more });
const [a, ab] = [object({ a: text }), object({ a: text, b: text })];

test.each([
  [a, ab],
  [a, object({ a: text, b: { default: 1 } }, { required: ['b'] })],
  [
    { ...ab, required: ['a', 'b'] },
    { ...ab, required: ['a'] },
  ],
  [ab, { allOf: [a, object({ b: text })] }],
  [{ ...a, additionalProperties: false }, a],
  [text, { type: ['string', 'null'] }],
  [
    { type: ['string', 'null'], maxLength: 5 },
    { anyOf: [{ ...text, maxLength: 9 }, { type: 'null' }] },
  ],
  [
    { type: 'integer', minimum: 1 },
    { type: 'number', minimum: 0 },
  ],
  [{ const: 1 }, { enum: [1, 2] }],
  [{ ...text, pattern: 'a' }, text],
  [{ oneOf: [a] }, { oneOf: [text, ab] }],
])('what %j took, %j takes', (before, after) => {
  expect(narrowing(before, after, 'body')).toBeUndefined();
});

test.each([
  [a, object({ b: text }), 'body.a is gone'],
  [a, { ...ab, required: ['b'] }, 'body.b is now required'],
  [a, { ...a, additionalProperties: false }, 'body now has additionalProperties: false'],
  [{ type: ['string', 'null'] }, text, 'body now has type: "string"'],
  [{ type: 'number' }, { type: 'integer' }, 'body now has type: "integer"'],
  [text, { ...text, maxLength: 5 }, 'body now has maxLength: 5'],
  [{ minimum: 0 }, { minimum: 1 }, 'body now has minimum: 1'],
  [{ enum: [1, null] }, { enum: [1] }, 'body no longer takes null'],
  [text, { ...text, enum: ['a'] }, 'body now takes only some values'],
  [{ items: ab }, { items: a }, 'body.*.b is gone'],
  [{ oneOf: [a, text] }, { oneOf: [a] }, 'body now has type: "object"'],
  [{ maxLength: 9 }, { maxLength: 9, allOf: [{ maxLength: 5 }] }, 'body now has allOf'],
])('from %j to %j, %s', (before, after, message) => {
  expect(narrowing(before, after, 'body')).toContain(message);
});

function notesProject() {
  const path = writeContract({ 'openapi.yaml': readFileSync('templates/api/openapi.yaml') });
  vi.spyOn(console, 'log').mockImplementation(() => {});
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  return {
    hasRecord: () => existsSync(join(path, '../offline-inputs.json')),
    edit(from, to) {
      expect(readFileSync(path, 'utf8')).toContain(from);
      writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
    },
    async generate(options = {}) {
      warn.mockClear();
      const ok = await writeGenerated(path, join(path, '../generated'), options);
      return { ok, warnings: warn.mock.calls.join() };
    },
  };
}
const quiet = { ok: true, warnings: '' };

test('generating again does not hide a breaking change, but accepting it does', async () => {
  const { edit, generate } = notesProject();
  await generate();
  edit('maxLength: 200', 'maxLength: 300');
  expect(await generate()).toEqual(quiet);
  // Apps may have queued 300 characters by now.
  edit('maxLength: 300', 'maxLength: 200');
  await generate();
  expect(await generate({ check: true })).toEqual({
    ok: false,
    warnings: expect.stringContaining('body.title now has maxLength: 200'),
  });
  await generate({ acceptBreaking: true });
  expect(await generate({ check: true })).toEqual(quiet);
});

test('a draft is neither recorded nor warned of, and a check asks for its record', async () => {
  const { edit, generate, hasRecord } = notesProject();
  await generate({ draft: true });
  expect(hasRecord()).toBe(false);
  expect((await generate({ check: true })).ok).toBe(false);
  await generate();
  edit('x-offline: { kind: guarded }', '');
  edit('kind: create', 'kind: create, version: 3');
  expect(await generate({ draft: true })).toEqual(quiet);
  expect((await generate()).warnings).toMatch(
    /createNote .* The next one is 2.*updateNote .* can no longer be queued/,
  );
});

test.each([
  [2, [], 'at version 1 would be refused'],
  [4, [1, 3], 'at version 2 would be refused'],
  [1, [1], 'Set its x-offline.version to 2'],
])('version %i with upgrades from %j is refused', (version, from, message) => {
  const upgrades = Object.fromEntries(from.map((old) => [old, (input) => input]));
  const handlers = { edit: { is: { type: 'write', spec: { upgrades } } } };
  expect(() => checkUpgrades([{ id: 'edit', offline: { version } }], [{ handlers }])).toThrow(
    message,
  );
});
