import { sql } from 'drizzle-orm';
import { write } from 'pawl/server';
import { expect, test } from 'vitest';
import { cards, labApi } from '../kernel/lab/api.js';
import { hostedDatabase, serve } from './support.js';

/** `hooks.sql` is what the handler of createCard runs first, if set. */
function apiWith(hooks) {
  const api = labApi()();
  const createCard = write({
    locks: ({ body }) => cards.create(body.id),
    query: async (_, __, db) => hooks.sql && db.execute(sql.raw(hooks.sql)),
    apply: ({ body }, blank) => ({ ...blank, text: body.text }),
    upgrades: { 2: (input) => input },
  });
  const modules = [{ ...api.modules[0], handlers: { ...api.modules[0].handlers, createCard } }];
  return () => ({ ...api, modules });
}

async function setUp(hooks = {}) {
  const database = await hostedDatabase();
  const owner = await (await serve({ DATABASE_URL: database.url }, apiWith(hooks))).tenant();
  const device = await owner.device();
  const queue = () => device.queue({ operationId: 'createCard', body: { text: 'New' } });
  /** Sends it more often than a crashing handler is tried, and gives what became of it. */
  async function outcomeOf(mutation) {
    for (let round = 0; round < 4; round++) {
      const [result] = (await device.send([mutation])).body.results ?? [];
      if (result) return result.problem?.code ?? result.outcome;
    }
    return 'stalled';
  }
  return { ...database, owner, queue, outcomeOf };
}

test("no trouble of the database's refuses a mutation, which applies once that is mended", async () => {
  const { admin, login, owner, queue, outcomeOf } = await setUp();
  const role = `pawl_request_${login}`;
  const raising = (code) => [
    `create function fail() returns trigger language plpgsql as $$ begin raise sqlstate '${code}'; end $$;
      create trigger fail before insert on cards execute function fail()`,
    'drop function fail cascade',
  ];
  for (const [harm, mend] of [
    [`revoke insert on cards from ${role}`, `grant insert on cards to ${role}`],
    [`alter role ${role} rename to ${role}_`, `alter role ${role}_ rename to ${role}`],
    ['alter table cards rename text to old', 'alter table cards rename old to text'],
    ...['XX001', '53300', '57P03', '25006', '08P01'].map(raising),
  ]) {
    const mutation = queue();
    await admin.unsafe(harm);
    const during = [await outcomeOf(mutation), (await owner.post('/cards', { text: '' })).status];
    await admin.unsafe(mend);
    expect([...during, await outcomeOf(mutation)], harm).toEqual(['stalled', 503, 'applied']);
  }
});

test('a prepared statement that is lost, or that a migration has outdated, refuses nothing', async () => {
  const hooks = { sql: 'select * from cards limit 1' };
  const { admin, queue, outcomeOf } = await setUp(hooks);
  expect(await outcomeOf(queue())).toBe('applied');
  await admin`alter table cards add column added int`;
  expect(await outcomeOf(queue())).toBe('applied');

  hooks.sql = 'deallocate all';
  const mutation = queue();
  expect(await outcomeOf(mutation)).toBeOneOf(['stalled', 'applied']);
  hooks.sql = undefined;
  await expect.poll(() => outcomeOf(mutation), { timeout: 10_000 }).toBe('applied');
});

test("a handler's own bad SQL, and data that a constraint or a trigger refuses, count against it", async () => {
  const hooks = { sql: 'select missing from cards' };
  const { admin, queue, outcomeOf } = await setUp(hooks);
  expect(await outcomeOf(queue())).toBe('handler_failed');
  hooks.sql = undefined;
  await admin`alter table cards add constraint old check (text <> 'New')`;
  expect(await outcomeOf(queue())).toBe('handler_failed');
  await admin.unsafe(`create function fail() returns trigger language plpgsql as $$ begin raise sqlstate 'U0001'; end $$;
    create trigger fail before insert on cards execute function fail()`);
  expect(await outcomeOf(queue())).toBe('handler_failed');
});
