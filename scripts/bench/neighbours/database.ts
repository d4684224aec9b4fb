import { readFileSync } from 'node:fs';
import { hashToken } from '../../../src/server/features/identity/tokens.js';
import { check, times } from '../http.js';
import { newItem } from '../pawl-data.js';
import { type Answer, type Scenario, type Site, until } from './site.js';

/** Holds a lock while the writes that `start` makes wait for it. Gives their answers. */
async function whileLocked(site: Site, lock: string, start: () => Promise<Answer>[]) {
  const holder = await site.sql.reserve();
  try {
    await holder`begin`;
    await holder.unsafe(lock);
    let answered = 0;
    const writes = start().map((write) => write.finally(() => answered++));
    const waiters = () => site.sql`select from pg_stat_activity where wait_event_type = 'Lock'`;
    await until('a write waits for the lock', async () => (await waiters()).length > 0);
    for (const _ of [1, 2, 3]) await site.neighbourWrites();
    check(answered === 0, "another tenant's writes are answered while those still wait");
    return await Promise.all(writes);
  } finally {
    await holder`rollback`;
    holder.release();
  }
}

const timedOut = ({ code, stalled }: Answer) => (stalled?.code ?? code) === 'lock_timeout';

const pushesToLockedRows = (name: string, rows: number): Scenario => ({
  name,
  async run(site, tenant) {
    const items = times(rows, (n) => newItem(tenant.listId, n));
    for (const item of items) await site.call(tenant.token, '/items', item);
    const devices = await Promise.all(times(30, () => site.device(tenant)));
    const pushes = devices.map(({ queue, send }, n) => {
      const params = { itemId: items[n % rows]?.id };
      const mutation = queue({ operationId: 'updateItem', params, body: { title: `By ${n}` } });
      return () => send(mutation);
    });
    const lock = `select from items where list_id = '${tenant.listId}' for update`;
    const answers = await whileLocked(site, lock, () => pushes.map((push) => push()));
    check(answers.every(timedOut), 'each push stalls with lock_timeout');
    const later = await Promise.all(pushes.map((push) => push()));
    check(
      later.every(({ results }) => results?.[0]?.outcome === 'applied'),
      'each applies later',
    );
  },
});

export const databaseScenarios: Scenario[] = [
  pushesToLockedRows('30 devices push to a row that stays locked', 1),
  pushesToLockedRows('30 devices push to 30 rows that stay locked', 30),
  {
    name: '12 writers meet a SHARE lock on their table',
    async run(site, { token, listId }) {
      const create = (n: number) => site.call(token, '/items', newItem(listId, n));
      const answers = await whileLocked(site, 'lock table items in share mode', () =>
        times(12, create),
      );
      check(answers.every(timedOut), 'each write gets lock_timeout');
    },
  },
  {
    name: 'A connection goes silent during a token lookup',
    async run(site, tenant) {
      const device = await site.device(tenant);
      const silenced = site.proxy.silenceAt(hashToken(tenant.token));
      const first = site.call(tenant.token, '/lists');
      await silenced;
      const answers = await Promise.all([
        site.call(tenant.token, '/lists'),
        site.call(device.token, '/sync/replicas/lists'),
        device.send(device.queue({ operationId: 'createList', body: { name: 'Pushed' } })),
        first,
      ]);
      check(
        answers.every(({ status }) => status === 200),
        'lists, replicas and pushes are answered',
      );
    },
  },
  {
    name: 'PostgreSQL is stopped by SIGSTOP',
    stopsDatabase: true,
    async run(site) {
      const pids = (await site.sql`select pid from pg_stat_activity`).map(
        ({ pid }) => pid as number,
      );
      const postmaster = Number(
        readFileSync(`${site.dataFolder}/postmaster.pid`, 'utf8').split('\n')[0],
      );
      const signal = (name: string) => {
        for (const pid of [postmaster, ...pids]) process.kill(pid, name);
      };
      const health = async () => (await site.call('', '/health')).status;
      signal('SIGSTOP');
      const startMs = performance.now();
      const status = await health().finally(() => signal('SIGCONT'));
      site.notes.push(
        `/health answered ${status} after ${Math.round(performance.now() - startMs)} ms.`,
      );
      check(status === 503, '/health answers 503');
      await until('/health answers 200 again', async () => (await health()) === 200);
    },
  },
];
