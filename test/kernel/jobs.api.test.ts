import { defineJob, runJob, systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { shippedApi } from '../../src/api.js';
import { lists } from '../../src/modules/household/kinds.js';
import { connect, engine } from '../support/database.js';
import { useServer } from '../support/server.js';

/** The attempts that have started. Each hangs, and ignores its signal, until the test ends it. */
let started = [];
const hang = (_, context) => new Promise((end) => started.push({ context, end }));
const jobs = [
  runJob(defineJob('hang'), hang),
  runJob(defineJob('hang briefly'), hang, { timeoutMs: 500 }),
  runJob(defineJob('quick'), async () => {}),
];

const server = useServer({
  env: { PAWL_LOG_LEVEL: 'error' },
  api(env) {
    const { modules, ...api } = shippedApi(env);
    const [first, ...rest] = modules;
    return { ...api, modules: [{ ...first, jobs: [...(first.jobs ?? []), ...jobs] }, ...rest] };
  },
});

afterEach(async () => {
  await server.sql('delete from pawl.jobs');
  for (const { end } of started) end();
  started = [];
});

const enqueue = (name, tenantId, count = 1) =>
  server.kernel.contextOf(systemActor(tenantId)).write({
    name: 'enqueue',
    locks: lists.find(v7()),
    apply(_, unit) {
      for (let n = 0; n < count; n++) unit.enqueue(defineJob(name), null);
    },
  });

const stored = (name) => server.sql('select * from pawl.jobs where name = $1', name);
const eventually = (read) => expect.poll(read, { timeout: 15_000 });
const startedBy = (tenantId) =>
  started.filter(({ context }) => context.actor.tenantId === tenantId);

describe('the time limit', () => {
  const rename = (context, id) =>
    context.write({
      name: 'rename',
      locks: lists.byId(id),
      apply: (list) => ({ ...list, name: 'Renamed' }),
    });

  async function ownerWithList() {
    const owner = await server.tenant();
    const { id } = await owner.create('/lists', { name: 'Kept' });
    return { owner, id, listName: async () => (await owner.get(`/lists/${id}`)).body.name };
  }

  test('aborts the signal, fails the attempt, and frees its place for the next job', async () => {
    await enqueue('hang briefly', v7(), 5);
    const timedOut = expect.stringContaining('passed its time limit of 500 ms');
    await eventually(() => stored('hang briefly')).toMatchObject(
      Array(5).fill({ last_error: timedOut, run_at: expect.any(String) }),
    );
    expect(started[0].context.signal.aborted).toBe(true);
  });

  test("ends the attempt's right to write", async () => {
    const { owner, id, listName } = await ownerWithList();
    await enqueue('hang briefly', owner.tenantId);
    await eventually(() => started[0]?.context.signal.aborted).toBe(true);
    const { context } = started[0];
    for (const late of [context, context.as(systemActor(owner.tenantId))]) {
      await expect(rename(late, id)).rejects.toThrow('time limit');
    }
    expect(await listName()).toBe('Kept');
  });

  if (engine === 'postgres') {
    test('stops a write that was still waiting for a lock', async () => {
      const { owner, id, listName } = await ownerWithList();
      const holder = connect(server.database.url);
      onTestFinished(() => holder.end());
      await holder`begin`;
      await holder`select from lists where id = ${id} for update`;
      await enqueue('hang briefly', owner.tenantId);
      await expect.poll(() => started.length, { interval: 5, timeout: 15_000 }).toBeGreaterThan(0);
      const { context } = started[0];
      const writing = rename(context, id).catch((error) => error);
      await eventually(() => context.signal.aborted).toBe(true);
      await holder`rollback`;
      expect(await writing).toBe(context.signal.reason);
      expect(await listName()).toBe('Kept');
    });
  }

  test.each([0, Number.NaN, Number.POSITIVE_INFINITY])('cannot be %d', (timeoutMs) => {
    expect(() => runJob(defineJob('tidy'), hang, { timeoutMs })).toThrow(
      'timeoutMs of the job tidy',
    );
  });
});

describe("a tenant's share of the worker", () => {
  test("is four places, so that its backlog of hung jobs keeps no other tenant's job waiting", async () => {
    const busy = v7();
    await enqueue('hang', busy, 3000);
    await enqueue('quick', v7(), 20);
    await eventually(() => stored('quick')).toEqual([]);
    expect(startedBy(busy)).toHaveLength(4);

    started[0].end();
    await eventually(() => startedBy(busy)).toHaveLength(5);
  });

  test('is one place once half of them are taken', async () => {
    const busy = Array.from({ length: 5 }, () => v7());
    for (const tenantId of busy) await enqueue('hang', tenantId, 10);
    await enqueue('quick', v7());
    await eventually(() => stored('quick')).toEqual([]);
    expect(busy.map((tenantId) => startedBy(tenantId).length)).toEqual([4, 2, 1, 1, 1]);
  });
});
