import { expect, test } from 'vitest';
import { checkPerimeter } from '../../src/cli/perimeter/index.js';
import { operation, useProjects } from './fixture.js';

const createProject = useProjects();
const SPEC = [operation('deleteStage', true), operation('moveStage', true), operation('addPoi')];

function trips({ remove = 'increment();', poi = '' } = {}) {
  return {
    'src/handlers.ts': `import { increment, write } from 'pawl/server';
      import { addWaypoint, removeStage } from './stages.js';
      export const handlers = {
        deleteStage: write({ apply: () => removeStage() }),
        moveStage: write({ apply: () => increment() }),
        addPoi: write({ apply: () => addWaypoint() }),
      };`,
    'src/stages.ts': `import { increment } from 'pawl/server';
      export const removeStage = () => mutateStages();
      function mutateStages() {
        ${remove}
      }
      export const addWaypoint = () => reroute();
      function reroute() {
        ${poi}
      }`,
  };
}

test('lists the guarded operations with their chains, and skips built-in ones', () => {
  const spec = [...SPEC, { ...operation('signIn'), builtIn: true }];
  expect(checkPerimeter(createProject(trips()), spec)).toEqual({
    ok: true,
    text: `deleteStage (POST /deleteStage)
  handler          src/handlers.ts:4
  -> apply         src/handlers.ts:4
  -> removeStage   src/stages.ts:2
  -> mutateStages  src/stages.ts:3
  -> increment()   src/stages.ts:4

moveStage (POST /moveStage)
  handler         src/handlers.ts:5
  -> apply        src/handlers.ts:5
  -> increment()  src/handlers.ts:5

The perimeter matches the spec: 2 of 3 operations reach increment() and require If-Match.`,
  });
});

test('fails when a handler gains an increment() two helpers deep', () => {
  expect(checkPerimeter(createProject(trips({ poi: 'increment();' })), SPEC)).toEqual({
    ok: false,
    text: `addPoi (POST /addPoi) reaches increment(), but the spec does not require If-Match.
  handler         src/handlers.ts:6
  -> apply        src/handlers.ts:6
  -> addWaypoint  src/stages.ts:6
  -> reroute      src/stages.ts:7
  -> increment()  src/stages.ts:8
  Fix: add the required If-Match header parameter to addPoi in the spec, or keep this handler from reaching src/stages.ts:8.

The perimeter check failed: 1 problem.`,
  });
});

test('fails when a handler loses its increment() two helpers deep', () => {
  expect(checkPerimeter(createProject(trips({ remove: '' })), SPEC)).toEqual({
    ok: false,
    text: `deleteStage (POST /deleteStage) requires If-Match in the spec, but never reaches increment().
  handler  src/handlers.ts:4
  Fix: call increment() from this handler, or remove the If-Match header parameter from deleteStage in the spec.

The perimeter check failed: 1 problem.`,
  });
});

test.each([
  [
    'an operation has no handler',
    [...SPEC, operation('getTrip')],
    'getTrip (POST /getTrip) has no',
  ],
  ['it finds no handler', [], 'No handler was found'],
  ['it finds no guarded operation', [operation('addPoi')], 'No guarded operation was found'],
])('fails when %s', (_, spec, message) => {
  const report = checkPerimeter(createProject(trips()), spec);
  expect(report).toEqual({ ok: false, text: expect.stringContaining(message) });
});

test('judges each of two handlers of one operation', () => {
  const second = `import { action } from 'pawl/server';
    export const handlers = { deleteStage: action(() => {}) };`;
  const report = checkPerimeter(createProject({ ...trips(), 'src/second.ts': second }), SPEC);
  expect(report).toEqual({ ok: false, text: expect.stringContaining('src/second.ts:2') });
});

test.each([
  [{ 'tsconfig.json': '{ "include": ["none"] }' }, /tsconfig\.json: No inputs were found/],
  [{ 'tsconfig.json': '{ "include": ' }, /Cannot use .*tsconfig\.json/],
  [{ 'tsconfig.json': '{ "compilerOptions": { "module": "new" } }' }, /'--module' option must/],
  [{ 'src/handlers.ts': '', 'src/stages.ts': '' }, /No file .* imports 'pawl\/server'/],
  [{ 'node_modules/pawl/package.json': '{ "exports": {} }' }, /Cannot resolve 'pawl\/server'/],
  [{ 'node_modules/pawl/dist/server/version.d.ts': 'export {};' }, /does not export increment/],
  [{ 'src/stages.ts': '\nfunction broken( {' }, /src\/stages\.ts:2: .* expected/],
  [{ 'src/stages.ts': 'export {};' }, /src\/handlers\.ts:4: cannot resolve removeStage/],
])('refuses a project that it cannot read: %j', (files, message) => {
  expect(() => checkPerimeter(createProject({ ...trips(), ...files }), SPEC)).toThrow(message);
});

test.each([{ target: 'ES2026' }, { lib: ['ES2026'] }])(
  'reads a project that has %j, from TypeScript 7',
  (edition) => {
    const compilerOptions = { module: 'NodeNext', types: [], ...edition };
    const files = { ...trips(), 'tsconfig.json': JSON.stringify({ compilerOptions }) };
    expect(checkPerimeter(createProject(files), SPEC).ok).toBe(true);
  },
);

test('names a missing tsconfig.json', () => {
  expect(() => checkPerimeter(`${createProject({})}/src`, SPEC)).toThrow(/src.tsconfig\.json/);
});
