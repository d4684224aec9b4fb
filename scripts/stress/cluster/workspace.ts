import { type ChildProcess, fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  closeSync,
  existsSync,
  globSync,
  mkdtempSync,
  openSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { account } from '../../support/cluster.js';
import type { Report } from './cleaner.js';

export type Workspace = Awaited<ReturnType<typeof openWorkspace>>;

/** A temporary folder, and the programs that run in it. Neither outlasts this process. */
export async function openWorkspace() {
  const owner = account();
  const folder = mkdtempSync(join(tmpdir(), 'pawl-cluster-'));
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  // Detached, so that a Ctrl-C does not reach it.
  const cleaner = fork(join(import.meta.dirname, 'cleaner.ts'), [folder], {
    detached: true,
    execArgv: [],
  });
  await once(cleaner, 'message');
  const running = new Map<string, { child: ChildProcess; pid: number }>();
  const endedByThemselves: string[] = [];
  const logFile = (name: string) => join(folder, `${name}.log`);
  const readLog = (name: string) =>
    existsSync(logFile(name)) ? readFileSync(logFile(name), 'utf8') : '';
  const report = (message: Report) => cleaner.connected && cleaner.send(message);

  /** Takes charge of a process. A negative `pid` stands for its whole group. */
  function adopt(name: string, child: ChildProcess, pid = child.pid) {
    if (!pid) throw new Error(`${name} could not be started.`);
    running.set(name, { child, pid });
    report({ pid, running: true });
    child.on('exit', () => {
      report({ pid, running: false });
      if (running.delete(name)) endedByThemselves.push(name);
    });
  }

  return {
    folder,
    logFile,
    readLog,
    adopt,
    /** Gives the file's path. */
    write(name: string, text: string) {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    },
    start(name: string, program: string, args: string[]) {
      const log = openSync(logFile(name), 'a');
      const child = spawn(program, args, {
        ...owner,
        cwd: folder,
        env: { PATH: process.env.PATH, HOME: folder, TZ: 'UTC', LC_ALL: 'C' },
        stdio: ['ignore', log, log],
        detached: true,
      });
      closeSync(log);
      adopt(name, child, child.pid && -child.pid);
    },
    async kill(name: string) {
      const found = running.get(name);
      if (!found) throw new Error(`${name} is not running.`);
      running.delete(name);
      process.kill(found.pid, 'SIGKILL');
      await once(found.child, 'exit');
    },
    isRunning: (name: string) => running.has(name),
    checkAlive() {
      if (endedByThemselves.length > 0) throw new Error(`${endedByThemselves} ended unasked.`);
    },
    logs: () =>
      Object.fromEntries(
        globSync('*.log', { cwd: folder }).map((file) => [
          file,
          readFileSync(join(folder, file), 'utf8'),
        ]),
      ),
    async close() {
      cleaner.disconnect();
      await once(cleaner, 'exit');
    },
  };
}
