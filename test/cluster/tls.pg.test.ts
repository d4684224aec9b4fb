import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SetupError } from 'pawl/server';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { account, startCluster } from '../../scripts/support/cluster.js';
import { onPath, postgresPrograms } from '../../scripts/support/programs.js';
import { databaseFailure } from '../../src/server/db/errors.js';
import { connect } from '../support/database.js';
import { firstValue, open, session } from './support.js';

const password = 'p@ss#w?rd:100%';
const rules = `host all postgres all trust
host all either all scram-sha-256
hostssl all tls_only all scram-sha-256
hostnossl all plain_only all scram-sha-256
hostssl all certified all cert
`;

function makeCertificates(folder) {
  const make = (name, subject, more = '') => {
    const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=${subject} -keyout ${name}.key -out ${name}.crt ${more}`;
    execFileSync('openssl', command.trim().split(' '), { cwd: folder, stdio: 'pipe' });
  };
  const signed = '-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:false';
  make('ca', 'authority');
  make('other', 'another');
  make('server', 'localhost', `${signed} -addext subjectAltName=DNS:localhost`);
  make('client', 'certified', signed);
  const { uid, gid } = account();
  if (uid) for (const file of ['', ...readdirSync(folder)]) chownSync(join(folder, file), uid, gid);
}

describe.skipIf(!postgresPrograms() || !onPath('openssl'))('TLS', () => {
  let folder, cluster;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'pawl-tls-'));
    writeFileSync(join(folder, 'hba'), rules);
    makeCertificates(folder);
    cluster = await startCluster({
      fsync: 'off',
      hba_file: join(folder, 'hba'),
      ssl_ca_file: join(folder, 'ca.crt'),
      ssl_cert_file: join(folder, 'server.crt'),
      ssl_key_file: join(folder, 'server.key'),
    });
    const sql = connect(cluster.url);
    for (const login of ['either', 'tls_only', 'plain_only', 'certified'])
      await sql.unsafe(`create role ${login} login password '${password}'`);
    await sql.end();
    await offerTls('on');
  });
  afterAll(() => {
    cluster?.stop();
    rmSync(folder, { recursive: true });
  });

  async function offerTls(value) {
    const sql = connect(cluster.url);
    await sql.unsafe(`alter system set ssl = ${value}`);
    await sql`select pg_reload_conf()`;
    await vi.waitUntil(async () => (await sql`show ssl`)[0].ssl === value, 10_000);
    await sql.end();
  }

  const urlOf = (who, query) =>
    `postgres://${who.replace('@', `:${password}@`)}:${new URL(cluster.url).port}/postgres?${query.replaceAll(/\w+\.(crt|key)/g, (file) => join(folder, file))}`;

  async function outcomeOf(who, query) {
    const db = await open({ DATABASE_URL: urlOf(who, query) }).catch((error) => error);
    if (db instanceof SetupError) return db.message;
    const text = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
    return (await firstValue(db, text)) ? 'encrypted' : 'plain';
  }

  // The server's certificate names localhost, and not 127.0.0.1.
  test.each([
    ['either@127.0.0.1', '', /^encrypted/],
    ['either@127.0.0.1', 'sslmode=disable', /^plain/],
    ['tls_only@127.0.0.1', 'sslmode=disable', /no pg_hba.conf entry/],
    ['either@127.0.0.1', 'sslmode=allow', /^plain/],
    ['tls_only@127.0.0.1', 'sslmode=allow', /^encrypted/],
    ['plain_only@127.0.0.1', 'sslmode=prefer', /^plain/],
    ['either@127.0.0.1', 'sslmode=require', /^encrypted/],
    ['plain_only@127.0.0.1', 'sslmode=require', /no pg_hba.conf entry/],
    ['either@127.0.0.1', 'sslmode=require&sslrootcert=other.crt', /used: .*certificate/],
    ['either@127.0.0.1', 'sslmode=verify-ca&sslrootcert=ca.crt', /^encrypted/],
    ['either@127.0.0.1', 'sslmode=verify-ca&sslrootcert=other.crt', /used: .*certificate/],
    ['either@127.0.0.1', 'sslmode=verify-ca', /name its authority with sslrootcert/],
    ['either@localhost', 'sslmode=verify-full&sslrootcert=ca.crt', /^encrypted/],
    ['either@127.0.0.1', 'sslmode=verify-full&sslrootcert=ca.crt', /does not match/],
    ['either@localhost', 'sslrootcert=system', /name its authority with sslrootcert/],
    ['either@127.0.0.1', 'sslmode=require&channel_binding=require', /^encrypted/],
    ['either@127.0.0.1', 'sslmode=disable&channel_binding=require', /channel_binding is require/],
    ['certified@127.0.0.1', 'sslcert=client.crt&sslkey=client.key', /^encrypted/],
    ['certified@127.0.0.1', 'sslmode=require', /requires a valid client certificate/],
    ['either@127.0.0.1', 'sslmode=require&sslcert=client.crt&sslkey=ca.key', /key values mismatch/],
    ['either@127.0.0.1', 'password=wrong', /password authentication failed for user "either"$/],
  ])('%s with "%s" gives %s', async (who, query, expected) => {
    expect(await outcomeOf(who, query)).toMatch(expected);
  });

  test('once the server offers no TLS, prefer goes on without, and require is an outage', async () => {
    const db = await open({ DATABASE_URL: urlOf('either@127.0.0.1', 'sslmode=require') });
    await offerTls('off');
    expect(await firstValue(db, 'select 1').catch(databaseFailure)).toEqual({ type: 'outage' });
    expect(await outcomeOf('either@127.0.0.1', 'sslmode=require')).toContain('not support SSL');
    for (const query of ['sslmode=prefer', 'sslmode=prefer&sslrootcert=ca.crt'])
      expect(await outcomeOf('either@127.0.0.1', query)).toBe('plain');
    await offerTls('on');
  });

  test('a password that has changed since the start is an outage', async () => {
    const db = await open({ DATABASE_URL: urlOf('plain_only@127.0.0.1', 'sslmode=disable') });
    await session(cluster.url)`alter role plain_only password 'another'`;
    expect(await firstValue(db, 'select 1').catch(databaseFailure)).toEqual({ type: 'outage' });
  });
});
