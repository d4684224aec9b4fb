import { sql } from 'drizzle-orm';
import { systemActor } from 'pawl/server';
import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { prepareSchema } from '../../src/server/schema/prepare.js';
import { useServer } from '../support/server.js';
import { labApi } from './lab/api.js';
import { notesTable, readersTable } from './lab/tables.js';

const server = useServer({ api: labApi() });

const query = (actor, run) => server.kernel.contextOf(actor).query(run);

test('a query with no filter at all gets no row of another tenant or scope', async () => {
  const [owner, foreigner, areas] = [await server.tenant(), await server.tenant(), [v7(), v7()]];
  const made = [];
  for (const [user, areaId] of [
    [owner, areas[0]],
    [owner, areas[1]],
    [foreigner, areas[0]],
  ]) {
    const { id } = await user.create('/notes', { areaId });
    await user.put(`/notes/${id}/readers/${v7()}`);
    made.push(id);
  }
  const seenBy = (actor) =>
    query(actor, async (db) => ({
      notes: (await db.select().from(notesTable)).map(({ id }) => id).sort(),
      readers: (await db.select().from(readersTable)).map(({ noteId }) => noteId).sort(),
      tenants: (
        await db.execute(
          sql`select distinct tenant_id from pawl.trail union select tenant_id from pawl.credentials`,
        )
      ).length,
    }));
  const actor = systemActor(owner.tenantId);
  expect(await seenBy({ ...actor, scope: { areaId: areas[0] } })).toEqual({
    notes: [made[0]],
    readers: [made[0]],
    tenants: 1,
  });
  expect(await seenBy(actor)).toEqual({
    notes: made.slice(0, 2),
    readers: made.slice(0, 2),
    tenants: 1,
  });
});

test("requests run under a role that cannot bypass it, though the connection is a superuser's", async () => {
  const actor = systemActor(v7());
  const role = sql`select rolsuper or rolbypassrls as bypasses from pg_roles where rolname = current_user`;
  expect([...(await query(actor, (db) => db.execute(role)))]).toEqual([{ bypasses: false }]);
  await expect(
    query(actor, (db) => db.execute(sql`select secret from pawl.installation`)),
  ).rejects.toMatchObject({ cause: { code: '42501' } });
});

test('every table with a tenant has it forced', async () => {
  const tables =
    await server.sql(`select relname, relforcerowsecurity and relrowsecurity as forced from pg_class
    where relkind = 'r' and exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'tenant_id')`);
  expect(tables.length).toBeGreaterThan(10);
  expect(tables.filter(({ forced }) => !forced)).toEqual([]);
});

test.each([
  ['alter table notes no force row level security', 'not enabled and forced'],
  ['drop policy pawl_scope_area_id on notes', 'pawl_scope_area_id is missing'],
  ['create policy open on notes using (true)', 'policy open widens it'],
])('after "%s" the server refuses to start', async (statement, message) => {
  const options = {
    modules: server.kernel.modules,
    lineage: server.kernel.lineage,
    replicated: new Map([...server.kernel.replicas.values()].map(({ kind }) => [kind, []])),
  };
  const start = (more) => prepareSchema(server.kernel.store.db, { ...options, ...more });
  await server.sql(statement);
  await expect(start()).rejects.toThrow(message);
  await server.sql('drop policy if exists open on notes');
  await start({ repair: true });
  await expect(start()).resolves.toMatchObject({ requestRole: server.kernel.store.requestRole });
});
