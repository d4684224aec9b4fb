import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postgresPrograms } from './programs.js';

export function freePort(): Promise<number> {
  return new Promise((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address() as { port: number };
      server.close(() => resolve(port));
    });
  });
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function account() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a throwaway PostgreSQL on loopback, with the settings that it ships with unless told. */
export async function startCluster(settings: Record<string, string | number> = {}) {
  const [folder, port, owner] = [
    mkdtempSync(join(tmpdir(), 'pawl-pg-')),
    await freePort(),
    account(),
  ];
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  const data = join(folder, 'data');
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(postgresPrograms() ?? '', program), args, {
      ...owner,
      cwd: folder,
      stdio: 'pipe',
    });
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: folder, ...settings };
  const options = Object.entries(all)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ');
  const start = () =>
    run('pg_ctl', 'start', '-w', '-D', data, '-l', join(folder, 'log'), '-o', options);
  /** As a crash: no checkpoint, and recovery at the next start. */
  const crash = () => run('pg_ctl', 'stop', '-D', data, '-m', 'immediate');

  run(
    'initdb',
    '-D',
    data,
    '-U',
    'postgres',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  );
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    /** The data folder, which also has pg_hba.conf. */
    data,
    start,
    crash,
    /** Runs one of PostgreSQL's programs as the cluster's owner. */
    run,
    stop() {
      crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
