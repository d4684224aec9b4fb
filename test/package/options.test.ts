import { globSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { isMap, parseDocument, visit } from 'yaml';

// The options are read from the source, so a new one fails here until a code block in docs/ uses it.

const read = (pattern) =>
  globSync(pattern, { exclude: ['**/generated'] }).map((path) => readFileSync(path, 'utf8'));
const matches = (texts, pattern) => texts.flatMap((text) => [...text.matchAll(pattern)]);
const blocksIn = (language) =>
  matches(read('docs/*.md'), new RegExp(`^\`\`\`(?:${language})\\b.*?\\n(.*?)^\`\`\`$`, 'gms')).map(
    ([, text]) => text,
  );
const source = read('src/{server,cli,modules,testing}/**/*.ts').concat(read('src/*.ts'));

function expectExamples(options, shown) {
  expect(options.length).toBeGreaterThan(10);
  expect([...new Set(options)].filter((option) => !shown.includes(option))).toEqual([]);
}

test('the docs have an example of each setting', () => {
  const settings = matches(source, /['"](PAWL_[A-Z_]+|[A-Z_]+_URL|HOST|PORT)['"]|env\.(PAWL_\w+)/g);
  expectExamples(
    settings.map(([, quoted, property]) => quoted ?? property),
    matches(blocksIn('sh'), /\b([A-Z_]+)=/g).map(([, name]) => name),
  );
});

test("the docs have an example of each of the contract's extensions, and of their fields", () => {
  const notForTeams = [
    // HTTP headers
    ...['x-accel-buffering', 'x-content-type-options', 'x-correlation-id'],
    // Pawl passes this one on unread.
    'x-webhooks',
    // Only the kernel's files and `pawl generate` write these.
    ...['x-built-in', 'x-enum-of', 'x-envelope', 'x-new-id', 'x-one-or-many', 'x-sort-fields'],
    'x-seen',
  ];
  const extensions = matches(source, /'(x-[a-z-]+)'/g).map(([, name]) => name);
  const fields = matches(source, /fieldsOf\([^,]+,\s*'(x-[\w.-]+)',\s*\[(.*?)\]/gs).flatMap(
    ([, parent, names]) => names.match(/\w+/g).map((name) => `${parent}.${name}`),
  );
  const shown = [];
  const collect = (path, value) => {
    shown.push(path);
    for (const pair of isMap(value) ? value.items : []) collect(`${path}.${pair.key}`, pair.value);
  };
  for (const text of blocksIn('yaml'))
    visit(parseDocument(text), { Pair: (_, { key, value }) => collect(String(key), value) });
  expect(fields).toContain('x-offline.cap.window');
  expectExamples([...extensions.filter((name) => !notForTeams.includes(name)), ...fields], shown);
});

/** The type of the options, by the name of the function or method that takes them. */
const optionTypes = {
  defineKind: 'Parameters<typeof server.defineKind>[0]',
  defineModule: 'server.Module',
  write: 'Parameters<typeof server.write>[0]',
  read: 'Parameters<typeof server.read>[0]',
  list: 'Parameters<typeof server.list>[0]',
  events: 'Parameters<typeof server.events>[0]',
  runJob: 'server.JobOptions',
  'unit.enqueue': "Parameters<server.Unit['enqueue']>[2]",
  'unit.review': "Parameters<server.Unit['review']>[0]",
  'context.write': "Parameters<server.Context['write']>[0]",
  // `onlyModules` sets the two that are left out.
  'app.register': "Omit<server.PawlOptions, 'retentionMs' | 'switchedOff'>",
  verifyWithJwks: 'server.JwksOptions',
  createClient: 'client.ClientOptions',
  createOfflineClient: 'offline.OfflineOptions<offline.ApiTypes>',
  startTestServer: 'testing.TestServerOptions',
  addDevice: 'testing.DeviceOptions<offline.ApiTypes>',
};

function declaredOptions() {
  const path = `${process.cwd()}/src/options.ts`;
  const text = [
    ...['server', 'client', 'offline', 'testing'].map(
      (entry) => `import type * as ${entry} from 'pawl/${entry}';`,
    ),
    ...Object.values(optionTypes).map((type, n) => `type T${n} = NonNullable<${type}>;`),
  ].join('\n');
  const options = { module: ts.ModuleKind.NodeNext, customConditions: ['pawl-source'], types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? text : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);
  const types = program.getSourceFile(path).statements.filter(ts.isTypeAliasDeclaration);
  return Object.keys(optionTypes).flatMap((callee, n) => {
    const properties = program.getTypeChecker().getTypeAtLocation(types[n]).getProperties();
    expect(properties, callee).not.toEqual([]);
    return properties.map(({ name }) => `${callee}: ${name}`);
  });
}

test('the docs have an example of each option of kinds, handlers, jobs, modules, clients and the plugin', () => {
  const shown = [];
  function collect(node) {
    if (ts.isCallExpression(node)) {
      const callee = node.expression.getText().replace(/.*\.(?=addDevice)/s, '');
      for (const { properties } of node.arguments.filter(ts.isObjectLiteralExpression))
        shown.push(...properties.map(({ name }) => `${callee}: ${name?.text}`));
    }
    ts.forEachChild(node, collect);
  }
  for (const text of blocksIn('tsx?|js'))
    collect(ts.createSourceFile('block.tsx', text, ts.ScriptTarget.Latest, true));
  expectExamples(declaredOptions(), shown);
});
