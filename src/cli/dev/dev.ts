import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../project/find.js';
import type { Report } from './messages.js';
import { Watcher } from './watch.js';

const pollMs = 150;
const defaults = { PAWL_LOG_ERROR_TEXT: 'on', PAWL_STOP_SECONDS: '1' };

const isRunning = (child?: ChildProcess): child is ChildProcess =>
  child?.exitCode === null && child.signalCode === null;

async function stop(child?: ChildProcess): Promise<void> {
  if (!isRunning(child)) return;
  child.kill();
  await once(child, 'exit');
}

/** Whether the process makes that report before it ends. */
const reaches = (child: ChildProcess, type: Report['type']) =>
  new Promise<boolean>((resolve) => {
    if (!isRunning(child)) resolve(false);
    child.on('message', (report: Report) => report.type === type && resolve(true));
    child.once('exit', () => resolve(false));
  });

/** Serves the project, and starts it again after each save. It runs until a signal ends it. */
export async function dev({ folder }: Project): Promise<void> {
  const watcher = new Watcher(folder);
  let serving: ChildProcess | undefined;
  let hasGenerated = false;

  /** Replaces the server only if its successor has loaded, so a broken save leaves it running. */
  async function takeOver(child: ChildProcess): Promise<void> {
    hasGenerated = true;
    await stop(serving);
    serving = child;
    // If the process has ended meanwhile, `reaches` says so.
    child.send('start', () => {});
    await reaches(child, 'listening');
    watcher.acceptMigrations();
  }

  function load() {
    const child = fork(new URL('server.js', import.meta.url), hasGenerated ? [] : ['--first'], {
      env: { ...defaults, ...process.env },
    });
    child.on('message', (report: Report) => report.type === 'uses' && watcher.add(report.path));
    child.once('exit', (code) => {
      if (!code) return;
      const state = isRunning(serving) ? 'The last working version is still served.' : 'Stopped.';
      console.error(`${state} Waiting for your next save.`);
    });
    return child;
  }

  const ended = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => ended.abort());

  while (!ended.signal.aborted) {
    const child = load();
    let hasLoaded = false;
    void reaches(child, 'loaded').then((ok) => {
      hasLoaded = ok;
    });
    do {
      await sleep(pollMs);
      if (hasLoaded && child !== serving) await takeOver(child);
    } while (!ended.signal.aborted && !watcher.hasChanged());
    // A process that is still loading has old code, and has written no migration.
    if (child !== serving) await stop(child);
    if (!ended.signal.aborted) console.log('A file has changed. Restarting.');
  }
  await stop(serving);
}
