import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import postgres from 'postgres';
import { inject } from 'vitest';

export const engine = inject('postgresUrl') ? 'postgres' : 'embedded';

/** A connection beside the server's, to hold locks or open transactions. End it when done. */
export const connect = (url) => postgres(url, { max: 1, onnotice: () => {} });

export async function asAdministrator(text) {
  const sql = connect(inject('postgresUrl'));
  await sql.unsafe(text).finally(() => sql.end());
}

/** A copy of an embedded database's folder. */
export function copyFolder(source, parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'pawl-data-'));
  cpSync(source, folder, { recursive: true });
  const drop = async () => rmSync(folder, { recursive: true, force: true });
  return { env: { PAWL_DATA_DIR: folder, DATABASE_URL: '' }, drop };
}

/** A new PostgreSQL database. The one in DATABASE_URL only serves to create it. */
export async function createOnPostgres(template = 'template1') {
  const name = `${inject('databasePrefix')}${randomBytes(6).toString('hex')}`;
  await asAdministrator(`create database ${name} template ${template}`);
  const url = new URL(inject('postgresUrl'));
  url.pathname = `/${name}`;
  const drop = () => asAdministrator(`drop database ${name} with (force)`);
  return { env: { DATABASE_URL: url.href }, url: url.href, name, drop };
}

/** An empty database on this project's engine. `createMigratedDatabase` starts a server sooner. */
export async function createDatabase() {
  if (engine === 'postgres') return createOnPostgres();
  return copyFolder(join(inject('embeddedTemplates'), 'empty'));
}
