import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';

const checkout = resolve(import.meta.dirname, '../..');
const NODE_COMPILE_CACHE = join(checkout, 'node_modules/.cache/compiled');

/** A folder in which this checkout's build counts as installed. It lasts for one test. */
export function createProject(env = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'pawl-project-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(checkout, join(root, 'node_modules/pawl'));
  for (const name of ['drizzle-orm', 'fastify', 'tsx', '@types'])
    symlinkSync(join(checkout, 'node_modules', name), join(root, 'node_modules', name));

  function start(command, args) {
    const child = spawn(command, args, {
      cwd: root,
      env: { PATH: process.env.PATH, NODE_COMPILE_CACHE, PORT: '0', ...env },
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => {
        output += chunk;
      });
    const exited = once(child, 'close').then(([code]) => ({ code, output }));
    onTestFinished(async () => {
      child.kill();
      await exited;
    });
    /** Waits for new output that matches, and gives all that was printed since the last wait. */
    async function prints(pattern) {
      await expect.poll(() => output, { timeout: 50_000 }).toMatch(pattern);
      const printed = output;
      output = '';
      return printed;
    }
    return { child, exited, prints };
  }

  const startPawl = (line) =>
    start(process.execPath, [join(checkout, 'dist/cli/main.js'), ...line.split(' ')]);
  async function outputOf({ exited }, expectedCode = 0) {
    const { code, output } = await exited;
    expect(code, output).toBe(expectedCode);
    return output;
  }
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const write = (path, text) => writeFileSync(join(root, path), text);
  return {
    root,
    read,
    write,
    startPawl,
    pawl: (line) => outputOf(startPawl(line)),
    pawlFails: (line) => outputOf(startPawl(line), 1),
    /** Runs the project's own tests. */
    test: () => outputOf(start(process.execPath, ['--import', 'tsx', '--test', 'api/*.test.ts'])),
    typecheck() {
      // The tests' build has no declarations, so the types come from Pawl's source.
      const conditions = '"customConditions": ["pawl-source"], "strict"';
      write('api/tsconfig.json', read('api/tsconfig.json').replace('"strict"', conditions));
      return outputOf(start(join(checkout, 'node_modules/.bin/tsc'), ['-p', 'api']));
    },
    edit(path, from, to) {
      expect(read(path)).toContain(from);
      write(path, read(path).replace(from, to));
    },
  };
}
