import { setTimeout as sleep } from 'node:timers/promises';
import postgres from 'postgres';
import { type Database, quoteName } from './database.js';
import { lockDeadlineMs, lookupDeadlineMs } from './deadlines.js';
import { databaseOn, driverOptions, sessionSettings } from './driver.js';

const listenCheckEveryMs = 1000;

const connectionOptions = {
  ...driverOptions,
  connect_timeout: 5,
  cancel_timeout: 1,
  backoff: (attempt: number) => Math.min(0.05 * 2 ** attempt, 1),
  connection: {
    ...sessionSettings,
    application_name: 'pawl',
    lock_timeout: lockDeadlineMs,
    // A frozen server process must not keep its locks.
    idle_in_transaction_session_timeout: 30_000,
  },
};

/**
 * Listens on a connection of its own, and gives the function that ends it. The command is repeated
 * every second, because a connection that only listens would never notice that it has gone silent.
 */
async function listenOn(
  url: string,
  ...[channel, onMessage, onResume]: Parameters<Database['listen']>
) {
  let [lost, ended] = [false, false];
  const sql = postgres(url, {
    ...connectionOptions,
    max: 1,
    max_lifetime: null,
    query_timeout: (2 * lookupDeadlineMs) / 1000,
    onnotify: (_, text) => onMessage(text),
    onclose: () => {
      lost = true;
    },
  });
  const end = () => {
    ended = true;
    return sql.end({ timeout: 0 });
  };
  async function listen() {
    await sql.unsafe(`listen ${quoteName(channel)}`);
    if (lost && !ended) onResume();
    lost = false;
  }
  async function keepListening() {
    while (!ended) {
      await sleep(listenCheckEveryMs, undefined, { ref: false });
      await listen().catch(() => {});
    }
  }
  await listen().catch((error) => end().then(() => Promise.reject(error)));
  void keepListening();
  return end;
}

export function openPostgres(url: string, poolSize: number, deadlineMs: number): Database {
  const sql = postgres(url, { ...connectionOptions, max: poolSize });
  const ends = [() => sql.end({ timeout: 5 })];
  return databaseOn(
    sql,
    {
      engine: 'postgres',
      listen: async (...listener) => void ends.push(await listenOn(url, ...listener)),
      close: async () => void (await Promise.all(ends.map((end) => end()))),
    },
    deadlineMs,
  );
}
