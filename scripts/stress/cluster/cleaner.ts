// A process of its own, which outlives the run however that ends, even by SIGKILL. It then ends
// the processes that the run has reported, and removes the run's folder.
import { existsSync, globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A negative `pid` is a process group. */
export interface Report {
  pid: number;
  running: boolean;
}

const folder = process.argv[2] as string;
const pids = new Set<number>();

function signal(pid: number, name: NodeJS.Signals) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** Patroni starts PostgreSQL outside its own process group. */
async function stopPostgres(pidFile: string) {
  const pid = Number.parseInt(readFileSync(pidFile, 'utf8'), 10);
  // Unlike SIGKILL, this lets it end its children and free its shared memory.
  if (pid > 0) signal(pid, 'SIGQUIT');
  for (let tries = 0; tries < 100 && existsSync(pidFile); tries++) await sleep(100);
}

process.on('message', ({ pid, running }: Report) => (running ? pids.add(pid) : pids.delete(pid)));
process.on('disconnect', async () => {
  for (const pid of pids) signal(pid, 'SIGKILL');
  await Promise.allSettled(globSync(join(folder, '*', 'postmaster.pid')).map(stopPostgres));
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
});
process.send?.('ready');
