import { readFileSync } from 'node:fs';
import postgres from 'postgres';
import { startCluster } from '../support/cluster.js';
import { spawnServer } from '../support/process.js';

export type Stand = Awaited<ReturnType<typeof startStand>>;

/** A process's resident memory, now (`VmRSS`) or at its peak (`VmHWM`). It reads Linux's /proc. */
export function memoryMb(pid: number | undefined, field: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024);
}

/** The built server on a throwaway PostgreSQL with its default settings, so with `fsync` and `synchronous_commit` on. */
export async function startStand(env: Record<string, string> = {}) {
  const cluster = await startCluster();
  const settings = {
    DATABASE_URL: cluster.url,
    PAWL_SIGNUP: 'open',
    PAWL_RATE_LIMIT: 'off',
    ...env,
  };
  const flags = process.env.BENCH_NODE_FLAGS?.split(' ') ?? [];
  const server = await spawnServer(settings, flags).catch((error) => {
    cluster.stop();
    throw error;
  });
  const sql = postgres(cluster.url, { max: 1 });
  return {
    origin: server.url,
    databaseUrl: cluster.url,
    sql,
    memoryMb: (field: 'VmRSS' | 'VmHWM') => memoryMb(server.child.pid, field),
    async stop() {
      await sql.end();
      await server.stop();
      cluster.stop();
    },
  };
}

/** Makes a value when it is first asked for, so that a run of some workloads stores only their data. */
export function lazy<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
