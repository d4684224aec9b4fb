import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { deleteTenant } from '../../src/server/features/personal-data/delete-tenant.js';
import { agencyApi } from '../references/agency/api.js';
import { asAdministrator, connect, createOnPostgres } from '../support/database.js';
import { startServer } from '../support/server.js';
import { erase, exportOf, tablesWith } from './support.js';

test('a login that cannot bypass row-level security exports, erases and deletes a tenant', async () => {
  const [created, login] = [await createOnPostgres(), `pawl_${randomBytes(6).toString('hex')}`];
  await asAdministrator(`create role ${login} login createrole password '${login}'`);
  await asAdministrator(`alter database ${created.name} owner to ${login}`);
  const url = Object.assign(new URL(created.url), { username: login, password: login });
  const server = await startServer({
    api: agencyApi,
    database: { env: { DATABASE_URL: url.href } },
  });
  const sql = connect(created.url);
  const superuser = { sql: (text) => sql.unsafe(text) };
  onTestFinished(async () => {
    await Promise.all([server.stop(), sql.end()]);
    await created.drop();
    await asAdministrator(`drop role pawl_request_${login}, ${login}`);
  });
  const owner = await server.tenant();
  const member = await owner.colleague();
  const email = `${member.userId}@example.com`;
  await owner.create('/tasks', { title: `Ask ${email}` });
  await sql`insert into letters (tenant_id, lines) values (${owner.tenantId}, array[${email}::text])`;

  expect((await exportOf(owner, member.userId)).text).toContain('"table":"letters"');
  await erase(owner, member.userId);
  expect(await tablesWith(superuser, email)).toEqual([]);
  await deleteTenant(server.kernel.store, owner.tenantId);
  expect(await tablesWith(superuser, owner.tenantId)).toEqual(['pawl.deleted_ids']);
});
