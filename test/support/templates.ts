import { hash } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { createServer, readSettings } from 'pawl/server';
import { inject } from 'vitest';
import { shippedApi } from '../../src/api.js';
import { connect, copyFolder, createOnPostgres, engine } from './database.js';

/*
 * Copying a database is quicker than migrating one. The first test that needs a set of modules
 * migrates a template, under a draft's name until it is complete. The run's teardown removes it.
 */

async function migrate(api, { env }) {
  const app = await createServer(api, readSettings(env));
  await app.close();
}

async function cloneEmbedded(api, key) {
  const templates = inject('embeddedTemplates');
  const template = join(templates, key);
  if (!existsSync(template)) {
    const draft = copyFolder(join(templates, 'empty'), templates);
    await migrate(api, draft);
    // Another worker may have been quicker.
    try {
      renameSync(draft.env.PAWL_DATA_DIR, template);
    } catch (error) {
      if (!existsSync(template)) throw error;
    }
  }
  return copyFolder(template);
}

/** Gives the template's object id. */
async function ensurePostgresTemplate(api, template) {
  const sql = connect(inject('postgresUrl'));
  const find = async () => (await sql`select oid from pg_database where datname = ${template}`)[0];
  try {
    await sql`select pg_advisory_lock(hashtext(${template}))`;
    if (!(await find())) {
      const draft = await createOnPostgres();
      await migrate(api, draft);
      await sql`alter database ${sql(draft.name)} rename to ${sql(template)}`;
    }
    return (await find()).oid;
  } finally {
    await sql.end();
  }
}

async function clonePostgres(api, key) {
  const template = `${inject('databasePrefix')}template_${key}`;
  const templateId = await ensurePostgresTemplate(api, template);
  const database = await createOnPostgres(template);
  // `home` has the template's object id. A server would see a restored database, and lift the floor of versions.
  const sql = connect(database.url);
  await sql`update pawl.installation set home = replace(home, ${`/${templateId}/`}, '/' || oid || '/')
    from pg_database where datname = current_database()`.finally(() => sql.end());
  return database;
}

/** A database that is as the first start of `api` leaves it, with no tenant yet. */
export function createMigratedDatabase(api = shippedApi({})) {
  const modules = api.modules.map(({ name, migrations }) => [name, migrations]);
  const key = hash('sha256', JSON.stringify(modules)).slice(0, 12);
  return engine === 'postgres' ? clonePostgres(api, key) : cloneEmbedded(api, key);
}
