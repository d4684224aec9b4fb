import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const snippetsOf = (page) =>
  [...readFileSync(`docs/${page}.md`, 'utf8').matchAll(/```tsx?\n(.*?)```/gs)]
    .map(([, source]) => source)
    // This one is about an API of the reader's own.
    .filter((source) => !source.includes('./generated/'));

/** The names that a page leaves to its reader, or has set up earlier. */
const given = `
declare const pawl: typeof import('./pawl.js').pawl;
declare const contract: typeof import('pawl/contract').contract;
declare const patchOf: typeof import('pawl/offline').patchOf;
declare const tripId: string, token: string, email: string, password: string, legalEntityId: string;
declare const getToken: () => string, render: (record: unknown) => void;`;

test('the snippets of the client pages compile under strict', { timeout: 180_000 }, () => {
  const [setup, list] = snippetsOf('react');
  const sources = [
    list,
    snippetsOf('client').join(''),
    ...['offline', 'queries', 'vault', 'lost-commits'].flatMap(snippetsOf),
  ];
  const files = new Map(
    [
      ['given.d.ts', given],
      ['pawl.ts', setup],
      ...sources.map((source, index) => [`snippet-${index}.tsx`, `${source}export {};`]),
    ].map(([name, text]) => [resolve('docs', name), text]),
  );
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, '.');
  const host = ts.createCompilerHost(options);
  host.fileExists = (name) => files.has(name) || ts.sys.fileExists(name);
  host.readFile = (name) => files.get(name) ?? ts.sys.readFile(name);
  const program = ts.createProgram([...files.keys()], options, host);
  const errors = [...files.keys()]
    .map((name) => program.getSourceFile(name))
    .flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ]);
  expect(sources.length).toBeGreaterThan(5);
  expect(ts.formatDiagnostics(errors, host)).toBe('');
});
