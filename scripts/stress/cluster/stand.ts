import { appendFileSync } from 'node:fs';
import { runPawl } from '../../support/process.js';
import {
  haproxyConfig,
  pawlSettings,
  pgbouncerConfig,
  pgbouncerUsers,
  setUpStatements,
} from './configs.js';
import { loopbackLayout, type Programs, unusedPort } from './layout.js';
import { query, startPatroni } from './patroni.js';
import { until } from './until.js';
import type { Workspace } from './workspace.js';

export type ClusterStand = Awaited<ReturnType<typeof startClusterStand>>;

/** Two Pawl servers, behind them PgBouncer, then HAProxy, then Patroni's primary. */
export async function startClusterStand(workspace: Workspace, programs: Programs) {
  const layout = await loopbackLayout(workspace.folder, programs);
  const patroni = await startPatroni(workspace, layout, programs);
  const { leader } = await patroni.caughtUp();
  for (const text of setUpStatements(layout)) await patroni.asSuperuser(leader, text);

  const settings = pawlSettings(layout);
  const reachesPrimary = async (url: string) =>
    (await query(url, 'select 1 where not pg_is_in_recovery()')).length > 0;
  const haproxyFile = workspace.write('haproxy.cfg', haproxyConfig(layout));
  workspace.start('haproxy', programs.haproxy, ['-db', '-f', haproxyFile]);
  // HAProxy takes every member for the primary until its first check of it.
  await until(
    'HAProxy has ruled out both standbys',
    () => (workspace.readLog('haproxy').match(/is DOWN/g)?.length ?? 0) >= 2,
  );
  const usersFile = workspace.write('userlist.txt', pgbouncerUsers(layout));
  const pgbouncerFile = workspace.write('pgbouncer.ini', pgbouncerConfig(layout, usersFile));
  workspace.start('pgbouncer', programs.pgbouncer, [pgbouncerFile]);
  await until('PgBouncer reaches the primary', () => reachesPrimary(settings.DATABASE_URL));

  const ports = [await unusedPort(), await unusedPort()];
  const nameOf = (index: number) => `pawl${index + 1}`;

  async function startServer(index: number) {
    const name = nameOf(index);
    const env = { ...settings, PORT: String(ports[index]), PAWL_SIGNUP: 'open' };
    const { child, output } = runPawl(['serve'], env);
    workspace.adopt(name, child);
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => appendFileSync(workspace.logFile(name), chunk));
    await until(
      `${name} listens`,
      () => output().includes('listening on') || !workspace.isRunning(name),
    );
    workspace.checkAlive();
  }

  await Promise.all(ports.map((_, index) => startServer(index)));
  const printed = () => ports.map((_, index) => workspace.readLog(nameOf(index))).join('');
  return {
    patroni,
    origins: ports.map((port) => `http://127.0.0.1:${port}`),
    token: await until('a server prints the token', () => /TOKEN=(\S+)/.exec(printed())?.[1]),
    killServer: (index: number) => workspace.kill(nameOf(index)),
    startServer,
  };
}
