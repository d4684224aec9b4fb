import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import postgres from 'postgres';
import { type Layout, type Member, patroniConfig } from './configs.js';
import { type Programs, unusedPort } from './layout.js';
import { until } from './until.js';
import type { Workspace } from './workspace.js';

const opened = /^(\S+) (\S+) UTC .*database system is ready to accept connections/gm;

/** Runs one statement on a connection of its own. */
export async function query<T extends object>(url: string, text: string): Promise<T[]> {
  const sql = postgres(url, { max: 1, connect_timeout: 30, onnotice: () => {} });
  try {
    return await sql.unsafe<T[]>(text);
  } finally {
    await sql.end({ timeout: 0 });
  }
}

async function startEtcd(workspace: Workspace, { etcdHosts }: Layout, program: string) {
  const [client, peer] = [`http://${etcdHosts[0]}`, `http://127.0.0.1:${await unusedPort()}`];
  workspace.start('etcd', program, [
    '--data-dir=etcd',
    `--listen-client-urls=${client}`,
    `--advertise-client-urls=${client}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
  ]);
  await until('etcd answers', async () => (await fetch(`${client}/health`)).ok);
}

/** Starts a primary and two standbys under Patroni, and gives what can be done to them. */
export async function startPatroni(workspace: Workspace, layout: Layout, programs: Programs) {
  const { members, passwords } = layout;

  const asSuperuser = <T extends object>(member: Member, text: string, database = 'postgres') =>
    query<T>(
      `postgres://postgres:${passwords.postgres}@${member.host}:${member.postgresPort}/${database}`,
      text,
    );

  async function call({ host, patroniPort }: Member, path: string, body?: object) {
    const response = await fetch(`http://${host}:${patroniPort}${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Basic ${btoa(`patroni:${passwords.patroni}`)}` },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    await response.body?.cancel();
    return response.status;
  }

  function start(member: Member) {
    const config = workspace.write(`${member.name}.yml`, patroniConfig(layout, member));
    workspace.start(member.name, programs.patroni, [config]);
  }

  const primary = (among = members) =>
    until('Patroni has a primary', async () => {
      for (const member of among) if ((await call(member, '/primary')) === 200) return member;
      return undefined;
    });

  /** Waits until both standbys stream, and have replayed all that is committed now. */
  async function caughtUp() {
    const leader = await primary();
    const [now] = await asSuperuser<{ lsn: string }>(leader, 'select pg_current_wal_lsn() as lsn');
    const senders = await until('both standbys have caught up', async () => {
      const rows = await asSuperuser<{ pid: number }>(
        leader,
        `select pid from pg_stat_replication
          where application_name in (${members.map(({ name }) => `'${name}'`)})
            and state = 'streaming' and replay_lsn >= '${now?.lsn}'`,
      );
      return rows.length === members.length - 1 && rows;
    });
    const standbys = members.filter((member) => member !== leader);
    return { leader, standbys, senderPids: senders.map(({ pid }) => pid) };
  }

  /** Gives the new primary. */
  async function switchOver() {
    const { leader, standbys } = await caughtUp();
    // Patroni answers 412 until it has seen that the standbys are healthy.
    await until(
      'Patroni starts the switchover',
      async () => (await call(leader, '/switchover', { leader: leader.name })) !== 412,
      500,
    );
    return primary(standbys);
  }

  /** Freezes the processes that send the primary's log, so that its next commits stay with it. */
  async function stallStandbys() {
    const { leader, standbys, senderPids } = await caughtUp();
    for (const pid of senderPids) process.kill(pid, 'SIGSTOP');
    return {
      /** As if its machine had died: Patroni cannot hand over, and its lease must run out. */
      async killPrimary() {
        await workspace.kill(leader.name);
        const pidFile = join(leader.dataFolder, 'postmaster.pid');
        const postmaster = Number.parseInt(readFileSync(pidFile, 'utf8'), 10);
        // The other backends exit when they see that the postmaster is gone.
        for (const pid of [postmaster, ...senderPids]) process.kill(pid, 'SIGKILL');
        // The system may give that id to another process, which nobody must then signal.
        rmSync(pidFile);
      },
      promoted: () => primary(standbys),
      rejoin: () => start(leader),
    };
  }

  /** When the member last began to accept writes, by its own log. */
  const writableSinceMs = (member: Member, afterMs: number) =>
    until(`${member.name} logs its promotion`, () => {
      const [, day, time] = [...workspace.readLog(member.name).matchAll(opened)].at(-1) ?? [];
      const atMs = Date.parse(`${day}T${time}Z`);
      return atMs > afterMs && atMs;
    });

  await startEtcd(workspace, layout, programs.etcd);
  for (const member of members) start(member);
  return { asSuperuser, primary, caughtUp, switchOver, stallStandbys, writableSinceMs };
}
