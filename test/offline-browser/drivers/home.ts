import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs programs in a throwaway home folder, so that they neither read nor change the user's. */
export function throwawayHome() {
  let made;
  const folder = () => (made ??= mkdtempSync(join(tmpdir(), 'pawl-browser-')));
  const running = [];
  return {
    folder,
    /** `printed(pattern)` waits for the program to print a match, and gives its first group. */
    start(program, args, env, killSignal = 'SIGKILL') {
      const child = spawn(program, args, {
        env: { PATH: process.env.PATH, HOME: folder(), TMPDIR: folder(), ...env },
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      const exited = once(child, 'exit').catch((error) => error);
      running.push({ child, exited, killSignal });
      let output = '';
      const streams = [child.stdout, child.stderr];
      for (const stream of streams) stream.on('data', (chunk) => (output += chunk));
      const printed = (pattern) =>
        new Promise((resolve, reject) => {
          for (const stream of streams)
            stream.on('data', () => pattern.test(output) && resolve(output.match(pattern)[1]));
          exited.then((how) => reject(new Error(`${program} ended (${how}):\n${output}`)));
        });
      return { printed };
    },
    async remove() {
      for (const { child, exited, killSignal } of running.toReversed()) {
        child.kill(killSignal);
        await exited;
      }
      if (made) rmSync(made, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
