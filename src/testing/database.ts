import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { findPackageJSON } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type Environment, openDatabase, readSettings } from '../server/app/cli-entry.js';

/** An empty database that exists for one test server. */
export interface TestDatabase {
  /** The settings that make a server use it. */
  env: Environment;
  drop(): Promise<void>;
}

/** Runs each statement by itself, on the database that `env` names. */
export async function runSql(env: Environment, statements: readonly string[]): Promise<void> {
  const db = await openDatabase(readSettings(env));
  try {
    for (const text of statements) await db.batch([{ text, once: true }]);
  } finally {
    await db.close();
  }
}

/** Creates a database beside the one in `url`, whose data it never touches. */
export async function createOnPostgres(url: string): Promise<TestDatabase> {
  const name = `pawl_test_${randomBytes(8).toString('hex')}`;
  const given = { DATABASE_URL: url };
  await runSql(given, [`create database ${name}`]);
  return {
    // The parameter overrides the URL's path.
    env: { DATABASE_URL: `${url}${url.includes('?') ? '&' : '?'}dbname=${name}` },
    drop: () => runSql(given, [`drop database ${name} with (force)`]),
  };
}

/** Building an embedded database takes seconds, so an empty one is kept for all later runs to copy. */
async function emptyTemplate(): Promise<string> {
  const manifest = findPackageJSON('@electric-sql/pglite', import.meta.url) as string;
  const { version } = JSON.parse(await readFile(manifest, 'utf8'));
  const template = resolve(`node_modules/.cache/pawl/pglite-${version}`);
  if (existsSync(template)) return template;
  mkdirSync(dirname(template), { recursive: true });
  const draft = mkdtempSync(`${template}-`);
  try {
    await runSql({ PAWL_DATA_DIR: draft }, []);
    renameSync(draft, template);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Test files run side by side, and another may have finished first.
    if (!existsSync(template)) throw error;
  }
  return template;
}

export async function createEmbedded(): Promise<TestDatabase> {
  const template = await emptyTemplate();
  const folder = mkdtempSync(join(tmpdir(), 'pawl-test-'));
  cpSync(template, folder, { recursive: true });
  return {
    env: { PAWL_DATA_DIR: folder, DATABASE_URL: '' },
    drop: async () => rmSync(folder, { recursive: true, force: true }),
  };
}
