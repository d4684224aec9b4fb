import { testCases } from './cases.js';

const helpers = 'export const bump = () => increment(); export function quiet() {}';

testCases({
  'a direct call': {
    yes: ['increment()', 'increment?.()', '(increment as () => void)!()'],
    no: [''],
  },
  'types are no references': {
    code: 'type Bump = typeof increment; const typed: typeof increment = noop;',
    no: ['typed()', 'const f: Bump = noop; f()', '(noop as typeof increment)()'],
  },
  'another function of that name': {
    code: `import * as library from 'library'; const counter = { increment() {} };`,
    no: ['function increment() {} increment()', 'library.increment()', 'counter.increment()'],
  },
  'the kernel under other names': {
    code: `import { increment as next } from 'pawl/server'; import * as pawl from 'pawl/server';`,
    yes: [
      'next()',
      'pawl.increment()',
      `pawl['increment']()`,
      'const { increment: i } = pawl; i()',
    ],
    no: ['pawl.action(noop)', 'const { action: a } = pawl; a(noop)'],
  },
  're-exports': {
    files: {
      'helpers.ts': helpers,
      'named.ts': `export { bump as up, quiet as still } from './helpers.js';`,
      'star.ts': `export * from './named.js'; export * as all from './helpers.js';`,
    },
    code: `import { all, still, up } from './star.js'; import * as star from './star.js';`,
    yes: ['up()', 'all.bump()', 'star.up()', 'star.all.bump()'],
    no: ['still()', 'all.quiet()', 'star.still()', 'star.all.quiet()'],
  },
  'default exports': {
    files: {
      'a.ts': 'export default function () { increment(); }',
      'b.ts': 'export default increment;',
      'c.ts': 'export default { bump: () => increment(), noop };',
    },
    code: `import a from './a.js'; import b from './b.js'; import c from './c.js';`,
    yes: ['a()', 'b()', 'c.bump()'],
    no: ['c.noop()'],
  },
  'dynamic imports': {
    files: { 'helpers.ts': helpers },
    yes: [
      `(await import('./helpers.js')).bump()`,
      `const { bump } = await import('./helpers.js'); bump()`,
      `import('./helpers.js').then((loaded) => loaded.bump())`,
      `import('pawl/server').then(({ increment: next }) => next())`,
    ],
    no: [
      `(await import('./helpers.js')).quiet()`,
      `import('./helpers.js').then(({ quiet }) => quiet())`,
    ],
  },
  namespaces: {
    code: `namespace outer.inner { ${helpers} }`,
    yes: ['outer.inner.bump()'],
    no: ['outer.inner.quiet()'],
  },
  'constants and choices': {
    code: 'const a = increment; const b = a; declare const maybe: (() => void) | undefined;',
    yes: ['b()', '(maybe ?? b)()', '(maybe ? noop : b)()', '(maybe && b)?.()'],
    no: ['(maybe ?? noop)()'],
  },
  'object members': {
    code: `
      const key = 'method';
      const tools = { increment, noop, [key]() { increment(); }, deep: { a: increment, b: noop } };
      const frozen = Object.freeze({ increment, noop });
      declare const chosen: 'increment' | 'noop';`,
    yes: [
      'tools.increment()',
      'tools[key]()',
      'tools.deep.a()',
      'tools[chosen]()',
      'frozen.increment()',
    ],
    no: [
      'tools.noop()',
      `tools['noop']()`,
      'tools.deep.b()',
      'frozen.noop()',
      'const t = tools; t.noop()',
    ],
  },
  'spreads and overrides': {
    code: `
      const base = { a: increment, b: noop };
      const copy = { ...base }; const muted = { ...base, a: noop };`,
    yes: ['copy.a()'],
    no: ['copy.b()', 'muted.a()'],
  },
  destructuring: {
    code: `
      const { a, b: renamed, deep: { c }, ...others } = { a: noop, b: increment, deep: { c: increment }, d: increment, e: noop };
      const [first, second, ...tail] = [noop, increment, increment];
      const { missing = increment } = {} as { missing?: () => void };`,
    yes: ['renamed()', 'c()', 'others.d()', 'second()', 'tail[0]()', 'missing()'],
    no: ['a()', 'others.e()', 'first()'],
  },
  reassignment: {
    code: `
      let late = noop; let lazy: (() => void) | undefined; let taken = noop; let calm = noop;
      function setUp(hook: () => void) { late = hook; lazy ??= increment; ({ taken } = { taken: increment }); }
      setUp(increment); calm = () => {};`,
    yes: ['late()', 'lazy?.()', 'taken()'],
    no: ['calm()'],
  },
  'members assigned later': {
    code: `
      const hooks = { before: noop, after: noop }; const table: Record<string, () => void> = {};
      function install(target: typeof hooks) { target.after = increment; }
      install(hooks); table.a = increment; table.b = noop;`,
    yes: ['hooks.after()', 'const { after } = hooks; after()', 'table.a()'],
    no: ['hooks.before()', 'table.b()'],
  },
  collections: {
    code: `
      const listed = [noop, increment]; const calm = [noop];
      const pushed: (() => void)[] = []; pushed.push(increment);
      const mapped = new Map<string, () => void>(); mapped.set('a', increment);
      const inserted = new Map<string, () => void>(); inserted.getOrInsert('a', increment);
      const computed = new Map<string, () => void>(); computed.getOrInsertComputed('a', () => increment);
      const grouped = new Map<string, (() => void)[]>(); grouped.getOrInsert('a', []).push(increment);`,
    yes: [
      'for (const run of listed) run()',
      'listed.forEach((run) => run())',
      'for (const run of pushed) run()',
      `mapped.get('a')?.()`,
      `inserted.get('a')?.()`,
      `computed.get('a')?.()`,
      `grouped.get('a')?.[0]?.()`,
      'Object.values({ increment }).map((run) => run())',
    ],
    no: ['for (const run of calm) run()', 'listed[0]()'],
  },
  'accessors and this': {
    code: `const tools = {
      get next() { increment(); return 1; }, get tool() { return increment; }, size: 1,
      a() { this.b(); }, b() { increment(); }, c() { this.d(); }, d() {},
    };`,
    yes: [
      'tools.next + 1',
      'tools.tool()',
      'tools.a()',
      `tools['next'] + 1`,
      'const { next: one } = tools',
    ],
    no: ['tools.size + 1', 'const { size } = tools', 'tools.c()'],
  },
});
