import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findProject } from '../../src/cli/project/find.js';
import { init } from '../../src/cli/project/init.js';

const checkout = process.cwd();
let root;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'pawl-init-')));
  process.chdir(root);
  vi.spyOn(console, 'log').mockImplementation(() => {});
});

afterEach(() => {
  process.chdir(checkout);
  rmSync(root, { recursive: true });
});

test("it keeps an app's own type, scripts, versions and ignored files", () => {
  const own = {
    type: 'commonjs',
    engines: { node: '26.x' },
    scripts: { start: 'node app.js', test: 'jest' },
    dependencies: { fastify: '5.13.0' },
  };
  writeFileSync('package.json', `\ufeff${JSON.stringify(own)}`);
  writeFileSync('.gitignore', 'build');
  init('src/sync');
  expect(JSON.parse(readFileSync('package.json', 'utf8'))).toMatchObject(own);
  expect(readFileSync('.gitignore', 'utf8')).toBe('build\n.pawl\n');
  expect(findProject(join(root, 'src/sync'))).toEqual({ root, folder: join(root, 'src/sync') });
});

test('a new project gets Node 26 and TypeScript 7', () => {
  init('api');
  expect(JSON.parse(readFileSync('package.json', 'utf8'))).toMatchObject({
    engines: { node: '>=26' },
    devDependencies: {
      '@types/node': expect.stringMatching(/^\^26\./),
      typescript: expect.stringMatching(/^\^7\./),
    },
  });
});

test('it refuses a folder that exists or lies outside, and a second project', () => {
  mkdirSync('api');
  expect(() => init('api')).toThrow('api exists');
  expect(() => init('../api')).toThrow('inside this one');
  init('other');
  expect(() => init('third')).toThrow('"pawl" field already');
});

test('a pawl field that names no API is an error, not a reason to run the shipped one', () => {
  expect(findProject()).toBeUndefined();
  writeFileSync('package.json', '{ "pawl": { "folder": "gone" } }');
  expect(() => findProject()).toThrow('must have an index.ts');
});
