import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';

export function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The folder of PostgreSQL's programs. Debian keeps them off the PATH. */
export function postgresPrograms() {
  const chosen = process.env.POSTGRES_BIN;
  if (chosen && !existsSync(join(chosen, 'initdb')))
    throw new Error(`POSTGRES_BIN names ${chosen}, which has no initdb.`);
  if (chosen) return resolve(chosen);
  const initdb = onPath('initdb');
  if (initdb) return dirname(realpathSync(initdb));
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian)
    ? readdirSync(debian).sort((a, b) => Number(b) - Number(a))
    : [];
  return versions
    .map((version) => join(debian, version, 'bin'))
    .find((bin) => existsSync(join(bin, 'initdb')));
}

export const findPostgres = () => process.env.DATABASE_URL || postgresPrograms();

export const findPgBouncer = () => onPath('pgbouncer') ?? ['/usr/sbin/pgbouncer'].find(existsSync);

export const findChromium = () =>
  process.env.CHROMIUM_PATH || onPath('chromium', 'chromium-browser', 'google-chrome');

export const findFirefox = () => process.env.FIREFOX_PATH || onPath('firefox-esr', 'firefox');

/** WebKitGTK's driver. Its browser cannot run without a display, so Xvfb must be there too. */
export const findWebKit = () => onPath('Xvfb') && onPath('WebKitWebDriver');
