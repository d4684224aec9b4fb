import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { account, freePort } from './cluster.js';
import { findPgBouncer } from './programs.js';

/**
 * Starts a throwaway PgBouncer on loopback, before the server and for the login in `databaseUrl`.
 * It has the settings that it ships with unless told.
 */
export async function startPgBouncer(
  databaseUrl: string,
  settings: Record<string, string | number> = {},
) {
  const { hostname, port, username, password } = new URL(databaseUrl);
  const folder = mkdtempSync(join(tmpdir(), 'pawl-pgbouncer-'));
  const owner = account();
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  const all = {
    listen_addr: '127.0.0.1',
    listen_port: await freePort(),
    unix_socket_dir: '',
    auth_type: 'trust',
    auth_file: join(folder, 'users'),
    ...settings,
  };
  const lines = [
    '[databases]',
    `* = host=${hostname} port=${port || 5432}`,
    '[pgbouncer]',
    ...Object.entries(all).map(([name, value]) => `${name} = ${value}`),
  ];
  writeFileSync(all.auth_file, `"${username}" "${decodeURIComponent(password)}"\n`);
  writeFileSync(join(folder, 'ini'), `${lines.join('\n')}\n`);

  const child = spawn(findPgBouncer() ?? 'pgbouncer', [join(folder, 'ini')], {
    ...owner,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  let log = '';
  await new Promise<void>((resolve, reject) => {
    child.stderr.on('data', (text) => {
      log = (log + text).slice(-4000);
      if (log.includes('process up')) resolve();
    });
    exited.then(() => reject(new Error(`PgBouncer did not start:\n${log}`)), reject);
  });
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${all.listen_port}` }).href,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
