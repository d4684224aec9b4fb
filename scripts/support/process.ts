import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const command = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

// Tests start the command hundreds of times.
const compileCache =
  process.env.VITEST &&
  fileURLToPath(new URL('../../node_modules/.cache/compiled', import.meta.url));

/** Runs the `pawl` command with these settings and no others. `output()` has both streams so far. */
export function runPawl(
  args: string[],
  env: Record<string, string | undefined>,
  nodeFlags: string[] = [],
) {
  const child = spawn(process.execPath, [...nodeFlags, command, ...args], {
    env: { PATH: process.env.PATH, NODE_COMPILE_CACHE: compileCache, ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const exited = once(child, 'close').then(([code]) => ({ code, output }));
  return { child, exited, output: () => output };
}

/** Starts `pawl serve` in a process of its own, and waits until it listens. */
export async function spawnServer(
  env: Record<string, string | undefined>,
  nodeFlags: string[] = [],
) {
  const run = runPawl(['serve'], { PORT: '0', ...env }, nodeFlags);
  const url = await new Promise<string>((resolve, reject) => {
    const look = () => {
      const found = /listening on (\S+)/.exec(run.output())?.[1];
      if (!found) return;
      run.child.stdout.off('data', look);
      resolve(found);
    };
    run.child.stdout.on('data', look);
    run.exited.then(({ output }) => reject(new Error(`The server ended: ${output}`)));
  });
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    run.child.kill(signal);
    return run.exited;
  };
  return { ...run, url, stop };
}
