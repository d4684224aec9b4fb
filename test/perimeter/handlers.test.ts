import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { derivePerimeter } from '../../src/cli/perimeter/derive.js';
import { loadProgram } from '../../src/cli/perimeter/load-program.js';
import { reportOn } from '../../src/cli/perimeter/report.js';
import { operation, useProjects } from './fixture.js';

const createProject = useProjects();
const IMPORTS = `import { action, increment, write, type Handler } from 'pawl/server';`;

function derive(files: Record<string, string>, ids: string[]) {
  const root = createProject(files);
  const operations = ids.map((id) => operation(id));
  return derivePerimeter(loadProgram(root), root, operations);
}

function guardedIn({ handlers }) {
  return handlers.filter(({ chain }) => chain.length > 0).map((each) => each.operation.id);
}

test('finds a handler by its key and its type', () => {
  const code = `${IMPORTS}
    type Handlers = Record<'annotated' | 'satisfying' | 'copied', Handler<string>>;
    const shorthand = action(increment);
    export const a = { plain: write({ apply() { increment(); } }), 'quoted-id': action(increment), shorthand };
    export const b: Partial<Handlers> = { annotated: write({ prepare: increment, apply() {} }) };
    export const c = { satisfying: action(increment) } satisfies Partial<Handlers>;
    export const d = { copied: b.annotated };
    namespace other { export interface Handler<T> { kind: T } }
    declare const lookalike: other.Handler<string>;
    export const effects = { plain: () => {}, lookalike };`;
  const ids = ['plain', 'quoted-id', 'shorthand', 'annotated', 'satisfying', 'copied'];
  const perimeter = derive({ 'src/a.ts': code }, [...ids, 'lookalike']);
  expect(guardedIn(perimeter)).toEqual(ids);
  expect(perimeter.handlers).toHaveLength(ids.length);
  expect(perimeter.withoutHandler).toEqual([operation('lookalike')]);
});

test('follows what is passed to factories of handlers', () => {
  const files = {
    'src/handlers.ts': `${IMPORTS}
      const edit = (change: () => void) => write({ apply: () => change() });
      export const built = { loudEdit: edit(() => increment()), calmEdit: edit(() => {}) };
      interface Services { bump(): void; geocode(): void }
      export function withServices(services: Services) {
        const locate = (given: Services) => given.geocode();
        return { loudService: action(() => services.bump()), calmService: action(() => locate(services)) };
      }
      export const withCallbacks = (loud: () => void, calm: () => void) =>
        ({ loudCallback: action(() => loud()), calmCallback: action(() => calm()) });
      export default function ({ bump }: { bump: Function }) { return { loudDefault: action(() => bump()) }; }
      export class Holder {
        constructor(private bump: Function) {}
        handlers() { return { loudField: action(() => this.bump()) }; }
      }
      export const uncalled = (given: { repace(): void }) => ({ loudUncalled: action(() => given.repace()) });`,
    'src/module.ts': `${IMPORTS}
      import make, { Holder, withCallbacks as renamed } from './handlers.js';
      import * as all from './handlers.js';
      const alias = renamed;
      const createServices = () => ({ bump: () => increment(), geocode() {}, repace: increment });
      export const handlers = {
        ...all.withServices(createServices()), ...alias(increment, () => {}),
        ...make({ bump: increment }), ...new Holder(increment).handlers(),
      };`,
  };
  const loud = ['Edit', 'Service', 'Callback', 'Default', 'Field', 'Uncalled'].map(
    (n) => `loud${n}`,
  );
  const perimeter = derive(files, [...loud, 'calmEdit', 'calmService', 'calmCallback']);
  expect(perimeter.withoutHandler).toEqual([]);
  expect(guardedIn(perimeter)).toEqual(loud);
});

test('stops at a kernel that is source in the project', () => {
  const files = {
    'package.json': JSON.stringify({
      name: 'pawl',
      type: 'module',
      exports: { './server': './src/server/index.ts' },
    }),
    'src/server/index.ts': `export * from './inner/kernel.js';`,
    'src/server/inner/kernel.ts': `
      export interface Handler<T> { run: T }
      export const increment = () => {};
      export function action<T>(run: T): Handler<T> { increment(); return { run }; }
      export const builtIn = { calm: action(increment) };`,
    'src/server-side/handlers.ts': `import { action, increment } from 'pawl/server';
      export const handlers = { loud: action(() => increment()), calm: action(() => {}) };`,
  };
  const perimeter = derive(files, ['loud', 'calm']);
  expect(perimeter.handlers).toHaveLength(2);
  expect(guardedIn(perimeter)).toEqual(['loud']);
});

test('agrees with plain reachability on random call graphs with cycles', async () => {
  const size = 8;
  const helper = fc.record({
    calls: fc.array(fc.nat(size - 1), { maxLength: 2 }),
    increments: fc.nat(7).map((roll) => roll === 3),
  });
  const graph = fc.array(helper, { minLength: size, maxLength: size });
  const graphs = await fc.sample(graph, { seed: 7, numRuns: 60 });
  const helpers = graphs.flatMap((each, g) =>
    each.map(({ calls, increments }, n) => {
      const reached = new Set([n]);
      for (const from of reached) for (const to of each[from].calls) reached.add(to);
      const body = [...calls.map((to) => `f${g}_${to}()`), increments ? 'increment()' : ''];
      const reaches = [...reached].some((to) => each[to].increments);
      return { id: `f${g}_${n}`, body: body.join(';'), reaches };
    }),
  );
  const code = `${IMPORTS}
    ${helpers.map(({ id, body }) => `function ${id}(): void { ${body} }`).join('\n')}
    export const handlers = { ${helpers.map(({ id }) => `${id}: action(() => ${id}())`)} };`;
  const expected = helpers.filter(({ reaches }) => reaches).map(({ id }) => id);
  expect(expected.length).toBeGreaterThan(50);
  expect(helpers.length - expected.length).toBeGreaterThan(50);
  const ids = helpers.map(({ id }) => id);
  expect(guardedIn(derive({ 'src/a.ts': code }, ids))).toEqual(expected);
}, 60_000);

test('still answers, and says so, when calls are too many to tell apart', () => {
  const layers = Array.from(
    { length: 12 },
    (_, n) => `function f${n}(run: () => void) { ${`f${n + 1}(() => run());`.repeat(8)} }`,
  );
  const code = `${IMPORTS} ${layers.join('\n')}
    function f12(run: () => void) { run(); }
    export const handlers = { loud: action(() => f0(increment)), calm: action(() => f0(() => {})) };`;
  const perimeter = derive({ 'src/a.ts': code }, ['loud', 'calm']);
  expect(guardedIn(perimeter)).toEqual(['loud']);
  expect(reportOn(perimeter).text).toContain('too many calls to tell apart');
}, 60_000);
