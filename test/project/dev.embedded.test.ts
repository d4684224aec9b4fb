import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freePort } from '../../scripts/support/cluster.js';
import { createDatabase } from '../support/database.js';
import { createProject } from './project.js';

const [listening, waiting] = [/listening on/, /Waiting for your next save/];

test('pawl dev follows each save, survives broken ones, and keeps the data', {
  timeout: 300_000,
}, async ({ onTestFinished }) => {
  const database = await createDatabase();
  onTestFinished(database.drop);
  const PORT = String(await freePort());
  const { root, pawl, startPawl, edit, write } = createProject({ ...database.env, PORT });
  await pawl('init');
  write('suffix.mts', "export const suffix = '';");
  edit('api/notes.ts', 'import type', "import { suffix } from '../suffix.mjs';\nimport type");
  edit('api/notes.ts', '({ id, version, title }),', '({ id, version, title: title + suffix }),');

  const dev = startPawl('dev');
  const [, token] = /TOKEN=(\S+)/.exec(await dev.prints(listening));
  const get = (path) =>
    fetch(`http://127.0.0.1:${PORT}${path}`, { headers: { authorization: `Bearer ${token}` } });
  const title = async () => (await (await get('/notes')).json()).items[0].title;
  const migrations = () => readdirSync(join(root, 'api/migrations')).sort();
  expect(await title()).toBe('My first note');

  // A file outside the folder, with a syntax error.
  write('suffix.mts', "export const suffix = '!;");
  expect(await dev.prints(waiting)).toMatch(/suffix\.m?ts:1:.*Unterminated.*still served/s);
  expect(await title()).toBe('My first note');

  // A migration that the stored rows make fail is taken back.
  write('suffix.mts', "export const suffix = '!';");
  edit('api/openapi.yaml', 'List the notes', 'All notes');
  edit('api/tables.ts', 'title: text', "body: text('body').notNull(), title: text");
  expect(await dev.prints(waiting)).toMatch(/contains null values.*needs a default/s);
  expect(migrations()).toEqual(['0000_tables.sql', 'meta']);
  edit('api/tables.ts', "text('body').notNull()", "text('body').notNull().default('')");
  await dev.prints(listening);
  expect(await title()).toBe('My first note!');
  expect(await (await get('/openapi.json')).text()).toContain('All notes');

  // Neither a drop nor what may be a rename is written unasked.
  edit('api/tables.ts', "body: text('body').notNull().default(''), ", '');
  edit('api/tables.ts', "text('title')", "text('heading')");
  expect(await dev.prints(waiting)).toMatch(/--drop notes\.body.*--rename notes\.title=heading/s);
  expect(migrations()).toHaveLength(3);
  await pawl('generate --drop notes.body --rename notes.title=heading');
  await dev.prints(listening);
  expect(await title()).toBe('My first note!');

  // Its output closes only once the server has ended too.
  dev.child.kill('SIGKILL');
  await dev.exited;
  await expect(get('/health')).rejects.toThrow('fetch failed');
});
