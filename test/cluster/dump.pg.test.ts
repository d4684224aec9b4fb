import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { postgresPrograms } from '../../scripts/support/programs.js';
import { asAdministrator } from '../support/database.js';
import { hostedDatabase, serve } from './support.js';

const run = (program, args, { env, input } = {}) =>
  spawnSync(join(postgresPrograms(), program), args, {
    env: { ...process.env, ...env },
    input,
    maxBuffer: 2 ** 26,
  });
const everyTenant = { env: { PGOPTIONS: '-c pawl.backup=on' } };

async function withTwoTenants() {
  const database = await hostedDatabase();
  const server = await serve({ DATABASE_URL: database.url });
  for (const owner of [await server.tenant(), await server.tenant()]) {
    const note = await owner.create('/notes', { title: 'Kept' });
    await owner.put(`/notes/${note.id}/readers/${(await owner.colleague()).userId}`);
    await owner.create('/cards', { text: 'Kept' });
  }
  await server.stop();
  return database;
}

async function rowCounts({ admin }) {
  const tables = await admin`select relid::regclass::text as name from pg_stat_user_tables`;
  const counts = {};
  for (const { name } of tables) counts[name] = (await admin.unsafe(`select from ${name}`)).length;
  return counts;
}

describe.skipIf(!postgresPrograms())('pg_dump by a login that is no superuser', () => {
  test('with the documented commands, another such login loads every row and serves them', async () => {
    const [source, target] = [await withTwoTenants(), await hostedDatabase()];
    const dump = run('pg_dump', ['--enable-row-security', '-Fc', source.url], everyTenant);
    expect(String(dump.stderr)).toBe('');
    const flags = ['--no-owner', '--no-privileges', '--single-transaction', '-d', target.url];
    expect(String(run('pg_restore', flags, { input: dump.stdout }).stderr)).toBe('');

    const counts = await rowCounts(target);
    expect(counts).toEqual(await rowCounts(source));
    expect(counts).toMatchObject({ notes: 2, cards: 2, 'pawl.users': 4 });
    const [{ tenantId }] = await target.admin`select tenant_id as "tenantId" from cards`;
    const owner = await (await serve({ DATABASE_URL: target.url })).tenant({ tenantId });
    expect((await owner.get('/cards')).body.items).toMatchObject([{ text: 'Kept' }]);
  });

  test('a dump that would miss rows fails', async () => {
    const { url, name } = await withTwoTenants();
    const failureOf = (args, options) => {
      const { status, stderr } = run('pg_dump', [...args, url], options);
      return status !== 0 && String(stderr);
    };
    expect(failureOf([])).toContain('row-level security');
    for (const more of [[], ['--inserts'], ['-t', 'cards']])
      expect(failureOf(['--enable-row-security', ...more])).toContain('pg_dump would miss rows');

    await asAdministrator(`alter database ${name} owner to current_user`);
    expect(failureOf(['--enable-row-security'], everyTenant)).toContain('would miss rows');
  });
});
