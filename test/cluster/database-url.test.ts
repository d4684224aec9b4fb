import { readSettings, SetupError } from 'pawl/server';
import { expect, test } from 'vitest';
import { parseDatabaseUrl } from '../../src/server/db/database-url.js';
import { tlsChoices } from '../../src/server/db/tls.js';

const parse = (url, env = {}) => parseDatabaseUrl('DATABASE_URL', url, env);

test.each([
  ['postgres://db/x', {}, 'db:5432'],
  ['postgres://a:1,[::1]:2,c/x', {}, 'a:1 ::1:2 c:5432'],
  ['postgres://a,b/x?port=7', {}, 'a:7 b:7'],
  ['postgres://%2Frun%2Fpostgresql/x', {}, '/run/postgresql:5432'],
  ['postgres://u:p@localhost:6/x?host=/cloudsql/a:b:c', {}, '/cloudsql/a:b:c:6'],
  ['postgres://:6/x', { PGHOST: 'db' }, 'db:6'],
  ['postgres:///x', { PGHOST: 'a,b', PGPORT: '1,2' }, 'a:1 b:2'],
  ['postgres://', {}, 'localhost:5432'],
])('%s with %j leads to %s', (url, env, expected) => {
  const { hosts } = parse(url, env);
  expect(hosts.map(({ host, port }) => `${host}:${port}`).join(' ')).toBe(expected);
});

test.each([
  ['postgres://u:p%2F%40%25@db/x', { user: 'u', password: 'p/@%', dbname: 'x' }],
  ['postgres://u:a@b#c?d:e&f+100%@db/x', { user: 'u', password: 'a@b#c?d:e&f+100%' }],
  ['postgres://me@server:p@db/x', { user: 'me@server', password: 'p' }],
  ["'postgresql+psycopg2://u:p@db/my%20db'", { password: 'p', dbname: 'my db' }],
  ['postgres://db/x?user=me@server&password=a+b==', { user: 'me@server', password: 'a+b==' }],
  ['postgres://db/x?ssl=require', { sslmode: 'require' }],
  ['postgres://db/x?sslmode=no-verify', { sslmode: 'require' }],
  ['postgres://db/x?sslmode=require&sslaccept=strict', { sslmode: 'verify-full' }],
  ['jdbc:postgresql://db/x?ssl=true', { sslmode: 'verify-full' }],
  ['jdbc:postgresql://db/x?ssl=true&sslmode=require', { sslmode: 'require' }],
  ['jdbc:postgresql://a,b/x?targetServerType=primary', { target_session_attrs: 'primary' }],
])('%s has %j', (url, parameters) => {
  expect(parse(url)).toMatchObject({ parameters });
  expect(parse(url).serverSettings).toEqual({});
});

test('the URL outranks the PG variables, which fill in the rest', () => {
  const env = { PGUSER: 'other', PGPASSWORD: 'p', PGSSLMODE: 'require' };
  expect(parse('postgres://u@db', env).parameters).toMatchObject({
    user: 'u',
    password: 'p',
    sslmode: 'require',
  });
});

test.each([
  ['mysql://u:secret@db/x', 'must be a postgres:// URL'],
  ['host=db password=secret', 'must be a postgres:// URL'],
  ['prisma+postgres://db/?api_key=secret', 'must be a postgres:// URL'],
  ['postgres://u:secret/secret@db/x', 'write / as %2F'],
  ['postgres://u:12/secret?secret=secret@db/x', 'write / as %2F'],
  ['postgres://u:secret/a?secret@db/x', 'write / as %2F'],
  ['postgres://u:secret', 'port'],
  ['postgres://u:secret@db:65536/x', 'port'],
  ['postgres://u:secret@a,b,c/x?port=1,2', 'one for each host'],
  ['postgres://u:secret@db/x?schema=shop', 'with schema'],
  ['postgres://u:secret@db/x?options=-c+search_path%3Dshop', 'with options'],
  ['postgres://u:secret@db/x?sslmode=always', 'sslmode to be one of'],
  ['postgres://u:secret@db/x?target_session_attrs=standby', 'target_session_attrs'],
  ['postgres://u:secret@db/x?gssencmode=require', 'gssencmode'],
  ['postgres://u:secret@db/x?connect_timeout=soon', 'connect_timeout'],
  ['postgres://u:secret@db/x?require_auth=magic', 'require_auth'],
  ['postgres://u:secret@db/x?sslidentity=a.p12', 'sslidentity'],
  ['postgres://u:secret@db/x?sslrootcert=missing.pem', 'sslrootcert of DATABASE_URL, missing.pem'],
  ['postgres://u:secret@db/x?sslrootcert=system&sslmode=require', 'needs sslmode=verify-full'],
  ['postgres://u:secret@db/x?sslnegotiation=direct', 'needs sslmode=require'],
  ['postgres://u:secret@db/x?sslcert=package.json', 'name it with sslrootcert'],
])('%s is refused, without its password', async (url, reason) => {
  const error = await Promise.try(() => tlsChoices(parse(url))).catch((error) => error);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toContain('DATABASE_URL');
  expect(error.message).toContain(reason);
  expect(error.message).not.toContain('secret');
});

test('DATABASE_DIRECT_URL is checked too, and never stands alone', () => {
  expect(() => readSettings({ DATABASE_URL: 'postgres://', DATABASE_DIRECT_URL: 'db' })).toThrow(
    'DATABASE_DIRECT_URL must be',
  );
  expect(() => readSettings({ DATABASE_DIRECT_URL: 'postgres://' })).toThrow('DATABASE_URL must');
});
