import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, quoteName } from './database.js';
import { lookupDeadlineMs } from './deadlines.js';
import { isReadOnly } from './driver.js';
import type { Endpoint } from './endpoint.js';

const checkEveryMs = 1000;

/**
 * Listens on a connection of its own, and gives the function that ends it. The command is repeated
 * every second, because a connection that only listens would never notice that it has gone silent.
 */
export async function listenOn(
  endpoint: Endpoint,
  ...[channel, onMessage, onResume]: Parameters<Database['listen']>
) {
  let [lost, ended] = [false, false];
  const sql = endpoint.connect('pawl', {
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
    await sql.unsafe(`set idle_session_timeout = 0; listen ${quoteName(channel)}`);
    // The writes, and so the messages, have gone to another server.
    if (isReadOnly(sql)) return sql.close();
    if (lost && !ended) onResume();
    lost = false;
  }
  async function keepListening() {
    while (!ended) {
      await sleep(checkEveryMs, undefined, { ref: false });
      // A standby refuses to listen. The next connection may find the primary.
      await listen().catch(() => sql.close());
    }
  }
  await listen().catch((error) => end().then(() => Promise.reject(error)));
  void keepListening();
  return end;
}
