import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { readSettings } from 'pawl/server';
import { expect, test } from 'vitest';
import { createDatabase } from '../support/database.js';
import { createProject } from './project.js';

const page = readFileSync('docs/options.md', 'utf8');

test('the page of options is an API that compiles and starts', { timeout: 300_000 }, async ({
  onTestFinished,
}) => {
  const database = await createDatabase();
  onTestFinished(database.drop);
  const { pawl, startPawl, write, typecheck } = createProject(database.env);
  await pawl('init --empty');
  for (const [, path, text] of page.matchAll(/^```\w+ file=(\S+)\n(.*?)^```$/gms))
    write(path, text);
  expect(await pawl('generate')).not.toContain('warning');
  await typecheck();
  expect(await startPawl('serve').prints(/listening on/)).toContain('/invoices');
});

test('its settings are valid', () => {
  const [, settings] = /^```sh\n(.*?)^```$/ms.exec(page);
  expect(readSettings(parseEnv(settings))).toMatchObject({ port: 8080, dataDir: '/var/lib/pawl' });
});
