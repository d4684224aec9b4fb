import * as fc from 'fast-check';
import { v7 } from 'uuid';
import { describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { labApi, quietly } from './lab/api.js';

const limit = 6;
const dates = [0, 1, 1, 2, 3, 5, 8, 40].map((days) =>
  new Date(Date.now() - days * 86_400_000).toISOString(),
);

function withoutWindow() {
  const api = labApi()();
  api.contract.paths['/notes'].get['x-replica'].window = 'all';
  return api;
}

describe.each([
  ['with a window', labApi(), (note) => note.dueAt !== dates[7], (note) => note.dueAt],
  ['without one', withoutWindow, () => true, () => ''],
])('G7: the edge of a full replica %s', (_, api, inWindow, fieldOf) => {
  const server = useServer({ api, env: quietly });

  async function expectNewest(user, replica) {
    const { truncated } = (await replica.refresh()).at(-1);
    const visible = (await user.get('/notes')).body.items.filter(inWindow).reverse();
    const newest = visible.sort((a, b) => fieldOf(b).localeCompare(fieldOf(a)));
    expect(replica.rows).toEqual(new Map(newest.slice(0, limit).map((row) => [row.id, row])));
    expect(truncated).toBe(newest.length > limit);
    return truncated;
  }

  async function fullReplica() {
    const user = await server.tenant();
    const made = [];
    for (let n = 0; n < limit + 2; n++) made.push(await user.create('/notes', { dueAt: dates[1] }));
    const replica = user.replica('notes');
    await replica.refresh();
    return { user, made, replica };
  }

  test('is exact after every refresh', async () => {
    const names = ['create', 'retitle', 'redate', 'delete', 'share', 'unshare'];
    const name = fc.constantFrom('create', 'create', 'retitle', ...names);
    const rounds = fc.array(fc.array(fc.tuple(name, fc.nat(20), fc.nat(7)), { maxLength: 3 }), {
      minLength: 25,
      maxLength: 25,
    });
    let truncations = 0;
    const property = fc.property(rounds, async (steps) => {
      const user = await server.tenant();
      const [other, own, foreign] = [await user.colleague(), [], []];
      const replica = user.replica('notes', { limit: 2 });
      const any = { headers: { 'if-match': '*' } };
      for (const round of steps) {
        for (const [name, n, age] of round) {
          const [path, dueAt] = [`/notes/${own[n % own.length] ?? v7()}`, dates[age]];
          const sharing = () => `/notes/${foreign[n % foreign.length]}/readers/${user.userId}`;
          if (name === 'create' || foreign.length === 0)
            foreign.push((await other.create('/notes', { dueAt })).id);
          if (name === 'create') own.push((await user.create('/notes', { dueAt })).id);
          if (name === 'retitle') await user.patch(path, { title: `${n}` }, any);
          if (name === 'redate') await user.patch(path, { dueAt }, any);
          if (name === 'delete') await user.delete(path);
          if (name === 'share') await other.put(sharing());
          if (name === 'unshare') await other.delete(sharing());
        }
        truncations += Number(await expectNewest(user, replica));
      }
    });
    const numRuns = Number(process.env.PROPERTY_RUNS ?? 5);
    await fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
    expect(truncations).toBeGreaterThan(20);
  }, 600_000);

  test('stays where it is when an old ordinal commits late', async () => {
    const { user, replica } = await fullReplica();
    await server.sql(
      `insert into notes (id, tenant_id, ordinal, owner_id, title, due_at) values ($1, $2, 1, $3, '', $4)`,
      ...[v7(), user.tenantId, user.userId, dates[1]],
    );
    await expectNewest(user, replica);
  });

  test('moves when a record takes a new ordinal', async () => {
    const { user, made, replica } = await fullReplica();
    await server.sql(
      `update notes set ordinal = nextval('pawl.ordinal') where id = $1`,
      made[0].id,
    );
    await expectNewest(user, replica);
    expect(replica.rows.has(made[0].id)).toBe(true);
  });

  test('follows new rows without a walk of the replica', async () => {
    const { user, replica } = await fullReplica();
    const [bound, asked] = [server.kernel.replicas.get('notes'), new Set()];
    bound.sql = new Proxy(bound.sql, { get: (sql, name) => asked.add(name) && sql[name] });
    await user.create('/notes', { dueAt: dates[0] });
    await expectNewest(user, replica);
    expect([asked.has('lastToFit'), asked.has('count')]).toEqual([false, false]);
    await user.delete(`/notes/${[...replica.rows.keys()][0]}`);
    await expectNewest(user, replica);
    expect(asked.has('lastToFit')).toBe(true);
  });
});
