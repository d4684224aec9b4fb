import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/database.js';
import { useServer } from '../support/server.js';
import { fieldApi } from './field/api.js';
import { addBranch, rowsIn } from './field/rows.js';

const server = useServer({ api: () => fieldApi() });

/** A connection whose writes stay uncommitted until `commit`. One that meets a lock is left out. */
function writerFor(tenantId) {
  const db = connect(server.database.url);
  onTestFinished(() => db.end());
  let isOpen = false;
  async function run(text, ...values) {
    if (!isOpen) await db.unsafe(`begin; set local lock_timeout = 1`);
    isOpen = true;
    await db`savepoint one`;
    await db.unsafe(text, values).catch((error) => {
      if (!['55P03', '23503', '23505'].includes(error.code)) throw error;
      return db`rollback to one`;
    });
  }
  async function commit() {
    if (isOpen) await db`commit`;
    isOpen = false;
  }
  return { ...rowsIn(run, tenantId), run, commit, end: () => db.end() };
}

test.each(['removal', 'grant'])(
  'a record that is made while a %s is uncommitted follows it',
  async (change) => {
    const user = await (await server.tenant()).colleague();
    const [rows, slow] = [rowsIn(server.sql, user.tenantId), writerFor(user.tenantId)];
    const { regionId, inspectionId } = await addBranch(rows);
    const membership = { regionId, userId: user.userId };
    if (change === 'grant') await slow.add('members', membership);
    else await slow.remove('members', await rows.add('members', membership));
    await rows.add('photos', { inspectionId });
    const replica = user.replica('photos');
    await replica.refresh();
    const before = replica.rows.size;
    await slow.commit();
    await replica.refresh();
    expect([before, replica.rows.size]).toEqual(change === 'grant' ? [0, 2] : [2, 0]);
  },
);

const names = ['regions', 'members', 'sites', 'inspections', 'photos', 'reports'];
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** Each write takes a writer, and `one`, which picks among the ids or users of a sort. */
const writes = {
  grant: (w, one) => w.add('members', { regionId: one('regions'), userId: one('users') }),
  revoke: (w, one) => w.remove('members', one('members')),
  suspend: (w, one) =>
    w.run('update members set active = not active where id = $1', one('members')),
  transfer: (w, one) => w.set('members', one('members'), 'regionId', one('regions')),
  moveSite: (w, one) => w.set('sites', one('sites'), 'regionId', one('regions')),
  sellSite: (w, one) => w.set('sites', one('sites'), 'companyId', one('companies')),
  deleteSite: (w, one) => w.remove('sites', one('sites')),
  remakeSite: (w, one) => w.add('sites', { id: one('sites'), regionId: one('regions') }),
  inspect: (w, one) => w.add('inspections', { siteId: one('sites') }),
  moveInspection: (w, one) => w.set('inspections', one('inspections'), 'siteId', one('sites')),
  assign: (w, one) => w.set('inspections', one('inspections'), 'assigneeId', one('users')),
  invite: (w, one) =>
    w.add('guests', { id: one('users'), inspectionId: one('inspections'), position: 0 }),
  uninvite: (w, one) => w.remove('guests', one('users')),
  deleteInspection: (w, one) => w.remove('inspections', one('inspections')),
  shoot: (w, one) => w.add('photos', { inspectionId: one('inspections') }),
  movePhoto: (w, one) => w.set('photos', one('photos'), 'inspectionId', one('inspections')),
  retitle: (w, one) => w.set('photos', one('photos'), 'title', v7()),
  deletePhoto: (w, one) => w.remove('photos', one('photos')),
  report: (w, one) =>
    w.add('reports', { regionId: one('regions'), authorId: one('users'), dueAt: one('dates') }),
  redate: (w, one) => w.set('reports', one('reports'), 'dueAt', one('dates')),
  handOver: (w, one) => w.set('reports', one('reports'), 'authorId', one('users')),
};

const makes = { grant: 'members', inspect: 'inspections', shoot: 'photos', report: 'reports' };

async function listed(caller, name) {
  const { items } = (await caller.get(`/${name}?limit=200`)).body;
  if (name !== 'reports') return items;
  const inWindow = items.filter(({ dueAt }) => dueAt > daysAgo(30)).reverse();
  return inWindow.sort((a, b) => b.dueAt.localeCompare(a.dueAt)).slice(0, 4);
}

const reached = { gained: 0, lost: 0, midRound: 0, reset: 0 };

/** Fetches a page, which may hold only rows that REST shows now, and name as removed only ones that it once showed. */
async function checkedPage({ caller, name, replica, everSeen }) {
  const [had, wasPaging] = [new Set(replica.rows.keys()), replica.isPaging];
  const page = await replica.page();
  const visible = (await caller.get(`/${name}?limit=200`)).body.items;
  for (const { id } of visible) everSeen.add(id);
  expect(visible).toEqual(expect.arrayContaining(page.rows));
  expect(page.removed.filter((id) => !everSeen.has(id))).toEqual([]);
  replica.isPaging = page.hasMore;
  reached.gained += page.rows.filter(({ id }) => !had.has(id)).length;
  reached.lost += page.removed.filter((id) => had.has(id)).length;
  reached.midRound += Number(!!wasPaging);
  reached.reset += Number(page.reset);
  return page;
}

async function runSteps(steps, limit, watched) {
  const owner = await server.tenant();
  const [ann, bob, companyId] = [await owner.colleague(), await owner.colleague(), v7()];
  const writers = [0, 1, 2].map(() => writerFor(owner.tenantId));
  const ids = Object.fromEntries(names.map((name) => [name, []]));
  ids.users = [ann.userId, ann.userId, bob.userId];
  [ids.companies, ids.dates] = [[companyId, companyId, v7()], [0, 1, 1, 3, 40].map(daysAgo)];
  for (const n of [0, 1, 2]) {
    const branch = await addBranch(writers[0]);
    for (const [key, id] of Object.entries(branch)) ids[key.replace('Id', 's')].push(id);
    ids.members.push(
      await writers[0].add('members', { regionId: branch.regionId, userId: ids.users[n] }),
    );
    for (const dueAt of ids.dates.slice(0, 3)) {
      ids.photos.push(await writers[0].add('photos', { inspectionId: branch.inspectionId }));
      ids.reports.push(
        await writers[0].add('reports', { regionId: branch.regionId, authorId: ann.userId, dueAt }),
      );
    }
  }
  await writers[0].commit();
  const device = await ann.device({ scope: { companyId } });
  const followers = [
    [device, 'photos'],
    [ann, 'reports'],
    [bob, watched],
  ].map(([caller, name]) => ({
    caller,
    name,
    replica: caller.replica(name, { limit }),
    everSeen: new Set(),
  }));

  for (const [step, w, picks] of steps) {
    if (step === 'commit') await writers[w].commit();
    else if (step === 'page') await checkedPage(followers[w]);
    else if (step === 'role')
      await owner.patch(`/users/${bob.userId}`, { role: picks[0] % 2 ? 'admin' : 'member' });
    else {
      const left = [...picks];
      const id = await writes[step](writers[w], (sort) => ids[sort][left.pop() % ids[sort].length]);
      ids[makes[step]]?.push(id);
      // The first writer commits at once, and the others at some later step.
      if (w === 0) await writers[0].commit();
    }
  }
  for (const writer of writers) await writer.commit().then(writer.end);
  for (const follower of followers) {
    // The first pass finishes the round that is under way.
    for (const _ of [1, 2]) while ((await checkedPage(follower)).hasMore);
    const { caller, name, replica } = follower;
    expect(replica.rows).toEqual(new Map((await listed(caller, name)).map((row) => [row.id, row])));
  }
}

test('under concurrent grants, moves, role changes and writes, each replica ends as its list', async () => {
  const kind = fc.oneof(
    { weight: 10, arbitrary: fc.constantFrom(...Object.keys(writes)) },
    { weight: 5, arbitrary: fc.constantFrom('grant', 'revoke', 'suspend', 'transfer', 'moveSite') },
    { weight: 12, arbitrary: fc.constant('page') },
    { weight: 3, arbitrary: fc.constant('commit') },
    { weight: 1, arbitrary: fc.constant('role') },
  );
  const step = fc.tuple(kind, fc.nat(2), fc.array(fc.nat(59), { minLength: 3, maxLength: 3 }));
  const property = fc.property(
    fc.array(step, { minLength: 70, maxLength: 100 }),
    fc.constantFrom(2, 3, 50),
    fc.constantFrom(...names),
    runSteps,
  );
  const [seed, numRuns] = [process.env.PROPERTY_SEED ?? 1, process.env.PROPERTY_RUNS ?? 8].map(
    Number,
  );
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
  for (const [state, times] of Object.entries(reached)) expect(times, state).toBeGreaterThan(0);
}, 900_000);
