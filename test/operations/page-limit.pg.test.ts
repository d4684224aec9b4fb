import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/database.js';
import { useServer } from '../support/server.js';

const server = useServer({ env: { PAWL_POOL_SIZE: '2' } });

/** Holds up every read of the lists until the commit. */
async function lockLists() {
  const sql = connect(server.database.url);
  onTestFinished(() => sql.end());
  await sql`begin`;
  await sql`lock table lists`;
  return sql;
}

const untilWaiting = (count) => expect.poll(() => server.kernel.gate.waiting).toBe(count);

test('pages wait their turn, and leave a connection to writes', async () => {
  const [owner, sql] = [await server.tenant(), await lockLists()];
  const pages = ['/lists', '/sync/replicas/lists', '/lists'].map((path) => owner.get(path));
  await untilWaiting(3);
  expect((await owner.post('/rewards', { title: 'Cake', cost: 1 })).status).toBe(201);
  await sql`commit`;
  expect((await Promise.all(pages)).map(({ status }) => status)).toEqual([200, 200, 200]);
});

test('a page that is refused or given up on passes its turn on', async () => {
  const [owner, sql, abort] = [await server.tenant(), await lockLists(), new AbortController()];
  const options = { headers: { authorization: `Bearer ${owner.token}` }, signal: abort.signal };
  const abandoned = [1, 2, 3].map(() => fetch(`${server.url}/lists`, options).catch(() => {}));
  await untilWaiting(3);
  abort.abort();
  await Promise.all(abandoned);
  await sql`commit`;
  expect((await owner.get('/lists?cursor=wrong')).status).toBe(422);
  expect((await owner.get('/lists')).status).toBe(200);
  await untilWaiting(0);
});
