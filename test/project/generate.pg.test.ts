import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect, createDatabase } from '../support/database.js';
import { createProject } from './project.js';

test('serve refuses stale files, and a rename without a terminal keeps the data', {
  timeout: 300_000,
}, async ({ onTestFinished }) => {
  const database = await createDatabase();
  const sql = connect(database.url);
  onTestFinished(() => sql.end().then(database.drop));
  const { root, pawl, pawlFails, startPawl, edit, read, write } = createProject(database.env);
  await pawl('init');
  expect(await pawlFails('serve')).toBe('api/generated is out of date. Run: pawl generate\n');
  edit('api/tables.ts', 'pgTable, text', 'index, pgTable, text');
  edit('api/tables.ts', 'recordKeys(t)', "[...recordKeys(t), index('by_title').on(t.title)]");
  await pawl('generate');
  await pawl('migrate');
  await sql`insert into notes (id, tenant_id, title) values (gen_random_uuid(), gen_random_uuid(), 'Kept')`;

  edit('api/openapi.yaml', 'maxLength: 200', 'maxLength: 300');
  expect(await pawlFails('serve')).toContain('api/openapi.yaml has changed since');
  edit('api/tables.ts', "text('title').notNull()", "text('heading'), body: text('body')");
  expect(await pawlFails('generate')).toMatch(/--rename notes\.title=heading.*No migration/s);
  expect(await pawlFails('serve')).toContain('api/tables.ts differs from its last migration');
  expect(await pawlFails('generate --rename notes.titel=heading')).toContain('lost a column titel');
  await pawl('generate --rename notes.title=heading');
  await pawl('generate --check');

  const record = read('api/generated/sources.json');
  edit('api/generated/sources.json', '"pawl": "', '"pawl": "older ');
  expect(await pawlFails('migrate')).toContain('written by another version of Pawl');
  write('api/generated/sources.json', record);
  write('api/openapi.yaml', read('api/openapi.yaml').replaceAll('\n', '\r\n'));
  await pawl('migrate');

  // A deployed build without the contract's source.
  rmSync(join(root, 'api/openapi.yaml'));
  await startPawl('serve').prints(/listening on/);
  expect(await sql`select heading, body from notes`).toContainEqual({
    heading: 'Kept',
    body: null,
  });
  expect(await sql`select indexdef from pg_indexes where indexname = 'by_title'`).toEqual([
    { indexdef: expect.stringContaining('(heading)') },
  ]);
});
