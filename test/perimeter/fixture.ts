import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

const INSTALLED = {
  'package.json': '{ "type": "module" }',
  'tsconfig.json': JSON.stringify({
    compilerOptions: {
      module: 'NodeNext',
      lib: ['ES2022', 'ESNext.Collection'],
      types: [],
      strict: true,
    },
    include: ['src'],
  }),
  'node_modules/pawl/package.json': JSON.stringify({
    name: 'pawl',
    type: 'module',
    exports: { './server': { types: './dist/server/index.d.ts' } },
  }),
  'node_modules/pawl/dist/server/index.d.ts': `
    export { increment } from './version.js';
    export * from './handler.js';`,
  'node_modules/pawl/dist/server/version.d.ts': 'export declare function increment(): void;',
  'node_modules/pawl/dist/server/handler.d.ts': `
    export interface Handler<Operation> { operation?: Operation; kind: string }
    export interface Unit { enqueue(job: { name: string }): void; provided<T>(): T }
    export declare function write<Operation>(steps: {
      prepare?: () => unknown;
      apply: (unit: Unit) => unknown;
    }): Handler<Operation>;
    export declare function action<Operation>(run: (unit: Unit) => unknown): Handler<Operation>;`,
  'node_modules/library/package.json': '{ "name": "library", "type": "module" }',
  'node_modules/library/index.d.ts': `
    export declare function once<T>(run: T): T;
    export declare function increment(): void;`,
};

/** Gives a function that writes a project with pawl installed, and returns its root. */
export function useProjects() {
  const folder = mkdtempSync(join(tmpdir(), 'pawl-perimeter-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (files: Record<string, string>) => {
    const root = mkdtempSync(join(folder, 'project-'));
    for (const [path, text] of Object.entries({ ...INSTALLED, ...files })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    return root;
  };
}

export function operation(id: string, guarded = false) {
  return { id, method: 'post', path: `/${id}`, guarded, builtIn: false };
}
