import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../support/cluster.js';
import { onPath, postgresPrograms } from '../../support/programs.js';
import type { Layout } from './configs.js';

const packages = 'postgresql patroni python3-etcd etcd-server haproxy pgbouncer';

function missing(name: string): never {
  throw new Error(`--cluster needs ${name}. On Debian, install these packages: ${packages}`);
}

/** Debian puts some of them in /usr/sbin, which only root has on the PATH. */
const find = (name: string) =>
  onPath(name) ?? [join('/usr/sbin', name)].find(existsSync) ?? missing(name);

export const findPrograms = () => ({
  postgres: postgresPrograms() ?? missing('PostgreSQL'),
  etcd: find('etcd'),
  patroni: find('patroni'),
  haproxy: find('haproxy'),
  pgbouncer: find('pgbouncer'),
});
export type Programs = ReturnType<typeof findPrograms>;

const given = new Set<number>();

/** A port stays free until its program starts, so the system may offer it twice. */
export async function unusedPort(): Promise<number> {
  const port = await freePort();
  if (given.has(port)) return unusedPort();
  given.add(port);
  return port;
}

const password = () => `p${randomBytes(16).toString('hex')}`;

/** The whole cluster on this machine. */
export async function loopbackLayout(folder: string, programs: Programs): Promise<Layout> {
  const member = async (name: string) => ({
    name,
    host: '127.0.0.1',
    postgresPort: await unusedPort(),
    patroniPort: await unusedPort(),
    dataFolder: join(folder, name),
  });
  return {
    members: await Promise.all(['db1', 'db2', 'db3'].map(member)),
    etcdHosts: [`127.0.0.1:${await unusedPort()}`],
    network: '127.0.0.1/32',
    haproxyPort: await unusedPort(),
    pgbouncerPort: await unusedPort(),
    postgresPrograms: programs.postgres,
    passwords: {
      patroni: password(),
      postgres: password(),
      replicator: password(),
      pawl: password(),
    },
  };
}
